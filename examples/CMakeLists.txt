add_executable(redial-example library/main.cpp)
redial_strict(redial-example)
target_link_libraries(redial-example PRIVATE Redial::client)
