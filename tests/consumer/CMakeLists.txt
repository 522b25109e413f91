# A project of someone else's, which uses the retry library. check.cmake builds it.
cmake_minimum_required(VERSION 4.4)
project(Consumer LANGUAGES CXX)

if(REDIAL_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Redial GIT_REPOSITORY "${REDIAL_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(Redial)
else()
    find_package(Redial 0.1 REQUIRED)
endif()
if(TARGET Qt6::Widgets OR TARGET redial)
    message(FATAL_ERROR "The library brought more than itself")
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Redial::client)
