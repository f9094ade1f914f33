find_path(GRIDFUZZ_XXHASH_INCLUDE xxhash.h REQUIRED)

add_library(gridfuzz_api INTERFACE)
add_library(gridfuzz::api ALIAS gridfuzz_api)
set_target_properties(gridfuzz_api PROPERTIES EXPORT_NAME api)
target_include_directories(gridfuzz_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_property(GLOBAL PROPERTY GRIDFUZZ_PARTS gridfuzz_api)
set_property(GLOBAL PROPERTY GRIDFUZZ_VERSION ${PROJECT_VERSION})

# The files that a program finds in share/NAME: pairs of a folder, and where its files go there.
set_property(GLOBAL PROPERTY GRIDFUZZ_DATA
  "${CMAKE_CURRENT_SOURCE_DIR}/report/page" .
  "${CMAKE_CURRENT_SOURCE_DIR}/description/schema" .
  "${CMAKE_CURRENT_SOURCE_DIR}/system/tools" .
  "${CMAKE_CURRENT_SOURCE_DIR}/runtime" runtime
  "${CMAKE_CURRENT_SOURCE_DIR}/sims/adapters" runtime/adapters
  "${CMAKE_CURRENT_SOURCE_DIR}/include/gridfuzz" include/gridfuzz
  "${PROJECT_SOURCE_DIR}/examples/life" project/life
  "${PROJECT_SOURCE_DIR}/examples/reversi" project/game
  "${PROJECT_SOURCE_DIR}/examples/blur" project/kernel
  "${PROJECT_SOURCE_DIR}/examples/diffusion" project/python
  "${PROJECT_SOURCE_DIR}/examples/connect-four" project/rust
  "${PROJECT_SOURCE_DIR}/examples/github" project)

# Makes gridfuzz::NAME of all of one or more folders, linked with ARGN and compiled with `flags`.
# Entry points are OBJECT libraries, so that none is left out.
function(add_part name type folder)
  list(TRANSFORM folder APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(gridfuzz_${name} ${type} ${sources})
  add_library(gridfuzz::${name} ALIAS gridfuzz_${name})
  set_target_properties(gridfuzz_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(gridfuzz_${name} PRIVATE "${GRIDFUZZ_XXHASH_INCLUDE}"
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(gridfuzz_${name} PUBLIC gridfuzz_api ${ARGN})
  target_compile_options(gridfuzz_${name} PRIVATE ${flags})
  if(folder MATCHES "^targets") # the engines look these up by name
    set_target_properties(gridfuzz_${name} PROPERTIES C_VISIBILITY_PRESET default)
  endif()
  if(name MATCHES "everything")
    set_target_properties(gridfuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  else()
    set_property(GLOBAL APPEND PROPERTY GRIDFUZZ_PARTS gridfuzz_${name})
  endif()
endfunction()

# What runs inside a host or a lone target. It needs libc alone, which MSan requires.
function(add_harness suffix flags)
  add_part(support${suffix} STATIC support)
  add_part(input${suffix} STATIC input gridfuzz_support${suffix})
  add_part(compare${suffix} STATIC compare gridfuzz_input${suffix})
  add_part(loop${suffix} STATIC "loop;modules" gridfuzz_compare${suffix} m pthread ${CMAKE_DL_LIBS})
endfunction()

function(add_entry_points suffix flags)
  add_part(target_host${suffix} OBJECT targets/host)
  if(GRIDFUZZ_ENGINES)
    add_part(target${suffix} OBJECT targets)
    foreach(part lone own libfuzzer afl)
      add_part(target_${part}${suffix} OBJECT targets/${part})
    endforeach()
  endif()
endfunction()

set(flags "")
add_harness("" "")
add_entry_points("" "")
add_part(system STATIC system gridfuzz_support jansson m)
add_part(description STATIC description gridfuzz_input gridfuzz_system)
add_part(watcher OBJECT executors/watcher ${CMAKE_DL_LIBS})
add_part(build STATIC executors/build gridfuzz_system)
add_part(executors STATIC "executors;executors/models" gridfuzz_build gridfuzz_loop gridfuzz_description)
add_part(store STATIC store gridfuzz_executors)
add_part(explain STATIC explain gridfuzz_store)
add_part(triage STATIC triage gridfuzz_explain)
add_part(pool STATIC pool gridfuzz_triage)
add_part(run STATIC run gridfuzz_pool)
add_part(campaign STATIC campaign gridfuzz_run)
add_part(score STATIC score gridfuzz_run)
add_part(report STATIC report gridfuzz_campaign gridfuzz_score)
add_part(cli STATIC cli gridfuzz_report)

add_part(configured OBJECT targets/configured)
add_part(python OBJECT targets/python)
if(GRIDFUZZ_ENGINES)
  add_part(beside_msan OBJECT targets/beside_msan)
  add_part(bridge OBJECT targets/bridge)
  add_part(direct_calls OBJECT targets/direct_calls)
  target_link_options(gridfuzz_direct_calls INTERFACE
    LINKER:--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp,--wrap=bcmp)
  add_part(mutator OBJECT targets/mutator)
  add_part(afl_mutator OBJECT targets/afl_mutator)
  _gridfuzz_flags(msan msan none)
  add_harness(_msan "${msan}")
  add_entry_points(_msan "${msan}")
  foreach(engine IN LISTS GRIDFUZZ_ENGINES)
    _gridfuzz_flags(everything everything ${engine})
    add_harness(_everything_${engine} "${everything}")
  endforeach()
endif()
