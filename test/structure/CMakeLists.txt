# SPDX-License-Identifier: MPL-2.0

add_test(
    NAME layers
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Layers.cmake")
add_test(
    NAME layers-can-fail
    COMMAND "${CMAKE_COMMAND}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/planted"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/LayersCanFail.cmake")
set_tests_properties(layers layers-can-fail PROPERTIES LABELS structure)

# The target check-headers compiles each header first and alone. A header gets a back end only if it cannot do without
# one.
function(needs_of header result)
    set(needs headers)
    if(header MATCHES "(vendor/Cuda|standalone/GpuCuda)")
        set(needs cuda)
    elseif(header MATCHES "(vendor/Hip|standalone/GpuHip)")
        set(needs hip)
    elseif(header MATCHES "(backend|standalone)/.*Tbb")
        set(needs tbb)
    elseif(header MATCHES "(backend|standalone)/.*(Omp|OpenMp)")
        set(needs omp)
    elseif(header MATCHES "^alpaka/mpi")
        set(needs mpi)
    endif()
    set(${result} ${needs} PARENT_SCOPE)
endfunction()

# A header that another includes before anything else is compiled first and alone with that one.
set(leading "")
file(GLOB_RECURSE headers RELATIVE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/include/*.hpp")
foreach(header IN LISTS headers)
    needs_of(${header} needs)
    file(STRINGS "${PROJECT_SOURCE_DIR}/include/${header}" directives REGEX "^#" LIMIT_COUNT 2)
    if(needs STREQUAL "headers" AND NOT header MATCHES "dlpack|python"
       AND directives MATCHES "^#pragma once;#include <(alpaka/.*)>$")
        list(APPEND leading ${CMAKE_MATCH_1})
    endif()
endforeach()

add_custom_target(check-headers)
foreach(root include compat)
    set(root "${PROJECT_SOURCE_DIR}/${root}")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/*.hpp")
    foreach(header IN LISTS headers)
        needs_of(${header} needs)
        if(needs STREQUAL "headers" AND header IN_LIST leading)
            continue()
        elseif(NOT needs STREQUAL "headers" AND NOT alpaka_${needs}_FOUND)
            add_custom_command(
                TARGET check-headers POST_BUILD
                COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${header} needs the ${needs} back end")
            continue()
        elseif((header MATCHES "/(dlpack|python)[./]" AND NOT TARGET alpaka-dlpack)
               OR (header MATCHES "/python[./]" AND NOT TARGET Python3::Module))
            add_custom_command(
                TARGET check-headers POST_BUILD
                COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${header} needs the headers of DLPack or Python")
            continue()
        endif()

        set(target check-headers-${needs})
        if(NOT TARGET ${target})
            add_library(${target} OBJECT EXCLUDE_FROM_ALL)
            target_link_libraries(${target} PRIVATE alpaka::${needs} alpaka-warnings)
            target_link_libraries(
                ${target} PRIVATE $<TARGET_NAME_IF_EXISTS:alpaka-dlpack> $<TARGET_NAME_IF_EXISTS:Python3::Module>)
            add_dependencies(check-headers ${target})
        endif()
        file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
        target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp")
    endforeach()
endforeach()
