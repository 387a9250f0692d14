# SPDX-License-Identifier: MPL-2.0

# cmake -DPROGRAM=<mistakes> -DKERNEL=<name> -DREPORT=<regular expression> -DSOURCE=<file> [-DSTATUS=<exit status>]
#       -P Check.cmake
#
# Fails unless the kernel fails with a matching report, which also names each line of SOURCE that is marked for it.

cmake_minimum_required(VERSION 3.25)

set(ENV{ALPAKA_CHECK_PATIENCE_MS} 100)
set(ENV{TSAN_OPTIONS} halt_on_error=1)
execute_process(COMMAND "${PROGRAM}" ${KERNEL} RESULT_VARIABLE status OUTPUT_VARIABLE report ERROR_VARIABLE report)
if(status EQUAL 0 OR NOT report MATCHES "${REPORT}")
    message(FATAL_ERROR "Expected a failure that matches \"${REPORT}\", but got status ${status} and:\n${report}")
elseif(DEFINED STATUS AND NOT status EQUAL STATUS)
    message(FATAL_ERROR "Expected status ${STATUS}, but got ${status} and:\n${report}")
endif()

file(READ "${SOURCE}" source)
cmake_path(GET SOURCE FILENAME name)
string(REGEX REPLACE "[][;\\]" "" source "${source}")
string(REPLACE "\n" " ;" lines "${source}")
set(number 0)
foreach(line IN LISTS lines)
    math(EXPR number "${number} + 1")
    if(line MATCHES "@${KERNEL} " AND NOT report MATCHES "${name}:${number}[^0-9]")
        message(FATAL_ERROR "The report does not name line ${number}:\n${report}")
    endif()
endforeach()
