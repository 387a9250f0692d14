# SPDX-License-Identifier: MPL-2.0

# cmake -DCOMPILE=<nvcc and its options> -P WideAccesses.cmake
#
# Fails unless both kernels of Teams.cpp for aligned rows store four floats at a time. nvcc merges those stores only
# if it knows both that the rows are aligned and that the input lies apart.

separate_arguments(command UNIX_COMMAND "${COMPILE}")
execute_process(
    COMMAND ${command} -x cu -arch=sm_90 -ptx "${CMAKE_CURRENT_LIST_DIR}/Teams.cpp" -o teams.ptx
    COMMAND_ERROR_IS_FATAL ANY)
file(READ teams.ptx code)
string(REGEX MATCHALL "\\.entry|st\\.global\\.v4" marks "${code}")
string(JOIN " " marks ${marks})
string(REGEX MATCHALL "entry st" wide "${marks}")
list(LENGTH wide count)
if(NOT count EQUAL 2)
    message(FATAL_ERROR "${count} kernels have wide stores, not 2: ${marks}")
endif()
