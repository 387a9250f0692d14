# SPDX-License-Identifier: MPL-2.0

# The library's threads in a process whose main thread an OpenMP runtime has bound.

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
endif()
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT omp IN_LIST alpaka_CPU_BACKENDS)
    alpaka_add_skipped_test(affinity "it needs a native Linux build with OpenMP" cpu program)
    return()
endif()

add_executable(affinity affinity.cpp)
target_link_libraries(affinity PRIVATE alpaka::omp alpaka-warnings ${CMAKE_DL_LIBS})
add_test(NAME affinity COMMAND affinity)
set_tests_properties(affinity PROPERTIES LABELS "cpu;program" SKIP_RETURN_CODE 77 TIMEOUT 60)
