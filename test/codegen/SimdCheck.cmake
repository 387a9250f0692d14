# SPDX-License-Identifier: MPL-2.0

# cmake -DISA=<avx2|avx512|neon|ptx> -DMODE=<instructions|results> "-DCOMPILE=<command>" [-DEMULATOR=<program>]
#       -P SimdCheck.cmake
#
# Checks the instructions that SimdInstructions.cpp compiles to, or runs SimdResults.cpp.

cmake_minimum_required(VERSION 3.25)

set(here "${CMAKE_CURRENT_LIST_DIR}")
separate_arguments(compile UNIX_COMMAND "${COMPILE}")

if(MODE STREQUAL "results")
    if(ISA MATCHES "^avx")
        set(flags "")
        if(EXISTS /proc/cpuinfo)
            file(STRINGS /proc/cpuinfo flags REGEX "^flags" LIMIT_COUNT 1)
        endif()
        string(REPLACE avx512 avx512bw needed "${ISA}")
        if(NOT flags MATCHES " ${needed}")
            message("skipped: this processor does not report ${ISA}")
            return()
        endif()
    endif()
    execute_process(COMMAND ${compile} -O1 "${here}/SimdResults.cpp" -o simd-${ISA} COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${EMULATOR} ./simd-${ISA} COMMAND_ERROR_IS_FATAL ANY)
    return()
endif()

execute_process(
    COMMAND ${compile} -O2 -DNDEBUG "${here}/SimdInstructions.cpp" -o simd-${ISA}.s COMMAND_ERROR_IS_FATAL ANY)

file(STRINGS simd-${ISA}.s lines)
foreach(line IN LISTS lines)
    if(line MATCHES "^([a-zA-Z]+):|\\.entry ([a-zA-Z]+)")
        set(function "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    endif()
    list(APPEND code_${function} "${line}")
endforeach()

set(checked 0)
file(STRINGS "${here}/SimdInstructions.cpp" lines REGEX "^(// [a-z0-9]+: |CASE )")
foreach(line IN LISTS lines)
    if(NOT line MATCHES "^CASE ([a-zA-Z]+)")
        string(REGEX MATCHALL "${ISA}: [^ ]+" patterns "${line}")
        continue()
    endif()
    set(function "${CMAKE_MATCH_1}")
    foreach(pattern IN LISTS patterns)
        string(REPLACE "${ISA}: " "" pattern "${pattern}")
        string(REPLACE "_" "[ \t]+" pattern "${pattern}")
        set(matching "${code_${function}}")
        list(FILTER matching INCLUDE REGEX "${pattern}")
        if(NOT matching)
            message(SEND_ERROR "${function} has no ${pattern}")
        endif()
        math(EXPR checked "${checked} + 1")
    endforeach()
endforeach()
if(checked EQUAL 0)
    message(FATAL_ERROR "nothing is expected of ${ISA}")
endif()
