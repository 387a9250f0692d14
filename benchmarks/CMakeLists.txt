# SPDX-License-Identifier: MPL-2.0

# add_benchmark(<name> <source> <back end>...) builds bench-<name>.
function(add_benchmark name source)
    list(TRANSFORM ARGN PREPEND alpaka::)
    add_executable(bench-${name} ${source})
    target_link_libraries(bench-${name} PRIVATE ${ARGN} alpaka-warnings)
    target_compile_options(bench-${name} PRIVATE -O3 $<$<COMPILE_LANGUAGE:CXX>:-march=native>)
endfunction()

# Its kernels are text, so the host's compiler is enough.
function(add_rtc_benchmark name backend)
    add_benchmark(${name} rtc.cpp ${backend} rtc)
    target_compile_definitions(bench-${name} PRIVATE ALPAKA_HOST_ONLY)
endfunction()

if(cuda IN_LIST alpaka_FLAVOURS)
    add_rtc_benchmark(rtc-cuda cuda)
    add_benchmark(apps-cuda apps/apps.cpp cuda)
    find_package(CUDAToolkit QUIET)
    if(TARGET CUDA::cublas)
        target_link_libraries(bench-apps-cuda PRIVATE CUDA::cublas)
        target_compile_definitions(bench-apps-cuda PRIVATE BENCH_WITH_CUBLAS)
    endif()
    if(TARGET CUDA::cusparse)
        add_benchmark(teams-cuda teams/teams.cpp cuda)
        target_link_libraries(bench-teams-cuda PRIVATE CUDA::cusparse)
    endif()
    add_benchmark(cuda cuda.cu cuda)
    add_benchmark(algorithms-cuda algorithms.cu cuda)
    add_benchmark(inputs-cuda inputs.cu cuda)
    add_benchmark(arrays-cuda arrays.cu cuda)
    add_benchmark(sort-cuda sort.cu cuda)
    add_benchmark(selection-cuda selection.cu cuda)
    if(alpaka_mpi_FOUND)
        add_benchmark(mpi-cuda mpi/mpi.cpp cuda mpi)
    endif()
endif()

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
endif()

add_benchmark(apps-cpu apps/apps.cpp omp threads)
add_benchmark(teams-cpu teams/teams.cpp omp threads)
target_sources(bench-teams-cpu PRIVATE teams/OpenMpRows.cpp)
set_property(SOURCE teams/OpenMpRows.cpp PROPERTY COMPILE_OPTIONS -ffast-math)
add_benchmark(cpu cpu.cpp omp threads)
add_benchmark(algorithms-cpu algorithms.cpp omp threads)
add_benchmark(arrays-cpu arrays.cpp omp)
add_benchmark(sort-cpu sort.cpp omp threads)
add_benchmark(selection-cpu selection.cpp serial threads)
add_benchmark(math math.cpp serial)
add_benchmark(simd simd.cpp serial)
add_benchmark(gpu-style gpuStyle.cpp threads simt)
add_library(opencl-text STATIC openClText.cpp) # alpaka-cc would compile it too, as a part of the program.
target_link_libraries(opencl-text PRIVATE alpaka::threads alpaka::rtc alpaka-warnings)
target_link_libraries(bench-gpu-style PRIVATE opencl-text)
if(alpaka_BUILD_CC)
    target_sources(bench-gpu-style PRIVATE plainCuda.cu)
    alpaka_use_cc(bench-gpu-style)
    # alpaka-cc compiles preprocessed text, in which clang warns of what macros have left.
    set_property(
        SOURCE gpuStyle.cpp PROPERTY COMPILE_OPTIONS
        $<$<CXX_COMPILER_ID:Clang>:-Wno-constant-logical-operand$<SEMICOLON>-Wno-unused-value>)
endif()
add_rtc_benchmark(rtc-cpu threads)
add_benchmark(textures textures.cpp serial)
if(alpaka_mpi_FOUND)
    add_benchmark(mpi-cpu mpi/mpi.cpp serial mpi)
endif()

# Otherwise no loop with a square root is vectorised, and the n-body twin would be slow.
target_compile_options(bench-apps-cpu PRIVATE -fno-math-errno)
# Without contraction all contenders round alike, and so take the same steps.
target_compile_options(bench-simd PRIVATE -ffp-contract=off)
# clang 19 warns about the inside of libstdc++ 12's std::stable_sort.
target_compile_options(bench-sort-cpu PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

alpaka_find_backend(tbb)
if(alpaka_tbb_FOUND)
    target_link_libraries(bench-algorithms-cpu PRIVATE alpaka::tbb)
    target_compile_definitions(bench-algorithms-cpu PRIVATE BENCH_WITH_TBB)
    target_link_libraries(bench-sort-cpu PRIVATE alpaka::tbb)
endif()

find_package(hwy CONFIG QUIET)
if(TARGET hwy::hwy_contrib)
    target_link_libraries(bench-sort-cpu PRIVATE hwy::hwy_contrib)
    target_compile_definitions(bench-sort-cpu PRIVATE BENCH_WITH_HIGHWAY)
endif()

find_package(OpenCL QUIET)
find_file(alpaka_OPENCL_HPP CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS})
if(OpenCL_FOUND AND alpaka_OPENCL_HPP)
    target_link_libraries(bench-gpu-style PRIVATE OpenCL::OpenCL)
    target_compile_definitions(bench-gpu-style PRIVATE BENCH_WITH_OPENCL)
endif()
