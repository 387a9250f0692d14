# SPDX-License-Identifier: MPL-2.0

# alpaka::rtc: what compiling at run time needs. Paths are those of the consumer's configuration, so an installation
# may have moved before.

function(_alpaka_link_rtc target)
    get_property(headers TARGET alpaka::headers PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    _alpaka_boost_include_dir(boostHeaders)
    list(GET headers 0 headers)
    target_compile_definitions(${target} INTERFACE
        "ALPAKA_DETAIL_RTC_HEADERS=\"${headers}\"" "ALPAKA_DETAIL_RTC_BOOST_HEADERS=\"${boostHeaders}\"")
    target_link_libraries(${target} INTERFACE ${CMAKE_DL_LIBS})
endfunction()

# Gives a target that links alpaka::rtc the compiler library of its GPU back end, which is among the further arguments.
# Other targets do not depend on that library.
function(_alpaka_link_gpu_compilers target)
    get_property(isDone TARGET ${target} PROPERTY ALPAKA_HAS_GPU_COMPILER)
    if(isDone)
        return()
    elseif(cuda IN_LIST ARGN OR (hip IN_LIST ARGN AND CMAKE_HIP_PLATFORM STREQUAL "nvidia"))
        find_package(CUDAToolkit QUIET)
        find_library(alpaka_NVRTC_LIBRARY nvrtc HINTS "${CUDAToolkit_LIBRARY_DIR}")
        if(NOT alpaka_NVRTC_LIBRARY)
            message(FATAL_ERROR "Target \"${target}\" cannot be built. alpaka::rtc needs NVRTC: install cuda-nvrtc-dev.")
        endif()
        set(library "${alpaka_NVRTC_LIBRARY}")
        list(GET CUDAToolkit_INCLUDE_DIRS 0 headers)
        set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS "ALPAKA_DETAIL_RTC_CUDA_HEADERS=\"${headers}\"")
    elseif(hip IN_LIST ARGN)
        # Early releases have hipRTC in the runtime's library.
        cmake_path(GET alpaka_HIP_LIBRARY PARENT_PATH folder)
        find_library(alpaka_HIPRTC_LIBRARY NAMES hiprtc amdhip64 PATHS "${folder}" NO_DEFAULT_PATH REQUIRED)
        set(library "${alpaka_HIPRTC_LIBRARY}")
    else()
        return()
    endif()
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES "${library}")
    set_property(TARGET ${target} PROPERTY ALPAKA_HAS_GPU_COMPILER TRUE)
endfunction()
