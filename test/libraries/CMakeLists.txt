# SPDX-License-Identifier: MPL-2.0

# With whichever libraries are found. The types that none of them takes reach the tiles.

foreach(flavour IN LISTS alpaka_FLAVOURS)
    set(target libraries-${flavour})
    add_executable(${target} libraries.cpp)
    target_link_libraries(${target} PRIVATE alpaka-flavour-${flavour} alpaka::libraries test-support)
    add_test(NAME ${target} COMMAND ${target})
    set_tests_properties(${target} PROPERTIES LABELS "${flavour};libraries" TIMEOUT 600)
    if(NOT flavour STREQUAL "cpu")
        set_tests_properties(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: this suite needs a GPU")
        target_link_libraries(${target} PRIVATE require-device-${flavour})
    endif()
    if(flavour STREQUAL "cuda")
        add_sanitized_suite(${target})
        add_dependencies(suites-cuda ${target})
    endif()
endforeach()
