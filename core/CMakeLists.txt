redial_room(base USES Qt6::Core)
target_compile_definitions(redial_base PUBLIC REDIAL_VERSION="${PROJECT_VERSION}")

redial_room(peers USES Redial::base Qt6::Network)
redial_room(http USES Redial::base PRIVATE Redial::peers)
redial_room(retry USES Redial::http)
qt_add_resources(redial_retry presets PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
    FILES "${PROJECT_SOURCE_DIR}/resources/presets.json" OUTPUT_TARGETS presets)
redial_room(json USES Redial::base PRIVATE $<BUILD_INTERFACE:PkgConfig::RapidJSON>)
redial_room(checks USES Redial::http PRIVATE Redial::json)
redial_room(net USES Redial::http Qt6::Network PRIVATE Redial::peers ZLIB::ZLIB PkgConfig::BrotliDecoder PkgConfig::Zstd)
redial_room(auth USES Redial::http Qt6::Network)
redial_room(run USES Redial::retry Redial::checks Redial::auth PRIVATE Redial::json)
redial_room(client USES Redial::run PRIVATE Redial::net)

# The rooms so far are the retry library.
get_directory_property(library BUILDSYSTEM_TARGETS)
list(FILTER library INCLUDE REGEX "^redial_[a-z]+$")
set(REDIAL_LIBRARY_ROOMS ${library} PARENT_SCOPE)
set(REDIAL_LIBRARY_RESOURCES ${presets} PARENT_SCOPE)
if(NOT REDIAL_BUILD_PROGRAMS)
    return()
endif()

redial_room(history USES Redial::run Qt6::Sql)
redial_room(lab USES Redial::retry Redial::net PRIVATE Boost::headers ZLIB::ZLIB)
redial_room(audit USES Redial::lab PRIVATE Redial::run Redial::json)

redial_room(compare USES Redial::retry PRIVATE Redial::client Redial::lab)
redial_room(simulation USES Redial::compare Redial::lab PRIVATE Redial::json)
redial_room(lessons USES Redial::simulation)
file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/lessons/*.lesson")
qt_add_resources(redial_lessons lessons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${lessons})

redial_room(httpfile USES Redial::http)

redial_room(workspace USES Redial::httpfile PRIVATE Redial::json)

redial_room(execution USES Redial::workspace Redial::client PRIVATE Redial::lab Redial::json)

redial_room(reports USES Redial::execution PRIVATE Redial::json)

redial_room(importers USES Redial::workspace Redial::audit Redial::json PRIVATE Redial::execution PkgConfig::Yaml)
redial_room(exporters USES Redial::execution PRIVATE Redial::json)
file(GLOB templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/code/*.template")
qt_add_resources(redial_exporters code PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${templates})
