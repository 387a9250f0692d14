# SPDX-License-Identifier: MPL-2.0

add_test(
    NAME layers
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Layers.cmake")
add_test(
    NAME layers-can-fail
    COMMAND "${CMAKE_COMMAND}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/planted"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/LayersCanFail.cmake")
set_tests_properties(layers layers-can-fail PROPERTIES LABELS structure)

include(Headers.cmake)
