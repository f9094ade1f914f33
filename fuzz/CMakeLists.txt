find_path(GRIDFUZZ_XXHASH_INCLUDE xxhash.h REQUIRED)

add_library(gridfuzz_api INTERFACE)
add_library(gridfuzz::api ALIAS gridfuzz_api)
set_target_properties(gridfuzz_api PROPERTIES EXPORT_NAME api)
target_include_directories(gridfuzz_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_property(GLOBAL PROPERTY GRIDFUZZ_PARTS gridfuzz_api)
set_property(GLOBAL PROPERTY GRIDFUZZ_VERSION ${PROJECT_VERSION})

file(GLOB data CONFIGURE_DEPENDS subjects/runners/*.* report/page/*.* include/gridfuzz/subject.h)
set_property(GLOBAL PROPERTY GRIDFUZZ_DATA ${data})

# A part that programs are linked from. Entry points are OBJECT libraries, so that none is left out.
function(add_part name type flags)
  add_library(gridfuzz_${name} ${type} ${ARGN})
  add_library(gridfuzz::${name} ALIAS gridfuzz_${name})
  set_target_properties(gridfuzz_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(gridfuzz_${name} PRIVATE "${GRIDFUZZ_XXHASH_INCLUDE}"
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(gridfuzz_${name} PUBLIC gridfuzz_api)
  target_compile_options(gridfuzz_${name} PRIVATE ${flags})
  if(name MATCHES "everything")
    set_target_properties(gridfuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  else()
    set_property(GLOBAL APPEND PROPERTY GRIDFUZZ_PARTS gridfuzz_${name})
  endif()
endfunction()

# What runs inside a probe or a fuzz target. It needs libc alone, which MSan requires.
file(GLOB harness CONFIGURE_DEPENDS support/*.c input/*.c compare/*.c)

function(add_harness suffix flags)
  add_part(harness${suffix} STATIC "${flags}" ${harness})
  add_part(probe${suffix} OBJECT "${flags}" targets/probe/probe.c)
  if(GRIDFUZZ_ENGINES)
    add_part(own${suffix} OBJECT "${flags}" targets/own/own.c)
    add_part(libfuzzer${suffix} OBJECT "${flags}" targets/target.c targets/libfuzzer/libfuzzer.c)
    add_part(afl${suffix} OBJECT "${flags}" targets/target.c targets/afl/afl.c)
    # The engines look these entry points up by name.
    set_target_properties(gridfuzz_libfuzzer${suffix} gridfuzz_afl${suffix} PROPERTIES
      C_VISIBILITY_PRESET default)
  endif()
endfunction()

add_harness("" "")
if(GRIDFUZZ_ENGINES)
  _gridfuzz_flags(flags msan none)
  add_harness(_msan "${flags}")
  add_part(programs OBJECT "" targets/programs/programs.c)
  add_part(afl_mutator OBJECT "" targets/afl_mutator/afl_mutator.c)
  foreach(engine IN LISTS GRIDFUZZ_ENGINES)
    _gridfuzz_flags(flags everything ${engine})
    add_part(harness_everything_${engine} STATIC "${flags}" ${harness})
  endforeach()
endif()

file(GLOB tools CONFIGURE_DEPENDS host/*.c description/*.c subjects/*.c subjects/build/*.c store/*.c
  testing/*.c campaign/*.c report/*.c)
add_part(tools STATIC "" ${tools})
target_link_libraries(gridfuzz_tools PUBLIC gridfuzz_harness jansson m)

file(GLOB cli CONFIGURE_DEPENDS cli/*.c)
add_part(cli STATIC "" ${cli})
target_link_libraries(gridfuzz_cli PUBLIC gridfuzz_tools)
