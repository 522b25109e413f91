# The retry library, for find_package(Redial). No package holds it: it is static, and tied to its compiler.
include(CMakePackageConfigHelpers)

set(headers "${CMAKE_INSTALL_INCLUDEDIR}/redial")
set(config "${CMAKE_INSTALL_LIBDIR}/cmake/Redial")

install(TARGETS ${REDIAL_LIBRARY_ROOMS} ${REDIAL_LIBRARY_RESOURCES} EXPORT RedialTargets
    ARCHIVE COMPONENT library
    OBJECTS DESTINATION "${CMAKE_INSTALL_LIBDIR}/redial" COMPONENT library
    INCLUDES DESTINATION "${headers}")
foreach(room IN LISTS REDIAL_LIBRARY_ROOMS)
    get_target_property(folder ${room} EXPORT_NAME)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/core/${folder}" DESTINATION "${headers}/core" COMPONENT library
        FILES_MATCHING PATTERN "*.h")
endforeach()

install(EXPORT RedialTargets NAMESPACE Redial:: DESTINATION "${config}" COMPONENT library)
write_basic_package_version_file(RedialConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES RedialConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/RedialConfigVersion.cmake"
    "${PROJECT_SOURCE_DIR}/cmake/LibraryDependencies.cmake" DESTINATION "${config}" COMPONENT library)
