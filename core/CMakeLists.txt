set(backends portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND backends avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND backends neon)
endif()

# Only a back end's own files get its instruction set, so the rest runs on any CPU.
set(sources dispatch.c bomberman/bomberman.c puyo/puyo.c tsu/tsu.c)
foreach(backend IN LISTS backends)
  list(APPEND sources bomberman/${backend}.c puyo/${backend}.c puyo/batch/${backend}.c
    tsu/${backend}.c tsu/many/${backend}.c)
endforeach()
list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set_property(GLOBAL PROPERTY GRIDFUZZ_CORE_SOURCES ${sources})

# Source properties hold for one directory, so each that compiles the core calls this.
function(gridfuzz_set_backend_flags)
  get_property(sources GLOBAL PROPERTY GRIDFUZZ_CORE_SOURCES)
  set(flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(flags_avx512 ${flags_avx2} -mavx512bw -mavx512vl)
  foreach(source IN LISTS sources)
    get_filename_component(backend "${source}" NAME_WE)
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${flags_${backend}}")
  endforeach()
endfunction()
gridfuzz_set_backend_flags()

add_library(gridfuzz_core_objects OBJECT ${sources})
target_include_directories(gridfuzz_core_objects PRIVATE . include)
target_compile_options(gridfuzz_core_objects PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)

add_library(gridfuzz_core STATIC $<TARGET_OBJECTS:gridfuzz_core_objects>)
add_library(gridfuzz_core_shared SHARED $<TARGET_OBJECTS:gridfuzz_core_objects>)
foreach(library core core_shared)
  add_library(gridfuzz::${library} ALIAS gridfuzz_${library})
  set_target_properties(gridfuzz_${library} PROPERTIES OUTPUT_NAME gridfuzz EXPORT_NAME ${library})
  target_include_directories(gridfuzz_${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
set_target_properties(gridfuzz_core_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
