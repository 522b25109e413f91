include("${CMAKE_CURRENT_LIST_DIR}/LibraryDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RedialTargets.cmake")
