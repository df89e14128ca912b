# Builds Hewn with cargo, and gives it to CMake as the target hewn::hewn.

cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(hewn VERSION ${version} DESCRIPTION "A real-time geometry kernel" LANGUAGES C)

option(HEWN_SHARED "Build the shared library instead of the static one" ${BUILD_SHARED_LIBS})
option(HEWN_EXAMPLES "Build the examples, and run them with ctest" ${PROJECT_IS_TOP_LEVEL})
option(HEWN_INSTALL "Add Hewn to `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
set(HEWN_CARGO_PROFILE release CACHE STRING "release, dev, or freestanding for firmware")
set(HEWN_CARGO_TARGET "" CACHE STRING "The Rust target triple, when cross-compiling")
set(HEWN_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

include(cmake/library.cmake)

if(HEWN_INSTALL)
  include(cmake/install.cmake)
endif()

if(HEWN_EXAMPLES)
  enable_testing()
  add_subdirectory(c_examples)
endif()
