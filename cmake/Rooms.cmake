# The warnings and Qt strictness that all of Redial's own code is built with.
function(redial_strict target)
    # moc is otherwise not run again when a file is added to a globbed target.
    get_target_property(sources ${target} SOURCES)
    file(CONFIGURE OUTPUT ${target}.sources CONTENT "${sources}")
    set_target_properties(${target} PROPERTIES AUTOGEN_TARGET_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${target}.sources")

    target_compile_features(${target} PUBLIC cxx_std_23)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
    target_compile_definitions(${target} PRIVATE
        QT_RESTRICTED_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_CAST_FROM_BYTEARRAY
        QT_NO_NARROWING_CONVERSIONS_IN_CONNECT QT_NO_FOREACH QT_DISABLE_DEPRECATED_BEFORE=0x060400
        _GLIBCXX_ASSERTIONS) # Reading a Result that failed stops the program, and never gives a wrong value.
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Designated initializers leave members at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
            -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
    endif()
endfunction()

function(redial_sources result folder)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# A room is one folder, built as the library Redial::<folder>. USES names the rooms and libraries that its
# headers may include, PRIVATE those that only its sources may. A ui folder that is named like one of the
# core is built as Redial::<folder>ui.
function(redial_room folder)
    cmake_parse_arguments(PARSE_ARGN ROOM "" "" "USES;PRIVATE")
    redial_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    set(name ${folder})
    if(TARGET redial_${name})
        set(name ${folder}ui)
    endif()
    add_library(redial_${name} STATIC ${sources})
    add_library(Redial::${name} ALIAS redial_${name})
    set_target_properties(redial_${name} PROPERTIES EXPORT_NAME ${name})
    redial_strict(redial_${name})
    target_link_libraries(redial_${name} PUBLIC ${ROOM_USES} PRIVATE ${ROOM_PRIVATE})
endfunction()
