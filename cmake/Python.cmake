# SPDX-License-Identifier: MPL-2.0

# What the project's own tests and examples need for <alpaka/dlpack.hpp> and <alpaka/python.hpp>. It defines the
# targets alpaka-dlpack and Python3::Module where it finds them.

if(NOT CMAKE_CROSSCOMPILING)
    set(Python3_FIND_UNVERSIONED_NAMES FIRST) # the one that `python3` starts, and so its packages
    find_package(Python3 3.10 QUIET COMPONENTS Interpreter Development.Module)
endif()

# The folder of an installed Python package, found without importing it; empty if there is none.
function(alpaka_find_python_package package result)
    set(folder "")
    if(Python3_Interpreter_FOUND)
        execute_process(
            COMMAND "${Python3_EXECUTABLE}" -c
                "import importlib.util, sys; print(*importlib.util.find_spec(sys.argv[1]).submodule_search_locations)"
                "${package}"
            OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    endif()
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

find_path(alpaka_DLPACK_INCLUDE_DIR dlpack/dlpack.h HINTS ${dlpack_ROOT} ENV dlpack_ROOT PATH_SUFFIXES include)
if(NOT alpaka_DLPACK_INCLUDE_DIR)
    alpaka_find_python_package(torch torchFolder)
    find_path(alpaka_DLPACK_INCLUDE_DIR ATen/dlpack.h HINTS "${torchFolder}/include" NO_DEFAULT_PATH)
endif()

if(alpaka_DLPACK_INCLUDE_DIR)
    add_library(alpaka-dlpack INTERFACE)
    if(NOT alpaka_DLPACK_INCLUDE_DIR STREQUAL "/usr/include") # naming it would hide the C++ library's wrappers
        target_include_directories(alpaka-dlpack SYSTEM INTERFACE "${alpaka_DLPACK_INCLUDE_DIR}")
    endif()
endif()
