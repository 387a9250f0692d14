# SPDX-License-Identifier: MPL-2.0

# cmake -DSTATUS=<number> -DOUTPUT=<regular expression> -P Leaving.cmake -- <command>...
#
# The job must end by itself, with that status and output.

cmake_minimum_required(VERSION 3.25)

set(command "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 6 ${last})
    list(APPEND command "${CMAKE_ARGV${index}}")
endforeach()

execute_process(COMMAND ${command} TIMEOUT 60 RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT status STREQUAL STATUS OR NOT output MATCHES "${OUTPUT}")
    message(FATAL_ERROR "expected ${STATUS} and \"${OUTPUT}\", but got ${status} and:\n${output}")
endif()
