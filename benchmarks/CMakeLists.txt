# SPDX-License-Identifier: MPL-2.0

if(cpu IN_LIST alpaka_FLAVOURS)
    add_executable(bench-cpu cpu.cpp)
    target_link_libraries(bench-cpu PRIVATE alpaka::omp alpaka::threads alpaka-warnings)
    target_compile_options(bench-cpu PRIVATE -O3 -march=native)

    add_executable(bench-algorithms-cpu algorithms.cpp)
    target_link_libraries(bench-algorithms-cpu PRIVATE alpaka::omp alpaka::threads alpaka-warnings)
    target_compile_options(bench-algorithms-cpu PRIVATE -O3 -march=native)
    alpaka_find_backend(tbb)
    if(alpaka_tbb_FOUND)
        target_link_libraries(bench-algorithms-cpu PRIVATE alpaka::tbb)
        target_compile_definitions(bench-algorithms-cpu PRIVATE BENCH_WITH_TBB)
    endif()

    # Without contraction all contenders round alike, and so take the same steps.
    add_executable(bench-simd simd.cpp)
    target_link_libraries(bench-simd PRIVATE alpaka::serial alpaka-warnings)
    target_compile_options(bench-simd PRIVATE -O3 -march=native -ffp-contract=off)

    add_executable(bench-sort-cpu sort.cpp)
    target_link_libraries(bench-sort-cpu PRIVATE alpaka::omp alpaka::threads alpaka-warnings)
    # clang 19 warns about the inside of libstdc++ 12's std::stable_sort.
    target_compile_options(bench-sort-cpu PRIVATE -O3 -march=native $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    if(alpaka_tbb_FOUND)
        target_link_libraries(bench-sort-cpu PRIVATE alpaka::tbb)
    endif()
endif()

if(cuda IN_LIST alpaka_FLAVOURS)
    add_executable(bench-cuda cuda.cu)
    target_link_libraries(bench-cuda PRIVATE alpaka::cuda alpaka-warnings)
    target_compile_options(bench-cuda PRIVATE -O3)

    add_executable(bench-algorithms-cuda algorithms.cu)
    target_link_libraries(bench-algorithms-cuda PRIVATE alpaka::cuda alpaka-warnings)
    target_compile_options(bench-algorithms-cuda PRIVATE -O3)

    add_executable(bench-sort-cuda sort.cu)
    target_link_libraries(bench-sort-cuda PRIVATE alpaka::cuda alpaka-warnings)
    target_compile_options(bench-sort-cuda PRIVATE -O3)
endif()

if(cpu IN_LIST alpaka_FLAVOURS)
    add_executable(bench-gpu-style gpuStyle.cpp)
    target_link_libraries(bench-gpu-style PRIVATE alpaka::threads alpaka::simt alpaka-warnings)
    target_compile_options(bench-gpu-style PRIVATE -O3 -march=native)
    find_package(OpenCL QUIET)
    find_file(alpaka_OPENCL_HPP CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS})
    if(OpenCL_FOUND AND alpaka_OPENCL_HPP)
        target_link_libraries(bench-gpu-style PRIVATE OpenCL::OpenCL)
        target_compile_definitions(bench-gpu-style PRIVATE BENCH_WITH_POCL)
    endif()
endif()
