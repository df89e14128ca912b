# A project that uses Hewn from a git URL, from a folder, or as an installed package.

cmake_minimum_required(VERSION 3.21)
project(outside C)

if(URL)
  include(FetchContent)
  FetchContent_Declare(hewn GIT_REPOSITORY "${URL}" GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(hewn)
elseif(FOLDER)
  add_subdirectory("${FOLDER}" hewn)
else()
  find_package(hewn 0.1 REQUIRED)
endif()

enable_testing()

function(add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

set(neighbour "${PROJECT_SOURCE_DIR}/libneighbour.a")
add_program(pipeline pipeline.c hewn::hewn)
add_program(hewn_first neighbours.c hewn::hewn m "${neighbour}")
add_program(hewn_last neighbours.c m "${neighbour}" hewn::hewn)
