cmake_minimum_required(VERSION 3.25)
project(Redial VERSION 0.1.0 DESCRIPTION "An API client that shows what retries do" LANGUAGES CXX)

option(REDIAL_BUILD_GUI "Build the desktop app" ${PROJECT_IS_TOP_LEVEL})
option(REDIAL_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_AUTOMOC ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Dependencies.cmake)
include(cmake/Rooms.cmake)

add_subdirectory(core)
if(REDIAL_BUILD_GUI)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
add_subdirectory(installer)
if(REDIAL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
