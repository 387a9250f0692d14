# SPDX-License-Identifier: MPL-2.0

# The tests of alpaka-cc, one function each. CMakeLists.txt passes the variables in capitals. WORK has a space and an
# accent in its name.

cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../package/Steps.cmake")

set(programs "${CMAKE_CURRENT_LIST_DIR}/programs")
set(project "${CMAKE_CURRENT_LIST_DIR}/project")

macro(require_program variable)
    find_program(${variable} NAMES ${ARGN})
    if(NOT ${variable})
        message("skipped: ${ARGV1} is not installed")
        return()
    endif()
endmacro()

# Builds `source` with CC and the further arguments, and compares what it prints with the file beside it.
function(expect_recorded_output source)
    file(STRINGS "${source}" options REGEX "^// Options: ")
    string(REPLACE "// Options: " "" options "${options}")
    separate_arguments(options UNIX_COMMAND "${options}")
    run("${CC}" -ccbin "${CXX}" ${options} ${ARGN} "${source}" -o "${WORK}/program")

    cmake_path(REPLACE_EXTENSION source .txt OUTPUT_VARIABLE record)
    file(READ "${record}" expected)
    execute_process(COMMAND "${WORK}/program" RESULT_VARIABLE status OUTPUT_VARIABLE printed)
    if(NOT status EQUAL 0 OR NOT printed STREQUAL expected OR printed MATCHES WRONG)
        message(FATAL_ERROR "${source} gave ${status} and printed\n${printed}\ninstead of\n${expected}")
    endif()
endfunction()

function(expect_refused text report)
    file(WRITE "${WORK}/refused.cu" "${text}")
    run("${CC}" -c "${WORK}/refused.cu" -o "${WORK}/refused.o" FAILS_WITH "${report}")
endfunction()

function(case_program)
    separate_arguments(options UNIX_COMMAND "${OPTIONS}")
    expect_recorded_output("${PROGRAM}" -Xcompiler -Wall,-Wextra,-Werror ${options})
endfunction()

function(case_nvcc)
    execute_process(COMMAND nvidia-smi --list-gpus OUTPUT_VARIABLE gpus)
    if(NOT gpus MATCHES "^GPU")
        message("skipped: it needs an NVIDIA GPU")
        return()
    endif()
    expect_recorded_output("${PROGRAM}" -arch=native)
endfunction()

function(case_hipcc)
    require_program(hipcc hipcc)
    run("${hipcc}" -std=c++17 --offload-arch=gfx90a -O1 -c "${PROGRAM}" -o /dev/null)
endfunction()

function(case_makefile)
    require_program(make make)
    file(COPY "${project}/" DESTINATION "${WORK}")
    run("${make}" -C "${WORK}" "NVCC=\"${CC}\"")
    run("${WORK}/app")
    expect_output("^3 6 9; 5 6 7; from C 42, a; b\n$")
    file(READ "${WORK}/scale.d" output)
    expect_output("^scale.o: scale.cu .* scale.cuh")
endfunction()

# The kernel's file cannot see that it reaches a barrier.
function(case_relocatable)
    file(WRITE "${WORK}/kernel.cu" [[
        extern __device__ int mirrored(int), offset;
        __managed__ int wrong;
        __global__ void k()
        { if(mirrored(threadIdx.x + blockIdx.x) != 63 - threadIdx.x + blockIdx.x + offset) wrong = 1; }
        int main() { k<<<99, 64>>>(); return cudaDeviceSynchronize() + wrong; }]])
    file(WRITE "${WORK}/function.cu" [[
        __device__ int offset = 5;
        __device__ int mirrored(int v)
        { __shared__ int s[64]; s[threadIdx.x] = v; __syncthreads(); return s[63 - threadIdx.x] + offset; }]])
    run("${CC}" -dc "${WORK}/function.cu" -o "${WORK}/function.o")
    run("${CC}" -dlink "${WORK}/function.o" -o "${WORK}/link.o")
    run("${CC}" -rdc=true "${WORK}/kernel.cu" "${WORK}/function.o" "${WORK}/link.o" -o "${WORK}/program" -run)
endfunction()

function(case_saved_files)
    string(ASCII 239 187 191 byteOrderMark)
    set(folder "${WORK}/mes données; \$(touch x)")
    file(WRITE "${folder}/en-tête.cuh"
        "${byteOrderMark}#define RUN(k) \\\r\n  k<<<1, \\\r\n 2, 8>>>()\r\n"
        "__global__ void größe() {\r\n extern\r\n __shared__ int s[];\r\n s[threadIdx.x] = 4; __syncthreads();\r\n"
        " printf(\"%d\", s[0] + s[1]); }")
    file(WRITE "${folder}/noyau é.CU"
        "${byteOrderMark}#include \"en-tête.cuh\"\r\nint main() { RUN(größe); return cudaDeviceSynchronize(); }")
    execute_process(
        COMMAND "${CC}" -run "${folder}/noyau é.CU" -o "${folder}/a b"
        OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    expect_output("^88$")
endfunction()

function(case_reported_place)
    file(WRITE "${WORK}/sanitizer-samples/a.cu" "int main()\n{ void* p; return cudaMalloc(&p, 8); }")
    run("${CC}" --check -run "${WORK}/sanitizer-samples/a.cu" -o "${WORK}/a" FAILS_WITH "allocated at [^:]*a.cu:2 ")
endfunction()

function(case_crash)
    file(WRITE "${WORK}/a.c" "#include <signal.h>\nint main(void) { return raise(SIGTERM); }")
    run("${CC}" -run "${WORK}/a.c" -o "${WORK}/a" FAILS_WITH "alpaka-cc: .*/a: Terminated")
endfunction()

function(case_error_lines)
    file(WRITE "${WORK}/kernel.cuh" "__global__ void k(int*)\n{\n    extern __shared__\n    Unknown s[];\n}\n")
    file(WRITE "${WORK}/wrong.cu"
        "#include \"kernel.cuh\"\nvoid f()\n{\n    k<<<1,\n        missing>>>(nullptr);\n    k<<<1, 1>>>(1.5);\n"
        "    k<<<1, 1>>(nullptr);\n}\n")
    run("${CC}" -c "${WORK}/wrong.cu" FAILS_WITH
        "kernel.cuh:4:[^/]*Unknown.*wrong.cu:5:[^/]*missing.*wrong.cu:6:[0-9]+: error.*wrong.cu:7:[0-9]+: error")
endfunction()

function(case_unsupported)
    expect_refused(
        "__global__ void k(int* p)\n{ asm volatile(\"mov.u32 %0, %%laneid;\" : \"=r\"(*p)); }
        __global__ void parent() { k<<<1, 1>>>(nullptr); }"
        "refused.cu:2:[^/]*inline PTX.*refused.cu:3:[^/]*dynamic parallelism")
    expect_refused(
        "#include <cublas_v2.h>\n#include <cuda_fp16.h>\ncudaGraph_t graph;\nint error = cuInit(0);
        cudaMipmappedArray_t levels;"
        "vendor library cuBLAS.*half precision.*refused.cu:3:.*not support graphs.*the driver API.*mipmaps")
    run("${CC}" "${WORK}/refused.cu" -lcufft FAILS_WITH "-lcufft: alpaka-cc does not support")
endfunction()

function(case_refusals)
    set(source "${WORK}/a.cu")
    file(WRITE "${source}" "int main() {}")
    run("${CC}" FAILS_WITH "there is no source file")
    run("${CC}" "${source}" -o FAILS_WITH "-o needs a value")
    run("${CC}" "${WORK}/absent.cu" FAILS_WITH "absent.cu")
    run("${CC}" "${source}" --no-such-option FAILS_WITH "--no-such-option")
    run("${CC}" "${source}" -ptx FAILS_WITH "asks for code for a GPU")
    run("${CC}" "${source}" -optix-ir FAILS_WITH "asks for code for a GPU")
    run("${CC}" -c "${source}" -odir "${WORK}" FAILS_WITH "-odir is not supported")
    run("${CC}" -c "${source}" -optf=options FAILS_WITH "-optf is not supported")
    run("${CC}" "${source}" -rdc=yes FAILS_WITH "-rdc is true or false, not yes")
    run("${CC}" "${source}" -x fortran FAILS_WITH "-x fortran names no language")
    run("${CC}" "${source}" -ccbin absent++ FAILS_WITH "cannot start absent")
    run("${CC}" -c "${source}" "${source}" -o x.o FAILS_WITH "there are 2 sources")
    run("${CC}" "${source}" -o "${WORK}/./a.cu" FAILS_WITH "would overwrite the input")
    file(READ "${source}" output)
    expect_output("^int main")
endfunction()

function(case_other_builds)
    expect_recorded_output("${programs}/groups.cu" -G)
    expect_recorded_output("${programs}/reduction.cu" -O1 -fsanitize=address)
endfunction()

function(case_clang)
    require_program(clang clang++-19 clang++)
    set(CXX "${clang}")
    expect_recorded_output("${programs}/launches.cu")
    expect_recorded_output("${programs}/scan.cu" --check)
endfunction()

function(case_clang_for_gpus)
    require_program(clang clang++-19 clang++)
    cmake_path(SET include NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../include")
    set(compile "${clang}" -std=c++20 -O2 -S -o - --cuda-device-only -I "${include}"
        -I "${include}/alpaka/dialect/include" -Wno-unknown-cuda-version)
    set(source "${CMAKE_CURRENT_LIST_DIR}/forGpus.cu")

    run(${compile} -x cuda --cuda-gpu-arch=sm_90 -nocudainc -nocudalib "${source}")
    foreach(wanted "\\.entry sum" "\\.maxntid 256" "\\.shared " "\\.const " %ctaid.x bar.sync shfl.sync atom. sqrt.rn)
        expect_output("${wanted}")
    endforeach()

    run(${compile} -x hip --offload-arch=gfx90a -nogpuinc -nogpulib "${source}")
    foreach(wanted "amdhsa_kernel sum" "max_flat_workgroup_size: 256" ds_write s_barrier ds_bpermute _atomic_ v_sqrt)
        expect_output("${wanted}")
    endforeach()
endfunction()

function(case_installed)
    run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${WORK}/prefix")
    file(RENAME "${WORK}/prefix" "${WORK}/moved")
    run("${CMAKE_COMMAND}" -S "${project}" -B "${WORK}/build" -G "${GENERATOR}" "-Dalpaka_ROOT=${WORK}/moved"
        "-DCMAKE_CXX_COMPILER=${CXX}")
    build(build)
    expect_output("moved/bin/alpaka-cc")
    run("${WORK}/build/app")
    expect_output("^3 6 9; 5 6 7; from C 42, a; b\n$")
endfunction()

file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")
cmake_language(CALL case_${CASE})
