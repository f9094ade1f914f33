# What `cmake --install` and CPack lay out. Every path is relative, so a prefix can be moved.
include(CMakePackageConfigHelpers)
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/gridfuzz")

install(TARGETS gridfuzz_core gridfuzz_core_shared EXPORT core)
install(DIRECTORY ../core/include/ TYPE INCLUDE)
install(EXPORT core NAMESPACE gridfuzz:: DESTINATION "${package}")

configure_package_config_file(gridfuzzConfig.cmake.in gridfuzzConfig.cmake
  INSTALL_DESTINATION "${package}")
write_basic_package_version_file(gridfuzzConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gridfuzzConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/gridfuzzConfigVersion.cmake" DESTINATION "${package}")

file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(gridfuzz.pc.in gridfuzz.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gridfuzz.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NOT GRIDFUZZ_HARNESS)
  return()
endif()

# The program looks for libexec and share beside its own folder, so those names are fixed.
get_target_property(helpers gridfuzz GRIDFUZZ_HELPERS)
install(TARGETS gridfuzz DESTINATION bin)
install(TARGETS ${helpers} DESTINATION libexec/gridfuzz)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/gridfuzz" DESTINATION share PATTERN corpus EXCLUDE)
install(DIRECTORY ../corpus DESTINATION share/gridfuzz)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME gridfuzz)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC USE_SOURCE_PERMISSIONS)
add_dependencies(gridfuzz gridfuzz_core_shared) # so that a build of the program can be installed

# What gridfuzz_add_program needs.
get_property(parts GLOBAL PROPERTY GRIDFUZZ_PARTS)
install(TARGETS ${parts} EXPORT harness DESTINATION "${CMAKE_INSTALL_LIBDIR}/gridfuzz")
install(EXPORT harness NAMESPACE gridfuzz:: DESTINATION "${package}")
install(DIRECTORY ../fuzz/include/ TYPE INCLUDE)
install(DIRECTORY ../cmake/ DESTINATION "${package}")

find_program(GRIDFUZZ_SCDOC scdoc)
if(GRIDFUZZ_SCDOC)
  add_custom_command(OUTPUT gridfuzz.1 DEPENDS gridfuzz.1.scd
    COMMAND "${GRIDFUZZ_SCDOC}" < "${CMAKE_CURRENT_SOURCE_DIR}/gridfuzz.1.scd" > gridfuzz.1)
  add_custom_target(manual DEPENDS gridfuzz.1)
  add_dependencies(gridfuzz manual)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gridfuzz.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
else()
  message(WARNING "scdoc is missing, so there will be no man page")
endif()

# Nothing is stripped: findings name the functions and lines that crashed.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The gridfuzz project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Holds fast grid simulations to naive ones, under libFuzzer and AFL++.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libjansson4, afl++, clang, libclang-rt-dev | libclang-common-14-dev, llvm, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, python3-numpy, rustc, cargo, nasm, default-jdk-headless, nodejs, gdb, libjansson-dev")
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
