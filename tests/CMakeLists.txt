redial_room(support USES Redial::client Redial::audit Qt6::Test)
target_compile_definitions(redial_support PUBLIC REDIAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    REDIAL_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

set(REDIAL_TEST_FILES "." CACHE STRING "Build only the test files whose paths match this")

# One program for a folder of tests, and one CTest test for each REDIAL_TEST(Class) in it.
function(redial_test_program folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    list(FILTER sources INCLUDE REGEX "${REDIAL_TEST_FILES}|/main\\.cpp$")
    set(program redial-${folder}-tests)
    add_executable(${program} ${sources})
    redial_strict(${program})
    target_link_libraries(${program} PRIVATE Redial::support ${ARGN})
    discover_tests(COMMAND ${program} DISCOVERY_ARGS --classes DISCOVERY_MATCH "^([A-Za-z0-9]+)$"
        TEST_NAME "${folder}.\\1" TEST_ARGS "\\1")
endfunction()

redial_room(fuzz USES Redial::importers PRIVATE Redial::retry)
# In any other build it is only compiled, so that it is linted and cannot rot.
add_library(redial-fuzz-entry OBJECT fuzz/libfuzzer/entry.cpp)
redial_strict(redial-fuzz-entry)
target_link_libraries(redial-fuzz-entry PUBLIC Redial::fuzz)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    # RapidJSON 1.1 adds to a null pointer to learn that its stack is empty.
    target_compile_options(redial_json PRIVATE -fno-sanitize=pointer-overflow)
    add_executable(redial-fuzz)
    target_link_libraries(redial-fuzz PRIVATE redial-fuzz-entry -fsanitize=fuzzer)
endif()

pkg_check_modules(BrotliEncoder REQUIRED IMPORTED_TARGET libbrotlienc)
get_directory_property(core_rooms DIRECTORY ../core BUILDSYSTEM_TARGETS)
list(FILTER core_rooms INCLUDE REGEX "^redial_[a-z]+$")
redial_test_program(core ${core_rooms} Redial::fuzz ZLIB::ZLIB PkgConfig::BrotliEncoder PkgConfig::Zstd)
add_dependencies(redial-core-tests redial redial-example)

foreach(way install fetch)
    add_test(NAME consumer.${way} COMMAND "${CMAKE_COMMAND}" -DWAY=${way} "-DSOURCE=${PROJECT_SOURCE_DIR}"
        "-DBUILD=${PROJECT_BINARY_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.cmake")
endforeach()

if(REDIAL_BUILD_GUI)
    redial_room(driver USES Redial::shell Qt6::Test)
    target_compile_definitions(redial_driver PRIVATE REDIAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    get_directory_property(ui_rooms DIRECTORY ../ui BUILDSYSTEM_TARGETS)
    list(FILTER ui_rooms INCLUDE REGEX "^redial_[a-z]+$")
    redial_test_program(gui Redial::driver ${ui_rooms} Qt6::Svg)

    add_executable(redial-screenshots screenshots/main.cpp)
    redial_strict(redial-screenshots)
    target_link_libraries(redial-screenshots PRIVATE Redial::driver Redial::support)

    add_subdirectory(bench)
endif()
