# Third-party libraries, each as a target dynaloop_<name>. One that has a folder in DYNALOOP_SOURCES
# is compiled from it (sources.cmake). Any other is the system's, at the version given or later.

set(DYNALOOP_SOURCES "" CACHE PATH "Libraries' sources, as scripts/fetch-sources leaves them")

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW) # Boost's own package, and not CMake's module.
endif()
find_package(Threads REQUIRED)

set(libraries abseil boost cli11 libdeflate mimalloc rapidjson sqlite xxhash yaml-cpp zlib zstd)
foreach(name IN LISTS libraries)
  add_library(dynaloop_${name} INTERFACE IMPORTED)
endforeach()
foreach(name IN LISTS libraries ITEMS benchmark googletest)
  if(DYNALOOP_SOURCES AND IS_DIRECTORY "${DYNALOOP_SOURCES}/${name}")
    set(source.${name} "${DYNALOOP_SOURCES}/${name}")
  endif()
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)

# For the libraries that most systems package without a CMake file.
function(dynaloop_find_module name module)
  if(NOT source.${name})
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(dynaloop_${name}_module REQUIRED IMPORTED_TARGET ${module})
    target_link_libraries(dynaloop_${name} INTERFACE PkgConfig::dynaloop_${name}_module)
  endif()
endfunction()

# Some packages take another major version, or any other, to be incompatible, so the floor is checked
# here.
function(dynaloop_find name package floor)
  if(source.${name})
    return()
  endif()
  find_package(${package} REQUIRED)
  set(version ${${package}_VERSION})
  if(version AND version VERSION_LESS floor)
    message(FATAL_ERROR "dynaloop needs ${package} ${floor} or later, and found ${version}. "
                        "scripts/build can compile a newer one.")
  endif()
  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      target_link_libraries(dynaloop_${name} INTERFACE ${target})
    endif()
  endforeach()
endfunction()

dynaloop_find(boost Boost 1.74 Boost::headers)
dynaloop_find(abseil absl 20220623)
dynaloop_find(cli11 CLI11 2.1 CLI11::CLI11)
dynaloop_find(sqlite SQLite3 3.31 SQLite::SQLite3)
dynaloop_find(zlib ZLIB 1.2 ZLIB::ZLIB)
dynaloop_find(yaml-cpp yaml-cpp 0.7 yaml-cpp yaml-cpp::yaml-cpp) # Its name changed in 0.8.
dynaloop_find_module(libdeflate libdeflate>=1.10)
dynaloop_find_module(zstd libzstd>=1.4)

# The B-trees are headers. Their target would bring in half of Abseil, and a framework on macOS.
target_link_libraries(dynaloop_abseil INTERFACE
  absl::civil_time absl::function_ref absl::inlined_vector absl::str_format absl::strings)
target_link_libraries(dynaloop_boost INTERFACE Threads::Threads)
# One event loop on every system: Windows cannot move a socket between completion ports.
target_compile_definitions(dynaloop_boost INTERFACE BOOST_ALL_NO_LIB BOOST_ASIO_DISABLE_IOCP)
# Boost 1.74's Asio uses std::result_of, which libc++ otherwise leaves out of C++20.
target_compile_definitions(dynaloop_boost INTERFACE _LIBCPP_ENABLE_CXX20_REMOVED_TYPE_TRAITS)
if(WIN32)
  target_link_libraries(dynaloop_boost INTERFACE ws2_32)
endif()

# These two are used as headers alone.
find_path(DYNALOOP_XXHASH_INCLUDE xxhash.h HINTS ${source.xxhash} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
target_include_directories(dynaloop_xxhash INTERFACE ${DYNALOOP_XXHASH_INCLUDE})
find_path(DYNALOOP_RAPIDJSON_INCLUDE rapidjson/document.h HINTS ${source.rapidjson}
  PATH_SUFFIXES include NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# RapidJSON's last release has an operator that could never be compiled, and that nothing uses. GCC 14
# and Clang 19 refuse it all the same, so a copy of that header without it is found first.
function(dynaloop_mend_rapidjson)
  set(folder ${PROJECT_BINARY_DIR}/rapidjson-mended)
  file(READ ${DYNALOOP_RAPIDJSON_INCLUDE}/rapidjson/document.h text)
  string(REPLACE "{ s = rhs.s; length = rhs.length; }" "= delete;" text "${text}")
  string(REPLACE "#include \"" "#include \"rapidjson/" text "${text}")
  file(CONFIGURE OUTPUT ${folder}/rapidjson/document.h CONTENT "@text@" @ONLY)
  target_include_directories(dynaloop_rapidjson INTERFACE ${folder} ${DYNALOOP_RAPIDJSON_INCLUDE})
endfunction()
dynaloop_mend_rapidjson()
