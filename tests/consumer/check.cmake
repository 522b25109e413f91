# Builds the library's example as a separate project, and runs it against the lab. WAY is `install` or `fetch`.
function(must)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(work "${BUILD}/consumer-${WAY}")
file(REMOVE_RECURSE "${work}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/CMakeLists.txt" DESTINATION "${work}/source")
# With a preset, which comes from a resource that a static library could lose.
file(READ "${SOURCE}/examples/library/main.cpp" example)
string(REPLACE "exponential attempts" "got attempts" example "${example}")
file(WRITE "${work}/source/main.cpp" "${example}")

if(WAY STREQUAL "install")
    # Moved after it is installed, so that nothing may depend on the prefix.
    must("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${work}/first")
    file(RENAME "${work}/first" "${work}/any prefix")
    set(program "${work}/any prefix/bin/redial")
    set(way "-DCMAKE_PREFIX_PATH=${work}/any prefix")
else()
    file(COPY "${SOURCE}/CMakeLists.txt" "${SOURCE}/cmake" "${SOURCE}/core" "${SOURCE}/resources" DESTINATION "${work}/git")
    set(git git -C "${work}/git" -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false)
    must(${git} init --quiet --initial-branch=main)
    must(${git} add .)
    must(${git} commit --quiet -m Sources)
    set(program "${BUILD}/bin/redial")
    set(way "-DREDIAL_GIT_URL=file://${work}/git")
endif()

must("${CMAKE_COMMAND}" -S "${work}/source" -B "${work}/build" -G Ninja -DCMAKE_UNITY_BUILD=ON
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "${way}")
must("${CMAKE_COMMAND}" --build "${work}/build")
execute_process(COMMAND "${program}" lab --script "503, 200" -- "${work}/build/consumer" "{{lab}}/"
    OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "#1 503.*#2 200")
    message(FATAL_ERROR "The example printed: ${output}")
endif()
file(REMOVE_RECURSE "${work}")
