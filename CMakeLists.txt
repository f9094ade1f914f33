cmake_minimum_required(VERSION 3.21)

# The engines need clang, so a build of this project alone takes it unless told otherwise.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT CMAKE_C_COMPILER
   AND NOT DEFINED ENV{CC} AND NOT CMAKE_TOOLCHAIN_FILE)
  find_program(GRIDFUZZ_CLANG clang)
  if(GRIDFUZZ_CLANG)
    set(CMAKE_C_COMPILER "${GRIDFUZZ_CLANG}" CACHE FILEPATH "C compiler")
  endif()
endif()

project(gridfuzz VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Differential fuzzing of grid simulations")

option(GRIDFUZZ_HARNESS "Build the harness and the program, not only the core"
  ${PROJECT_IS_TOP_LEVEL})
option(GRIDFUZZ_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(GRIDFUZZ_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include(GNUInstallDirs)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wvla $<$<BOOL:${GRIDFUZZ_WERROR}>:-Werror>)

add_subdirectory(core)

if(GRIDFUZZ_HARNESS OR GRIDFUZZ_TESTS)
  add_compile_definitions(_GNU_SOURCE)
  add_library(gridfuzz_reference STATIC reference/bomberman.c reference/puyo.c reference/tsu.c)
  target_include_directories(gridfuzz_reference PUBLIC reference)
endif()

if(GRIDFUZZ_HARNESS)
  include(cmake/dependencies.cmake)
  include(cmake/program.cmake)
  add_subdirectory(fuzz)
  add_subdirectory(fuzz/sims)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(GRIDFUZZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(GRIDFUZZ_HARNESS)
    add_subdirectory(bench)
    add_subdirectory(examples/life-in-c)
  endif()
endif()
