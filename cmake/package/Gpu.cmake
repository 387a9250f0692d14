# SPDX-License-Identifier: MPL-2.0

# The compilers and runtimes of the GPU back ends.

# CMake learnt nvcc's flag for C++20 in 3.25.2. In the cache, every directory sees it.
if(CMAKE_VERSION VERSION_LESS 3.25.2)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
endif()

function(_alpaka_cxx_is_hipcc result)
    string(REGEX MATCH "hipcc[^/]*$" name "${CMAKE_CXX_COMPILER}")
    set(${result} "${name}" PARENT_SCOPE)
endfunction()

# The CMake language in which a back end's kernels are compiled.
function(_alpaka_backend_language backend result)
    _alpaka_cxx_is_hipcc(cxxIsHipcc)
    if(backend STREQUAL "cuda" OR (backend STREQUAL "hip" AND CMAKE_HIP_PLATFORM STREQUAL "nvidia"))
        set(${result} CUDA PARENT_SCOPE)
    elseif(backend STREQUAL "hip" AND NOT cxxIsHipcc)
        set(${result} HIP PARENT_SCOPE)
    else()
        set(${result} CXX PARENT_SCOPE)
    endif()
endfunction()

# Prepares enable_language(<languageResult>), or says in `problem` why that would fail.
function(_alpaka_find_compiler backend languageResult problem)
    _alpaka_component_names(backends)
    _alpaka_backend_language(${backend} language)
    set(text "")

    if(NOT backend IN_LIST backends)
        list(JOIN backends ", " backends)
        set(text "alpaka has no back end \"${backend}\". Choose from ${backends}.")
    elseif(CMAKE_${language}_COMPILE_OBJECT)
        # Already enabled.
    elseif(language STREQUAL "CUDA" AND NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
        find_program(
            CMAKE_CUDA_COMPILER nvcc
            HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH
            PATHS /usr/local/cuda
            PATH_SUFFIXES bin)
        if(NOT CMAKE_CUDA_COMPILER)
            set(text "alpaka::${backend} needs nvcc: install the CUDA Toolkit or set CMAKE_CUDA_COMPILER.")
        endif()
    elseif(language STREQUAL "HIP")
        find_program(alpaka_HIPCC hipcc HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES bin)
        if(alpaka_HIPCC)
            _alpaka_adopt_hipcc_settings()
        elseif(NOT CMAKE_HIP_COMPILER AND NOT DEFINED ENV{HIPCXX})
            set(text "alpaka::hip needs hipcc: install ROCm or set ROCM_PATH.")
        endif()
    endif()

    set(${languageResult} ${language} PARENT_SCOPE)
    set(${problem} "${text}" PARENT_SCOPE)
endfunction()

# CMake drives clang itself and refuses the hipcc wrapper. Only the wrapper knows which clang and which device library
# belong to a distribution's ROCm, so read them off the command that it runs.
function(_alpaka_adopt_hipcc_settings)
    if(CMAKE_HIP_COMPILER OR DEFINED ENV{HIPCXX})
        return()
    endif()
    execute_process(
        COMMAND "${CMAKE_COMMAND}" -E env HIPCC_VERBOSE=1
            "${alpaka_HIPCC}" --offload-arch=gfx90a -x hip -c /dev/null "-###"
        OUTPUT_VARIABLE output
        ERROR_QUIET)
    if(NOT output MATCHES "hipcc-cmd: ([^\n]+)")
        return()
    endif()
    separate_arguments(command UNIX_COMMAND "${CMAKE_MATCH_1}")
    list(POP_FRONT command compiler)

    # Called through a link such as /usr/bin/clang++-15, clang takes the lld beside the link, which may be older.
    file(REAL_PATH "${compiler}" realCompiler)
    cmake_path(REPLACE_FILENAME realCompiler clang++)
    if(EXISTS "${realCompiler}")
        set(compiler "${realCompiler}")
    endif()

    list(FILTER command INCLUDE REGEX "^--(rocm-path|hip-path|hip-version|hip-device-lib-path)=")
    list(JOIN command " " flags)
    set(CMAKE_HIP_COMPILER "${compiler}" CACHE FILEPATH "HIP compiler" FORCE)
    set(CMAKE_HIP_FLAGS "${flags} $ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS}" CACHE STRING "HIP compiler flags" FORCE)

    # Debian keeps the hip-lang package in a multiarch folder, where CMake 3.25 does not look; and the package puts
    # /usr/include ahead of the C++ library's headers. Give CMake a ROCm root that forwards to it.
    set(package "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/hip-lang/hip-lang-config.cmake")
    if("--rocm-path=/usr" IN_LIST command AND EXISTS "${package}")
        set(root "${CMAKE_BINARY_DIR}/CMakeFiles/alpaka-rocm")
        configure_file(
            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hip-lang-config.cmake.in"
            "${root}/lib/cmake/hip-lang/hip-lang-config.cmake" @ONLY)
        set(CMAKE_HIP_COMPILER_ROCM_ROOT "${root}" CACHE PATH "Where CMake looks for hip-lang")
    endif()
endfunction()

# The runtime is linked here as well as by the language, for the sake of ALPAKA_HOST_ONLY sources.
function(_alpaka_link_cuda target missing)
    # With two toolkits installed, the search can otherwise pick the runtime of the other one.
    list(PREPEND CMAKE_LIBRARY_PATH ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
    find_package(CUDAToolkit QUIET)
    string(TOUPPER "${CMAKE_CUDA_RUNTIME_LIBRARY}" runtime)
    if(NOT CUDAToolkit_FOUND)
        set(${missing} "the CUDA Toolkit: install it or set CUDAToolkit_ROOT" PARENT_SCOPE)
    elseif(runtime STREQUAL "SHARED")
        target_link_libraries(${target} INTERFACE CUDA::cudart)
    else()
        target_link_libraries(${target} INTERFACE CUDA::cudart_static)
    endif()
endfunction()

# Only code for sm_90a has the fastest matrix instructions of an H100, and it runs wherever code for sm_90 does. Its PTX
# serves no later GPU, so a target that asks for PTX keeps that of plain sm_90.
function(_alpaka_prefer_sm_90a target)
    get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    if(architectures STREQUAL "native")
        set(architectures ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
    endif()
    if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.2
       AND architectures MATCHES "(^|;)90(-real)?(;|$)")
        list(TRANSFORM architectures REPLACE "^90$" "90-real;90-virtual")
        list(TRANSFORM architectures REPLACE "^90-real$" "90a-real")
        list(REMOVE_DUPLICATES architectures)
        set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES ${architectures})
    endif()
endfunction()

function(_alpaka_link_hip target missing)
    string(REGEX REPLACE "/bin/hipcc$" "" hipccRoot "${alpaka_HIPCC}")
    set(roots HINTS ENV HIP_PATH ENV ROCM_PATH ${hipccRoot} PATHS /opt/rocm)
    find_path(alpaka_HIP_INCLUDE_DIR hip/hip_runtime.h ${roots} PATH_SUFFIXES include)
    if(NOT alpaka_HIP_INCLUDE_DIR)
        set(${missing} "HIP's headers: install ROCm (libamdhip64-dev) or set ROCM_PATH" PARENT_SCOPE)
        return()
    endif()
    if(NOT alpaka_HIP_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
        target_include_directories(${target} INTERFACE "${alpaka_HIP_INCLUDE_DIR}")
    endif()

    if(CMAKE_HIP_PLATFORM STREQUAL "nvidia")
        set(missingOfCuda "")
        _alpaka_link_cuda(${target} missingOfCuda)
        set(${missing} "${missingOfCuda}" PARENT_SCOPE)
        target_compile_definitions(${target} INTERFACE __HIP_PLATFORM_NVIDIA__=1)
        target_compile_options(${target} INTERFACE
            "$<$<COMPILE_LANGUAGE:CXX,CUDA>:SHELL:-include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/HipOnCuda12.h\">")
        return()
    endif()

    find_library(alpaka_HIP_LIBRARY amdhip64 ${roots} PATH_SUFFIXES lib)
    if(NOT alpaka_HIP_LIBRARY)
        set(${missing} "HIP's runtime: install ROCm (libamdhip64-dev) or set ROCM_PATH" PARENT_SCOPE)
        return()
    endif()
    target_link_libraries(${target} INTERFACE "${alpaka_HIP_LIBRARY}")
    target_compile_definitions(${target} INTERFACE __HIP_PLATFORM_AMD__=1)

    _alpaka_backend_language(hip language)
    get_property(relocatable TARGET alpaka::headers PROPERTY ALPAKA_RELOCATABLE)
    set(flags "")
    if(relocatable STREQUAL "ON")
        list(APPEND flags -fgpu-rdc)
    endif()
    if(language STREQUAL "CXX")
        list(TRANSFORM CMAKE_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE architectures)
        list(APPEND flags ${architectures})
    endif()
    target_compile_options(${target} INTERFACE "$<$<COMPILE_LANGUAGE:${language}>:${flags}>")
    target_link_options(${target} INTERFACE "$<$<LINK_LANGUAGE:${language}>:${flags}>")
endfunction()
