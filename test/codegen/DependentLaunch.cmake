# SPDX-License-Identifier: MPL-2.0

# cmake -DCOMPILE=<nvcc and its options> -DNVDISASM=<program> -DARCHITECTURE=<sm_90> -P DependentLaunch.cmake
#
# Reads the machine code of DependentLaunch.cu, in which the wait for the predecessor is ACQBULK. It fails if
# - a program's kernel that has not allowed a dependent launch waits, or any other kernel does not;
# - memory is read above a wait;
# - a kernel of the library alone reads through a read-only path at all.

cmake_minimum_required(VERSION 3.25)

separate_arguments(compile UNIX_COMMAND "${COMPILE}")
set(cubin DependentLaunch-${ARCHITECTURE}.cubin)
execute_process(
    COMMAND ${compile} -arch=${ARCHITECTURE} -cubin "${CMAKE_CURRENT_LIST_DIR}/DependentLaunch.cu" -o ${cubin}
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${NVDISASM}" --print-code ${cubin} OUTPUT_FILE ${cubin}.txt COMMAND_ERROR_IS_FATAL ANY)

# Bank 3 holds the program's constants.
set(readOnly "LDG[.A-Z0-9_]*[.]CONSTANT|[ \t](TEX|TLD|TLD4|SULD)[. ]|c\\[0x3\\]")
set(anyRead "${readOnly}|[ \t](LDG|LD|LDGSTS|ATOMG|ATOM)[. ]")
file(STRINGS ${cubin}.txt lines REGEX "^[.]text[.]|ACQBULK|${anyRead}")

set(kinds "")

macro(finish_kernel)
    if(kind STREQUAL "MustBePlain" AND hasWaited)
        message(SEND_ERROR "${kernel} is compiled for a dependent launch, which it has not allowed")
    elseif(kind MATCHES "MustWait|library" AND NOT hasWaited)
        message(SEND_ERROR "${kernel} does not wait for its predecessor")
    endif()
endmacro()

foreach(line IN LISTS lines)
    if(line MATCHES "^[.]text[.](.*):")
        set(next "${CMAKE_MATCH_1}")
        finish_kernel()
        set(kernel "${next}")
        set(hasWaited FALSE)
        string(REGEX MATCH "MustBePlain|MustWait" kind "${kernel}")
        if(NOT kind)
            set(kind library)
        endif()
    elseif(line MATCHES "ACQBULK")
        set(hasWaited TRUE)
    elseif(NOT hasWaited AND NOT kind STREQUAL "MustBePlain")
        message(SEND_ERROR "${kernel} reads above its wait: ${line}")
    elseif(line MATCHES "${readOnly}")
        list(APPEND kinds ${kind}-reads-only)
        if(kind STREQUAL "library")
            message(SEND_ERROR "${kernel} reads through a read-only path: ${line}")
        endif()
    else()
        list(APPEND kinds ${kind}-reads)
    endif()
endforeach()
finish_kernel()

foreach(expected MustBePlain-reads-only MustWait-reads-only library-reads)
    if(NOT expected IN_LIST kinds)
        message(SEND_ERROR "the patterns above found no case of ${expected}; has the listing's format changed?")
    endif()
endforeach()
