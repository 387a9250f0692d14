# SPDX-License-Identifier: MPL-2.0

include(Simd.cmake)

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
elseif(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    alpaka_add_skipped_test(ranges-vectorise "it reads x86-64 assembly of a build without sanitizers" cpu)
    return()
endif()

# With -S the "object" is assembly.
add_library(vectorised OBJECT Vectorised.cpp)
target_link_libraries(vectorised PRIVATE alpaka::serial alpaka::threads alpaka-warnings)
target_compile_options(vectorised PRIVATE -O3 -S -Wno-unused-command-line-argument)
add_test(
    NAME ranges-vectorise
    COMMAND "${CMAKE_COMMAND}" "-DASSEMBLY=$<TARGET_OBJECTS:vectorised>" -P "${CMAKE_CURRENT_SOURCE_DIR}/Check.cmake")
set_tests_properties(ranges-vectorise PROPERTIES LABELS cpu)
