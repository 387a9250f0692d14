# SPDX-License-Identifier: MPL-2.0

# alpaka_use_cc(<target> [CHECK])
#
# Compiles and links the target through alpaka-cc, so that its CUDA and HIP sources run on the CPU. Call it once the
# target has its sources. CHECK is the tool's --check.
function(alpaka_use_cc target)
    cmake_parse_arguments(PARSE_ARGV 1 arg CHECK "" "")
    get_property(tool GLOBAL PROPERTY ALPAKA_CC)
    get_property(lacking GLOBAL PROPERTY ALPAKA_CC_LACKS)
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "alpaka_use_cc: cannot use \"${arg_UNPARSED_ARGUMENTS}\"; the only option is CHECK.")
    elseif(TARGET alpaka-cc)
        add_dependencies(${target} alpaka-cc)
        set_property(
            TARGET ${target} APPEND
            PROPERTY LINK_DEPENDS $<TARGET_FILE:alpaka-cc-runtime> $<TARGET_FILE:alpaka-cc-runtime-checked>)
    elseif(lacking)
        message(FATAL_ERROR "alpaka_use_cc: alpaka-cc needs ${lacking}.")
    elseif(NOT EXISTS "${tool}")
        message(FATAL_ERROR "alpaka_use_cc: this alpaka has no alpaka-cc. Build it before you install it.")
    endif()

    # A launcher is followed by the compiler and its arguments.
    set(launcher "${tool}" -ccbin)
    if(arg_CHECK)
        list(INSERT launcher 1 --check)
    endif()
    set_target_properties(
        ${target} PROPERTIES
        CXX_COMPILER_LAUNCHER "${launcher}" CXX_LINKER_LAUNCHER "${launcher}" CXX_SCAN_FOR_MODULES OFF)

    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.(cu|hip|CU|HIP)$")
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    list(TRANSFORM sources PREPEND "${folder}/" REGEX "^[^/]")
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE CXX OBJECT_DEPENDS "${tool}")
endfunction()
