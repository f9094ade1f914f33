# The AVX-512 back end once more, over SIMDe, so that its logic is tested on any CPU. It is no part of
# the library, and is never timed. Sets `emulated` to its sources, or to none without SIMDe.
find_path(GRIDFUZZ_SIMDE simde/x86/avx512.h)
set(emulated "")
if(NOT GRIDFUZZ_SIMDE)
  message(STATUS "No emulated AVX-512, which needs SIMDe (libsimde-dev)")
  return()
endif()
set(emulated "${CMAKE_CURRENT_LIST_DIR}/core.c")
foreach(file bomberman/avx2 bomberman/avx512 puyo/avx512 puyo/batch/avx512 tsu/avx512 tsu/many/avx512)
  string(REPLACE / _ name "${file}")
  file(CONFIGURE OUTPUT "emulated_${name}.c" CONTENT "#include <immintrin.h>\n#include \"${file}.c\"\n")
  list(APPEND emulated "${CMAKE_CURRENT_BINARY_DIR}/emulated_${name}.c")
endforeach()
# SIMDe itself shifts a one into a sign bit, and asks for loops to be vectorized that cannot be.
set(options -O1 -g0 -Wno-psabi -Wno-pass-failed -fno-sanitize=undefined)
set_source_files_properties(${emulated} PROPERTIES
  COMPILE_OPTIONS "-I${CMAKE_CURRENT_LIST_DIR};-I${PROJECT_SOURCE_DIR}/core;${options}")
