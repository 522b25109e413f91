# Each window is a program of its own, so that it pays for loading just its own libraries.
add_executable(redial-bench-app windows/app.cpp)
target_link_libraries(redial-bench-app PRIVATE Redial::shell)
add_executable(redial-bench-bare windows/bare.cpp)
target_link_libraries(redial-bench-bare PRIVATE Qt6::Charts)
add_executable(redial-bench-loop loops/bare.cpp)
target_link_libraries(redial-bench-loop PRIVATE Qt6::Network)

add_executable(redial-bench-contention loops/contention.cpp)

redial_sources(sources .)
add_executable(redial-bench ${sources})
target_link_libraries(redial-bench PRIVATE Redial::driver Redial::history Redial::support)
add_dependencies(redial-bench redial redial-bench-app redial-bench-bare redial-bench-loop redial-bench-contention)

foreach(program redial-bench redial-bench-app redial-bench-bare redial-bench-loop redial-bench-contention)
    redial_strict(${program})
endforeach()
