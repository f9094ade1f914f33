# gridfuzz_add_program(NAME
#   SIMULATIONS sim...  each has a function `const gf_simulation *SIM_simulation(void)`
#   SOURCES file...     the descriptors and the references
#   TESTED file...      the code under test, which alone gets coverage and ASan
#   [INCLUDES dir...] [LIBRARIES library...])
#
# Makes the target NAME: a program with all of gridfuzz's commands, in the current binary folder.
# Its hosts and fuzz targets go in libexec/NAME beside it, and its data in share/NAME.
#
# Further arguments, for code that is also built elsewhere and for measuring:
#   SHIPPED library     link this in place of TESTED in the optimized build
#   BUILDS build...     of optimized, asan, msan and everything (instrumenting SOURCES and the harness)
#   DESTINATION dir     in place of the current binary folder

function(_gridfuzz_flags out build engine)
  set(asan -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  set(everything ${asan})
  set(msan -fsanitize=memory -fno-omit-frame-pointer -g)
  # Edges only: tracing comparisons halves the speed, and a grid has no magic numbers to find.
  set(libfuzzer -fsanitize-coverage=inline-8bit-counters,pc-table)
  set(afl -fsanitize-coverage=trace-pc-guard)
  if(build STREQUAL "everything")
    set(libfuzzer -fsanitize=fuzzer-no-link)
  endif()
  set(${out} ${${build}} ${${engine}} PARENT_SCOPE)
endfunction()

function(_gridfuzz_objects target flags)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2 -g> ${flags})
  target_include_directories(${target} PRIVATE ${arg_INCLUDES})
  target_link_libraries(${target} PRIVATE gridfuzz::api ${arg_LIBRARIES})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# Sets `code` to all of the user's code for one build and engine, and `harness` and the
# `suffix` of entry points to go with it.
macro(_gridfuzz_code build engine)
  set(suffix "")
  set(harness gridfuzz::loop)
  set(glue ${name}_glue)
  _gridfuzz_flags(flags ${build} ${engine})
  if("${build}" STREQUAL "msan") # which must see every write
    set(suffix _msan)
    set(harness gridfuzz::loop_msan)
    set(glue ${name}_glue_msan)
    _gridfuzz_flags(glue_flags msan none)
  elseif("${build}" STREQUAL "everything")
    set(harness gridfuzz_loop_everything_${engine})
    set(glue ${name}_glue_everything_${engine})
    set(glue_flags ${flags})
  else()
    set(glue_flags "")
  endif()
  if(NOT TARGET ${glue})
    _gridfuzz_objects(${glue} "${glue_flags}" ${arg_SOURCES} "${generated}/registry.c")
  endif()
  set(tested ${name}_tested_${build}_${engine})
  if("${build}" STREQUAL "optimized") # just as it ships, so the situations alone guide it
    set(tested ${name}_tested)
    set(flags "")
  endif()
  if("${build}" STREQUAL "optimized" AND arg_SHIPPED)
    set(tested ${arg_SHIPPED})
  elseif(NOT TARGET ${tested})
    _gridfuzz_objects(${tested} "${flags}" ${arg_TESTED})
  endif()
  set(code ${glue} ${tested} ${arg_LIBRARIES})
endmacro()

# Links libexec/NAME/FILE from ARGN.
function(_gridfuzz_helper file build engine source)
  set(target ${name}-${file})
  add_executable(${target} EXCLUDE_FROM_ALL "${source}")
  _gridfuzz_flags(flags ${build} none)
  target_link_options(${target} PRIVATE ${flags})
  target_link_libraries(${target} PRIVATE ${ARGN})
  if(engine STREQUAL "libfuzzer")
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  elseif(engine STREQUAL "afl")
    target_link_libraries(${target} PRIVATE "${GRIDFUZZ_AFL_DRIVER}" "${GRIDFUZZ_AFL_RUNTIME}")
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} RUNTIME_OUTPUT_DIRECTORY "${libexec}")
  _gridfuzz_belongs(${target})
endfunction()

# The same for a program that loads models. With sanitizers it has their runtime for C++ too, which
# needs that library to be there from the start.
function(_gridfuzz_model_loader file build engine)
  _gridfuzz_helper(${file} ${build} ${engine} "${no_sim}" ${ARGN} gridfuzz::configured gridfuzz::store)
  if(build STREQUAL "asan")
    target_link_options(${name}-${file} PRIVATE -fsanitize-link-c++-runtime)
    target_link_libraries(${name}-${file} PRIVATE gridfuzz::direct_calls -Wl,--no-as-needed stdc++)
  endif()
endfunction()

# Links libexec/NAME/FILE.so from ARGN.
function(_gridfuzz_module file)
  add_library(${name}-${file} MODULE EXCLUDE_FROM_ALL "${no_sim}")
  target_link_libraries(${name}-${file} PRIVATE ${ARGN})
  set_target_properties(${name}-${file} PROPERTIES
    PREFIX "" OUTPUT_NAME ${file} LIBRARY_OUTPUT_DIRECTORY "${libexec}")
  _gridfuzz_belongs(${name}-${file})
endfunction()

function(_gridfuzz_belongs target)
  add_dependencies(${name} ${target})
  set_property(TARGET ${name} APPEND PROPERTY GRIDFUZZ_HELPERS ${target})
endfunction()

function(_gridfuzz_link_data)
  get_property(data GLOBAL PROPERTY GRIDFUZZ_DATA)
  while(data)
    list(POP_FRONT data from to)
    file(GLOB files CONFIGURE_DEPENDS "${from}/*.*")
    foreach(file IN LISTS files)
      get_filename_component(base "${file}" NAME)
      configure_file("${file}" "${arg_DESTINATION}/share/${name}/${to}/${base}" COPYONLY)
    endforeach()
  endwhile()
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/corpus")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/corpus" "${arg_DESTINATION}/share/${name}/corpus" SYMBOLIC)
  endif()
endfunction()

function(gridfuzz_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SHIPPED;DESTINATION"
    "SIMULATIONS;SOURCES;TESTED;INCLUDES;LIBRARIES;BUILDS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SIMULATIONS OR NOT arg_SOURCES OR NOT arg_TESTED)
    message(FATAL_ERROR "usage: gridfuzz_add_program(NAME SIMULATIONS ... SOURCES ... TESTED ...)")
  endif()
  if(NOT arg_DESTINATION)
    set(arg_DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  if(NOT GRIDFUZZ_ENGINES OR NOT TARGET gridfuzz::loop_msan)
    message(STATUS "${name}: no sanitizers and no fuzz targets, which need clang and its runtime")
    set(GRIDFUZZ_ENGINES "")
    set(arg_BUILDS optimized)
  elseif(NOT arg_BUILDS)
    set(arg_BUILDS optimized asan msan)
  endif()
  set(libexec "${arg_DESTINATION}/libexec/${name}")
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated/${name}")
  set(templates "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")

  get_property(version GLOBAL PROPERTY GRIDFUZZ_VERSION)
  set(declarations "")
  set(functions "")
  foreach(sim IN LISTS arg_SIMULATIONS ITEMS "")
    configure_file("${templates}/target_sim.c.in" "${generated}/target_${sim}.c" @ONLY)
    if(sim)
      string(APPEND declarations "const gf_simulation *${sim}_simulation(void);\n")
      string(APPEND functions "${sim}_simulation, ")
    endif()
  endforeach()
  configure_file("${templates}/registry.c.in" "${generated}/registry.c" @ONLY)
  set(no_sim "${generated}/target_.c")
  _gridfuzz_link_data()

  _gridfuzz_code(optimized none)
  add_executable(${name} "${no_sim}")
  target_link_libraries(${name} PRIVATE ${code} gridfuzz::cli)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${arg_DESTINATION}")
  _gridfuzz_module(watcher gridfuzz::watcher)
  _gridfuzz_model_loader(host-optimized optimized none ${code} gridfuzz::target_host)
  _gridfuzz_module(host-python gridfuzz::target_host gridfuzz::python gridfuzz::configured gridfuzz::store)
  target_link_options(${name}-host-python PRIVATE LINKER:-Bsymbolic,--no-undefined) # an interpreter has a main too
  if("msan" IN_LIST arg_BUILDS)
    _gridfuzz_model_loader(host-msan-models msan none ${code} gridfuzz::target_host gridfuzz::beside_msan)
  endif()
  foreach(engine IN LISTS GRIDFUZZ_ENGINES)
    _gridfuzz_helper(${engine}-bridge optimized ${engine} "${no_sim}" ${code}
      gridfuzz::target_${engine} gridfuzz::target gridfuzz::bridge gridfuzz::store)
  endforeach()
  if("afl" IN_LIST GRIDFUZZ_ENGINES)
    _gridfuzz_helper(mutator optimized none "${no_sim}" ${code} gridfuzz::mutator gridfuzz::store)
    _gridfuzz_module(afl-mutator gridfuzz::afl_mutator gridfuzz::executors)
  endif()
  if(GRIDFUZZ_ENGINES)
    _gridfuzz_model_loader(libfuzzer-configured asan libfuzzer ${code}
      gridfuzz::target_libfuzzer gridfuzz::target gridfuzz::target_lone)
    _gridfuzz_flags(flags asan none)
    _gridfuzz_objects(${name}_glue_asan "${flags};-O1" ${arg_SOURCES} "${generated}/registry.c")
    list(REMOVE_ITEM code ${name}_glue)
    _gridfuzz_helper(host-reference-asan asan none "${no_sim}" ${name}_glue_asan ${code}
      gridfuzz::target_host gridfuzz::loop)
    # A host reads the edge counters that libFuzzer's builds have.
    _gridfuzz_code(asan libfuzzer)
    _gridfuzz_model_loader(host-asan asan none ${code} gridfuzz::target_host)
  endif()
  if("msan" IN_LIST arg_BUILDS)
    _gridfuzz_code(msan libfuzzer)
    _gridfuzz_helper(host-msan msan none "${no_sim}" ${code} gridfuzz::target_host_msan ${harness})
  endif()

  foreach(build IN LISTS arg_BUILDS)
    foreach(engine IN LISTS GRIDFUZZ_ENGINES)
      _gridfuzz_code(${build} ${engine})
      foreach(sim IN LISTS arg_SIMULATIONS)
        _gridfuzz_helper(${engine}-${build}-${sim} ${build} ${engine} "${generated}/target_${sim}.c"
          ${code} gridfuzz::target_${engine}${suffix} gridfuzz::target${suffix}
          gridfuzz::target_lone${suffix} gridfuzz::target_own${suffix} ${harness})
      endforeach()
    endforeach()
  endforeach()
endfunction()
