cmake_minimum_required(VERSION 3.21)
project(life C)

if(NOT COMMAND gridfuzz_add_program) # as it is when gridfuzz's own build takes this folder in
  find_package(gridfuzz REQUIRED COMPONENTS harness)
endif()
gridfuzz_add_program(life SIMULATIONS life SOURCES simulation.c naive.c TESTED bits.c)
