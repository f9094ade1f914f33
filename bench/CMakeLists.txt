get_property(sim_includes GLOBAL PROPERTY GRIDFUZZ_SIM_INCLUDES)

add_executable(core-speed core/main.c core/boards.c core/puyo.c core/bomberman.c)
target_include_directories(core-speed PRIVATE ${sim_includes})
target_link_libraries(core-speed PRIVATE gridfuzz_glue gridfuzz_core gridfuzz_harness m)
