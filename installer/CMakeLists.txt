include(GNUInstallDirs)

install(TARGETS redial)
if(REDIAL_BUILD_GUI)
    install(TARGETS redial-gui)
    install(FILES redial.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
    install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/redial.svg"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()
