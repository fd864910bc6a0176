# The toolchain of a release: Zig's Clang, which carries every system's C library and libc++.
# scripts/build-release passes ZIG_TARGET, such as x86_64-linux-gnu.2.17.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
if(ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_RC_COMPILER llvm-windres-19)
elseif(ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_BUILD_RPATH @loader_path)
  set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19 CACHE FILEPATH "")
  set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/../scripts/link-macos)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
endif()

cmake_path(SET zig NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../scripts/zig)
set(CMAKE_C_COMPILER ${zig} cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER ${zig} c++ -target ${ZIG_TARGET})
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_RELEASE "-DNDEBUG -ffunction-sections -fdata-sections" CACHE STRING "")
endforeach()
find_program(CMAKE_AR llvm-ar-19 REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib-19 REQUIRED)
# Zig's linker takes no dependency file.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
