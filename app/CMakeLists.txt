redial_sources(cli_sources cli)
add_executable(redial ${cli_sources})
redial_strict(redial)
target_link_libraries(redial PRIVATE Redial::client Redial::json)
