# The built-in simulations go through the same function and the same header as a user's.
file(GLOB glue CONFIGURE_DEPENDS bomberman/*.c puyo/*.c tsu/*.c "${PROJECT_SOURCE_DIR}/reference/*.c")
get_property(core GLOBAL PROPERTY GRIDFUZZ_CORE_SOURCES)
gridfuzz_set_backend_flags()
add_compile_definitions(GF_STREAMED_BYTES=2048)
# These copies have sanitizers. Tsu's time goes to its reference, so there a quick build counts for more.
set(tsu_core ${core})
list(FILTER tsu_core INCLUDE REGEX "/tsu/(many/)?[a-z0-9]+\\.c$")
set_source_files_properties(${tsu_core} PROPERTIES COMPILE_DEFINITIONS GF_SMALL_CODE)

set(includes "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/reference"
  "${PROJECT_SOURCE_DIR}/core" "${PROJECT_SOURCE_DIR}/core/include")
set_property(GLOBAL PROPERTY GRIDFUZZ_SIM_SOURCES ${glue})
set_property(GLOBAL PROPERTY GRIDFUZZ_SIM_INCLUDES ${includes})
include(emulated/emulated.cmake)
set(builtin SIMULATIONS bomberman puyo tsu SOURCES ${glue} ${emulated} TESTED ${core} SHIPPED gridfuzz_core
  INCLUDES ${includes})

gridfuzz_add_program(gridfuzz ${builtin} DESTINATION "${PROJECT_BINARY_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus" "${PROJECT_BINARY_DIR}/share/gridfuzz/corpus" SYMBOLIC)

# What bench/engine-speed compares the real targets with.
if(GRIDFUZZ_ENGINES AND GRIDFUZZ_TESTS)
  gridfuzz_add_program(baseline ${builtin} BUILDS everything DESTINATION "${PROJECT_BINARY_DIR}/bench")
  set_target_properties(baseline PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
