# Installs the library and its headers, with packages for find_package and pkg-config.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(library_folder "${CMAKE_INSTALL_LIBDIR}")
if(import_library)
  set(library_folder "${CMAKE_INSTALL_BINDIR}")
  install(FILES "${import_library}" TYPE LIB)
endif()
install(FILES "${library}" DESTINATION "${library_folder}")
install(FILES include/hewn.h include/hewn.hpp TYPE INCLUDE)

cmake_path(GET library FILENAME library_name)
cmake_path(GET import_library FILENAME import_library_name)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hewn")
configure_package_config_file(cmake/hewn-config.cmake.in hewn-config.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS library_folder CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(hewn-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/hewn-config.cmake"
              "${PROJECT_BINARY_DIR}/hewn-config-version.cmake" DESTINATION "${package_folder}")

# Relative to the file itself, so that the package can be moved or installed with --prefix.
file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE link_flags)
list(JOIN link_flags " " link_flags)
configure_file(cmake/hewn.pc.in hewn.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/hewn.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
