# The core and the reference, with nothing but a C compiler.
foreach(sim bomberman puyo tsu)
  add_executable(test-${sim} core/${sim}.c)
  target_link_libraries(test-${sim} PRIVATE gridfuzz_core gridfuzz_reference)
  file(GLOB ${sim}_cases CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/corpus/${sim}/*.in")
endforeach()
add_test(NAME core-bomberman COMMAND test-bomberman 12 ${bomberman_cases})
add_test(NAME core-puyo COMMAND test-puyo 3 ${puyo_cases})

add_test(NAME core-tsu COMMAND test-tsu 5 ${tsu_cases})

add_executable(beam-search ../examples/tsu/beam.c)
target_link_libraries(beam-search PRIVATE gridfuzz_core)
add_test(NAME example-beam COMMAND beam-search)
set_tests_properties(example-beam PROPERTIES PASS_REGULAR_EXPRESSION "fires a chain of 1[0-9] steps")

if(NOT GRIDFUZZ_HARNESS)
  return()
endif()

# What cannot be built or run is a failed test, and never a missing one.
function(add_failing_test name reason)
  add_test(NAME ${name} COMMAND sh -c "echo 'cannot run: ${reason}'; exit 1")
endfunction()

get_property(sim_includes GLOBAL PROPERTY GRIDFUZZ_SIM_INCLUDES)
find_library(GRIDFUZZ_CMOCKA cmocka)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*.c)
list(TRANSFORM modules REPLACE "\\.c$" "")
foreach(module IN LISTS modules)
  if(GRIDFUZZ_CMOCKA)
    add_executable(test-${module} unit/${module}.c)
    target_include_directories(test-${module} PRIVATE ${sim_includes})
    target_link_libraries(test-${module} PRIVATE gridfuzz_glue gridfuzz_core gridfuzz_report cmocka)
    # Beside the program, so that they find its runners as it does.
    set_target_properties(test-${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_dependencies(test-${module} gridfuzz)
    add_test(NAME unit-${module} COMMAND test-${module})
  else()
    add_failing_test(unit-${module} "cmocka is missing")
  endif()
endforeach()

if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
  message(STATUS "The tests of the commands and the engines are left to a build with clang")
  return()
elseif(NOT "afl" IN_LIST GRIDFUZZ_ENGINES)
  add_failing_test(cli "libclang-rt-dev or afl++ is missing")
  return()
endif()

gridfuzz_add_program(misbehaving SIMULATIONS marks SOURCES misbehaving/simulation.c
  TESTED misbehaving/solver.c BUILDS optimized asan DESTINATION "${PROJECT_BINARY_DIR}/tests/misbehaving")

set(fuzz "${PROJECT_SOURCE_DIR}/fuzz")
get_property(sim_sources GLOBAL PROPERTY GRIDFUZZ_SIM_SOURCES)
file(GLOB parsers CONFIGURE_DEPENDS ${fuzz}/system/*.c ${fuzz}/description/*.c ${fuzz}/executors/*.c
  ${fuzz}/executors/build/*.c ${fuzz}/executors/models/*.c)
add_executable(fuzz-parsers EXCLUDE_FROM_ALL parsers/parsers.c ${sim_sources} ${parsers}
  "${PROJECT_BINARY_DIR}/fuzz/sims/generated/gridfuzz/registry.c")
target_include_directories(fuzz-parsers PRIVATE ${sim_includes})
_gridfuzz_flags(flags everything libfuzzer)
target_compile_options(fuzz-parsers PRIVATE ${flags})
target_link_options(fuzz-parsers PRIVATE ${flags} -fsanitize=fuzzer)
target_link_libraries(fuzz-parsers PRIVATE gridfuzz_loop_everything_libfuzzer gridfuzz_core jansson)
# Traced comparisons hold addresses, and a reload goes by the clock, so either would undo the seed.
add_test(NAME parsers CONFIGURATIONS Long COMMAND sh -c
  "rm -rf finds && mkdir finds && exec $(setarch -R true && echo setarch -R) \"$0\" -seed=1 -use_cmp=0 -reload=0 -verbosity=0 -runs=15000 -max_len=600 finds \"$1\""
  $<TARGET_FILE:fuzz-parsers> "${CMAKE_CURRENT_SOURCE_DIR}/parsers/seeds")

add_test(NAME coverage COMMAND "${PROJECT_SOURCE_DIR}/scripts/coverage")
set(scripted coverage)
file(GLOB modules CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS modules)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" module "${file}")
  add_test(NAME cli-${module} COMMAND python3 -B -m unittest -v test_${module}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/cli")
  list(APPEND scripted cli-${module})
endforeach()
# The longest start first, even in a new build folder.
set_tests_properties(cli-misbehaviours cli-install cli-release cli-subjects cli-verdicts cli-naming cli-loop
  cli-models cli-kernels cli-worth cli-python cli-score cli-suspects cli-rust PROPERTIES COST 100)
set_tests_properties(${scripted} PROPERTIES TIMEOUT 1800 ENVIRONMENT "GRIDFUZZ_BUILD=${PROJECT_BINARY_DIR}")
