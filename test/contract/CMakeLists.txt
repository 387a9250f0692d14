# SPDX-License-Identifier: MPL-2.0

# The library on a back end of the test's own. That borrows the fibers of alpaka::simt.

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
endif()

add_executable(contract offload.cpp)
target_link_libraries(contract PRIVATE alpaka::simt alpaka-warnings test-support)
add_test(NAME contract COMMAND contract)
set_tests_properties(contract PROPERTIES LABELS "cpu;contract" TIMEOUT 60)
