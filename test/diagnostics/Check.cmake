# SPDX-License-Identifier: MPL-2.0

# Compiles mistakes.cpp with COMPILER, INCLUDES and the macro MISTAKE. There must be one error, which opens with
# SENTENCE, in at most MOST_LINES lines unless that is 0. An empty SENTENCE expects no message at all.

list(TRANSFORM INCLUDES PREPEND -I)
set(ENV{LC_ALL} C)
execute_process(
    COMMAND "${COMPILER}" -std=c++20 -fsyntax-only ${INCLUDES} -D${MISTAKE} "${CMAKE_CURRENT_LIST_DIR}/mistakes.cpp"
    RESULT_VARIABLE status
    ERROR_VARIABLE output)

string(REGEX MATCHALL " error: " errors "${output}")
list(LENGTH errors errorCount)
string(REGEX MATCHALL "\n" lines "${output}")
list(LENGTH lines lineCount)
# clang quotes the condition first.
string(REGEX MATCH " error: static assertion failed( due to requirement '[^\n]*')?: (alpaka[^\n]*)" error "${output}")
string(FIND "${CMAKE_MATCH_2}" "${SENTENCE}" position)

if(SENTENCE STREQUAL "")
    if(NOT status EQUAL 0 OR lineCount GREATER 0)
        set(problem "The correct program does not compile cleanly")
    endif()
elseif(NOT errorCount EQUAL 1)
    set(problem "There are ${errorCount} errors, not one")
elseif(NOT position EQUAL 0)
    set(problem "The error does not open with \"${SENTENCE}\"")
elseif(MOST_LINES AND lineCount GREATER MOST_LINES)
    set(problem "There are ${lineCount} lines, more than ${MOST_LINES}")
endif()

message("${output}")
if(problem)
    message(FATAL_ERROR "${problem}.")
endif()
