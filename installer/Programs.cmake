set(data "${CMAKE_INSTALL_DATADIR}")
set(generated "${CMAKE_CURRENT_BINARY_DIR}")

# Compressed, and with no date in it, so that a build can be repeated.
function(redial_install_gzipped source name destination component)
    add_custom_command(OUTPUT "${generated}/${component}-${name}" DEPENDS "${source}" VERBATIM
        COMMAND gzip -9nc "${source}" > "${generated}/${component}-${name}")
    add_custom_target(redial-${component}-${name} ALL DEPENDS "${generated}/${component}-${name}")
    install(FILES "${generated}/${component}-${name}" RENAME ${name} DESTINATION "${destination}" COMPONENT ${component})
endfunction()

function(redial_install_notices package component)
    configure_file(linux/changelog.in ${package}.changelog @ONLY)
    redial_install_gzipped("${generated}/${package}.changelog" changelog.gz "${data}/doc/${package}" ${component})
    install(FILES linux/copyright DESTINATION "${data}/doc/${package}" COMPONENT ${component})
endfunction()

set(REDIAL_MAINTAINER "Redial maintainers <maintainers@example.org>" CACHE STRING "Who answers for the packages")
string(TIMESTAMP REDIAL_DATE "%a, %d %b %Y %H:%M:%S +0000" UTC)

install(TARGETS redial COMPONENT cli)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples/workspace/" DESTINATION "${data}/redial/examples" COMPONENT cli)
if(REDIAL_BUILD_GUI)
    set_target_properties(redial-gui PROPERTIES MACOSX_BUNDLE ON)
    install(TARGETS redial-gui BUNDLE DESTINATION . COMPONENT app RUNTIME COMPONENT app)
endif()

if(WIN32 OR APPLE)
    # These systems have no Qt of their own.
    if(REDIAL_BUILD_GUI)
        qt_generate_deploy_app_script(TARGET redial-gui FILENAME_VARIABLE deploy NO_UNSUPPORTED_PLATFORM_ERROR)
        install(SCRIPT "${deploy}" COMPONENT app)
    endif()
    return()
endif()

add_custom_command(OUTPUT redial.1 DEPENDS redial ManPage.cmake linux/redial.1.in VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:redial>" "-DVERSION=${PROJECT_VERSION}" -DOUTPUT=redial.1
        -P "${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake")
redial_install_gzipped("${generated}/redial.1" redial.1.gz "${CMAKE_INSTALL_MANDIR}/man1" cli)
install(FILES linux/completion.bash RENAME redial DESTINATION "${data}/bash-completion/completions" COMPONENT cli)
install(FILES linux/completion.zsh RENAME _redial DESTINATION "${data}/zsh/vendor-completions" COMPONENT cli)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" DESTINATION "${data}/doc/redial-cli/manual" COMPONENT cli)
redial_install_notices(redial-cli cli)

if(REDIAL_BUILD_GUI)
    redial_install_gzipped("${CMAKE_CURRENT_SOURCE_DIR}/linux/redial-gui.1" redial-gui.1.gz "${CMAKE_INSTALL_MANDIR}/man1" app)
    install(FILES linux/redial.desktop DESTINATION "${data}/applications" COMPONENT app)
    install(FILES linux/app.redial.Redial.metainfo.xml DESTINATION "${data}/metainfo" COMPONENT app)
    install(FILES linux/mime.xml RENAME redial.xml DESTINATION "${data}/mime/packages" COMPONENT app)
    install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/redial.svg" DESTINATION "${data}/icons/hicolor/scalable/apps"
        COMPONENT app)
    redial_install_notices(redial app)
endif()
