get_property(sim_includes GLOBAL PROPERTY GRIDFUZZ_SIM_INCLUDES)

add_executable(core-speed core/main.c core/timing.c core/boards.c core/puyo.c core/bomberman.c
  core/tsu.c)
target_include_directories(core-speed PRIVATE ${sim_includes})
target_link_libraries(core-speed PRIVATE gridfuzz_glue gridfuzz_core gridfuzz_compare m)

get_property(sim_sources GLOBAL PROPERTY GRIDFUZZ_SIM_SOURCES)
gridfuzz_add_program(faulty SIMULATIONS faulty_bomberman faulty_puyo
  SOURCES faults/simulations.c ${sim_sources}
  TESTED faults/bomberman_bits.c faults/bomberman_shortcuts.c faults/bomberman_timers.c
    faults/puyo_bits.c faults/puyo_search.c faults/puyo_shortcuts.c
  INCLUDES ${sim_includes} "${PROJECT_SOURCE_DIR}/fuzz" LIBRARIES gridfuzz_core BUILDS optimized asan)
