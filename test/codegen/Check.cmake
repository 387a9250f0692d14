# SPDX-License-Identifier: MPL-2.0

# Fails unless each function named mustVectorise in the file ASSEMBLY, each thread loop of ClassicKernel and each loop
# of forEach or a team holds a packed multiplication.

file(STRINGS "${ASSEMBLY}" lines REGEX "^_Z[A-Za-z0-9_]*:|mulps")
set(scalar "")
set(count 0)
foreach(line IN LISTS lines)
    if(line MATCHES "^(_Z[A-Za-z0-9_]*):")
        set(function "${CMAKE_MATCH_1}")
        if(function MATCHES "^_Z([0-9]+mustVectorise|N6alpaka6detail8(visitRun|runTeams))|flattened.*ClassicKernel")
            list(APPEND scalar "${function}")
            math(EXPR count "${count} + 1")
        endif()
    else()
        list(REMOVE_ITEM scalar "${function}")
    endif()
endforeach()

if(count EQUAL 0 OR scalar)
    message(FATAL_ERROR "Of ${count} functions, these are not vectorised: ${scalar}")
endif()
