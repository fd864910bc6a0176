# scripts/suites/fuzz runs this in the asan build, and scripts/suites/long/fuzz in the fuzz build.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

# One program holds every target, because a sanitized one takes long to link.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzzer dynaloop_formats)
target_compile_definitions(fuzzer PRIVATE DYNALOOP_FUZZ_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
# The checks' own branches are not what libFuzzer should explore.
target_compile_options(fuzzer PRIVATE -fno-sanitize=fuzzer-no-link)
# See confined_folder.cc for the wrapping.
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer LINKER:--wrap=fopen)
