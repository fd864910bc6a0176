# Third-party libraries. Archives are preferred, so that both the program and the shared library run
# on a machine that has none of them.

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)

# Defines the target dynaloop_<name> for a header and its libraries, given in link order.
function(dynaloop_import name header)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a ${CMAKE_FIND_LIBRARY_SUFFIXES})
  add_library(dynaloop_${name} INTERFACE IMPORTED)
  find_path(DYNALOOP_INCLUDE_${name} ${header} REQUIRED)
  target_include_directories(dynaloop_${name} INTERFACE ${DYNALOOP_INCLUDE_${name}})
  foreach(library IN LISTS ARGN)
    find_library(DYNALOOP_LIBRARY_${library} ${library} REQUIRED)
    target_link_libraries(dynaloop_${name} INTERFACE ${DYNALOOP_LIBRARY_${library}})
  endforeach()
endfunction()

# Abseil's hash tables, absl::Status and absl::Mutex are left out: their archives use a thread-local
# model that a shared library cannot hold.
dynaloop_import(abseil absl/strings/str_cat.h
  absl_time absl_time_zone absl_civil_time absl_str_format_internal absl_strings
  absl_strings_internal absl_int128 absl_throw_delegate absl_bad_optional_access
  absl_raw_logging_internal absl_base absl_spinlock_wait)
dynaloop_import(deflate libdeflate.h deflate)
dynaloop_import(sqlite sqlite3.h sqlite3)
dynaloop_import(yaml yaml-cpp/yaml.h yaml-cpp)
dynaloop_import(zlib zlib.h z)
dynaloop_import(zstd zstd.h zstd)
dynaloop_import(rapidjson rapidjson/reader.h)
dynaloop_import(xxhash xxhash.h)
