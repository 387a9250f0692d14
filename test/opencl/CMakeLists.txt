# SPDX-License-Identifier: MPL-2.0

# The kernels are text, so the host's compiler builds every flavour.

find_package(OpenCL QUIET)

foreach(flavour IN LISTS alpaka_FLAVOURS)
    set(target opencl-${flavour})
    string(REPLACE cpu serial backend ${flavour})
    add_executable(${target} opencl.cpp)
    target_link_libraries(${target} PRIVATE alpaka::${backend} alpaka::rtc alpaka-warnings test-support)
    target_compile_definitions(${target} PRIVATE "ALPAKA_TEST_ROOT=\"${PROJECT_SOURCE_DIR}\"")
    if(NOT flavour STREQUAL "cpu")
        target_compile_definitions(${target} PRIVATE ALPAKA_HOST_ONLY)
    endif()
    add_test(NAME ${target} COMMAND ${target} "~[pocl]")
    set_tests_properties(${target} PROPERTIES LABELS "${flavour};opencl" TIMEOUT 600)

    if(flavour STREQUAL "hip")
        alpaka_add_skipped_test(${target}-pocl "PoCL's LLVM and hipRTC's abort in one process" ${flavour} opencl)
        continue()
    elseif(NOT OpenCL_FOUND)
        alpaka_add_skipped_test(${target}-pocl "OpenCL was not found; install ocl-icd-opencl-dev" ${flavour} opencl)
        continue()
    endif()
    target_link_libraries(${target} PRIVATE OpenCL::OpenCL)
    target_compile_definitions(${target} PRIVATE ALPAKA_TEST_POCL)
    add_test(NAME ${target}-pocl COMMAND ${target} "[pocl]")
    set(caches "ALPAKA_RTC_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/ours" "POCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/pocl")
    set_tests_properties(
        ${target}-pocl PROPERTIES
        LABELS "${flavour};opencl;pocl" TIMEOUT 600 ENVIRONMENT "${caches}"
        SKIP_REGULAR_EXPRESSION "this needs a device")
endforeach()
