# The project around this one links the library, and so must see Qt's targets.
if(NOT PROJECT_IS_TOP_LEVEL)
    set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/LibraryDependencies.cmake")
pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)

if(REDIAL_BUILD_PROGRAMS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Sql)
    pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-0.1)
    find_package(Boost 1.74 REQUIRED CONFIG)
endif()

if(REDIAL_BUILD_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)

    # QScintilla ships no CMake package.
    find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)
    find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
    add_library(QScintilla::QScintilla UNKNOWN IMPORTED)
    set_target_properties(QScintilla::QScintilla PROPERTIES
        IMPORTED_LOCATION "${QSCINTILLA_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${QSCINTILLA_INCLUDE_DIR}")

    # Nor does dtl, which is all headers.
    find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
    # Version 1.20 assigns in a const function, which compilers refuse even unused; so a copy is mended.
    set(dtl_copy "${PROJECT_BINARY_DIR}/mended")
    file(COPY "${DTL_INCLUDE_DIR}/dtl" DESTINATION "${dtl_copy}" PATTERN Diff.hpp EXCLUDE)
    file(READ "${DTL_INCLUDE_DIR}/dtl/Diff.hpp" dtl_diff)
    string(REPLACE "enableTrivial () const" "enableTrivial ()" dtl_diff "${dtl_diff}")
    file(CONFIGURE OUTPUT "${dtl_copy}/dtl/Diff.hpp" CONTENT "@dtl_diff@" @ONLY)
    add_library(dtl::dtl INTERFACE IMPORTED)
    target_include_directories(dtl::dtl INTERFACE "${dtl_copy}")
endif()

if(REDIAL_BUILD_TESTS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()
