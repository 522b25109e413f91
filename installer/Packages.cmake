set(CPACK_PACKAGE_NAME redial)
set(CPACK_PACKAGE_VENDOR Redial)
set(CPACK_PACKAGE_CONTACT "${REDIAL_MAINTAINER}")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_COMPONENTS_ALL cli)
if(REDIAL_BUILD_GUI)
    list(APPEND CPACK_COMPONENTS_ALL app)
endif()
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Only the Debian packages have been built and run.
if(WIN32)
    set(CPACK_GENERATOR NSIS ZIP)
    set(CPACK_PACKAGE_INSTALL_DIRECTORY Redial)
    set(CPACK_PACKAGE_EXECUTABLES redial-gui Redial)
    set(CPACK_NSIS_MODIFY_PATH ON)
elseif(APPLE)
    set(CPACK_GENERATOR DragNDrop)
    set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
else()
    set(CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "API client that shows exactly what retries do")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Besides the libraries that they link, they need what Qt loads at run time. The plugins for TLS and X11 come
# with Qt's libraries.
set(CPACK_DEBIAN_CLI_PACKAGE_NAME redial-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "ca-certificates, shared-mime-info")
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line sends requests and runs .http files under a retry policy,
breaks an API on purpose to audit its clients, simulates retry storms, and
converts to and from other tools. It needs no display.")

set(CPACK_DEBIAN_APP_PACKAGE_NAME redial)
set(CPACK_DEBIAN_APP_PACKAGE_DEPENDS
    "redial-cli (= ${PROJECT_VERSION}), libqt6sql6-sqlite, qt6-qpa-plugins, hicolor-icon-theme, fonts-dejavu-core")
set(CPACK_DEBIAN_APP_PACKAGE_RECOMMENDS "fonts-inter, qt6-wayland, qt6-gtk-platformtheme | qt6-xdgdesktopportal-platformtheme")
set(CPACK_DEBIAN_APP_DESCRIPTION "The desktop app composes requests in plain .http files, and draws each attempt
and each wait on a timeline. It compares retry policies, and has a fault lab,
a simulator and lessons.")

include(CPack)
