include(GNUInstallDirs)

include(Library.cmake)
if(REDIAL_BUILD_PROGRAMS)
    include(Programs.cmake)
    include(Packages.cmake)
endif()
