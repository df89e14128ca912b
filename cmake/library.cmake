# Runs cargo, and imports the library that it builds.

find_program(HEWN_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" PATH_SUFFIXES bin
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT HEWN_CARGO)
  message(FATAL_ERROR "Hewn is built with cargo: install Rust, or set HEWN_CARGO to its path")
endif()
if(CMAKE_CROSSCOMPILING AND NOT HEWN_CARGO_TARGET)
  message(FATAL_ERROR "Set HEWN_CARGO_TARGET to the Rust triple that you are compiling for")
endif()

set(cargo_flags --locked --package hewn-ffi --profile ${HEWN_CARGO_PROFILE}
                --target-dir "${HEWN_CARGO_TARGET_DIR}")
set(rustc_flags "")
set(system_libraries "")
set(import_library "")

string(REGEX REPLACE "^dev$" debug profile_folder ${HEWN_CARGO_PROFILE})
if(HEWN_CARGO_TARGET)
  list(APPEND cargo_flags --target ${HEWN_CARGO_TARGET})
  list(APPEND rustc_flags "-Clinker=${CMAKE_C_COMPILER}")
  set(built "${HEWN_CARGO_TARGET_DIR}/${HEWN_CARGO_TARGET}/${profile_folder}")
else()
  set(built "${HEWN_CARGO_TARGET_DIR}/${profile_folder}")
endif()

if(HEWN_SHARED)
  set(linkage SHARED)
  list(APPEND cargo_flags --crate-type cdylib)
  set(library "${built}/libhewn${CMAKE_SHARED_LIBRARY_SUFFIX}")
  if(WIN32)
    set(library "${built}/hewn.dll")
    set(import_library "${built}/libhewn.dll.a")
    if(MSVC)
      set(import_library "${built}/hewn.dll.lib")
    endif()
  elseif(APPLE)
    list(APPEND rustc_flags -Clink-arg=-Wl,-install_name,@rpath/libhewn.dylib)
  else()
    list(APPEND rustc_flags -Clink-arg=-Wl,-soname,libhewn.so)
  endif()
else()
  set(linkage STATIC)
  list(APPEND cargo_flags --crate-type staticlib)
  set(library "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}hewn${CMAKE_STATIC_LIBRARY_SUFFIX}")
  if(HEWN_CARGO_PROFILE STREQUAL freestanding)
    list(APPEND cargo_flags --no-default-features)
  elseif(WIN32)
    set(system_libraries ntdll userenv ws2_32 dbghelp)
  elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(system_libraries pthread dl m)
  endif()
endif()

# Only cargo knows whether a source has changed, so it runs in every build. Make names its job
# server in its flags without handing it over, which cargo would warn about.
add_custom_target(hewn_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS
          "${HEWN_CARGO}" rustc ${cargo_flags} -- ${rustc_flags}
  BYPRODUCTS "${library}" ${import_library}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(hewn::hewn ${linkage} IMPORTED GLOBAL)
add_dependencies(hewn::hewn hewn_cargo)

if(NOT HEWN_SHARED AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  set(sealed "${PROJECT_BINARY_DIR}/libhewn.a")
  add_custom_command(OUTPUT "${sealed}"
    COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=${library}" "-DSEALED=${sealed}"
            "-DHEADER=${PROJECT_SOURCE_DIR}/include/hewn.h" "-DLD=${CMAKE_LINKER}"
            "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DAR=${CMAKE_AR}"
            -P "${CMAKE_CURRENT_LIST_DIR}/seal.cmake"
    DEPENDS hewn_cargo "${library}" "${CMAKE_CURRENT_LIST_DIR}/seal.cmake"
    VERBATIM)
  add_custom_target(hewn_seal ALL DEPENDS "${sealed}")
  add_dependencies(hewn::hewn hewn_seal)
  set(library "${sealed}")
endif()

set_target_properties(hewn::hewn PROPERTIES
  IMPORTED_LOCATION "${library}"
  IMPORTED_IMPLIB "${import_library}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${system_libraries}")
