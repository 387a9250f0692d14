# SPDX-License-Identifier: MPL-2.0

# cmake -DNAME=<test> "-DCOMPILE=<command>" "-DOPTIONS=<options>" "-DCHECKER=<its flags and object>"
#       "-DSCALAR=<regular expression>" -P MathCheck.cmake
#
# Compiles MathLoops.cpp. Fails unless each loop whose name SCALAR does not match is vectorised, and all are accurate.

cmake_minimum_required(VERSION 3.25)

separate_arguments(compile UNIX_COMMAND "${COMPILE}")
separate_arguments(options UNIX_COMMAND "${OPTIONS}")
separate_arguments(checker UNIX_COMMAND "${CHECKER}")
execute_process(
    COMMAND ${compile} ${options} -Wall -Wextra -Werror -S "${CMAKE_CURRENT_LIST_DIR}/MathLoops.cpp" -o ${NAME}.s
    COMMAND_ERROR_IS_FATAL ANY)

# Packed arithmetic, or a call of glibc's vector library.
file(STRINGS ${NAME}.s lines REGEX "^[a-zA-Z0-9]+(Float|Double):|(mul|sqrt|madd[0-9]+)p[sd]|call.*_ZGV")
set(scalar "")
set(count 0)
foreach(line IN LISTS lines)
    if(line MATCHES "^([a-zA-Z0-9]+):")
        set(function ${CMAKE_MATCH_1})
        list(APPEND scalar ${function})
        math(EXPR count "${count} + 1")
    else()
        list(REMOVE_ITEM scalar "${function}")
    endif()
endforeach()
list(FILTER scalar EXCLUDE REGEX "${SCALAR}")
if(count EQUAL 0 OR scalar)
    message(FATAL_ERROR "Of ${count} loops, these are not vectorised: ${scalar}")
endif()

file(STRINGS /proc/cpuinfo flags REGEX "^flags" LIMIT_COUNT 1)
if(OPTIONS MATCHES "x86-64-v3" AND NOT flags MATCHES " avx2")
    message("skipped: this processor does not report avx2")
    return()
endif()
set(mode "")
if(OPTIONS MATCHES "-ffast-math")
    set(mode fast-math)
endif()
execute_process(COMMAND ${compile} ${NAME}.s ${checker} -o ${NAME} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ./${NAME} ${mode} COMMAND_ERROR_IS_FATAL ANY)
