cmake_minimum_required(VERSION 4.4)
project(Redial VERSION 0.1.0 DESCRIPTION "An API client that shows what retries do" SPDX_LICENSE GPL-3.0-or-later
    LANGUAGES CXX)

include(cmake/Compiler.cmake)

include(CMakeDependentOption)
option(REDIAL_BUILD_PROGRAMS "Build more than the retry library" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(REDIAL_BUILD_GUI "Build the desktop app" ON REDIAL_BUILD_PROGRAMS OFF)
cmake_dependent_option(REDIAL_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL} REDIAL_BUILD_PROGRAMS OFF)

set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Dependencies.cmake)
include(cmake/Rooms.cmake)

add_subdirectory(core)
if(REDIAL_BUILD_GUI)
    add_subdirectory(ui)
endif()
if(REDIAL_BUILD_PROGRAMS)
    add_subdirectory(app)
endif()
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(installer)
endif()
if(REDIAL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
