# SPDX-License-Identifier: MPL-2.0

include(Simd.cmake)

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
elseif(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    alpaka_add_skipped_test(ranges-vectorise "it reads x86-64 assembly of a build without sanitizers" cpu)
    return()
endif()

# With -S the "object" is assembly.
function(add_vectorisation_test name source level)
    add_library(${name} OBJECT ${source})
    target_link_libraries(${name} PRIVATE alpaka::serial alpaka::threads alpaka-warnings)
    target_compile_options(${name} PRIVATE ${level} -S -Wno-unused-command-line-argument)
    add_test(
        NAME ${name}
        COMMAND "${CMAKE_COMMAND}" "-DASSEMBLY=$<TARGET_OBJECTS:${name}>" -P "${CMAKE_CURRENT_SOURCE_DIR}/Check.cmake")
    set_tests_properties(${name} PROPERTIES LABELS cpu)
endfunction()

add_vectorisation_test(ranges-vectorise Vectorised.cpp -O3)
add_vectorisation_test(forEach-vectorises ForEach.cpp -O2)
