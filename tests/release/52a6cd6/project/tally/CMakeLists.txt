cmake_minimum_required(VERSION 3.21)
project(tally C)
find_package(gridfuzz 0.1 REQUIRED COMPONENTS harness)
gridfuzz_add_program(tally SIMULATIONS tally SOURCES simulation.c TESTED tested.c BUILDS optimized asan)
