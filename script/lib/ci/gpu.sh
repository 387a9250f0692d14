# SPDX-License-Identifier: MPL-2.0
# shellcheck shell=bash

# Sourced by .ci/run: the stages that compile for GPUs, with none present.

# shellcheck source=script/lib/ci/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

# Nothing can run a kernel here, so a source goes only as far through its compiler as can still find a fault.
# These programs are compiled and linked. Between them they include every header of a GPU back end.
linked=(algorithms edgeDetection lifecycle linking rtc)
# These sources get their machine code, which checks inline assembly, math libraries and the limits of shared memory.
assembled='/(kernel|math|simd|sort)-(cuda|hip)\.dir/|/(textures|native\.gpu)\.cpp'
# The others go through the front end of the device pass. CUDA and HIP share the library's host code, so one of the two
# is enough for the tests of that. What stands for users' programs is for nvcc, which refuses more.
parsed_by_hip_only='/(host|globals)-cuda\.dir/|/(gpuMemory|lifetime|sharing)\.cpp'
parsed_by_cuda_only=' -o example/|/(compat|globals-rdc)-hip\.dir/|/executor\.cpp'

# configure_gpu FLAVOUR [CMAKE_ARGUMENT...]
configure_gpu() {
    configure_tests "$1" -Dalpaka_FLAVOURS="$1" -Dalpaka_BUILD_EXAMPLES=ON -Dalpaka_GPU_OPTIMISATION= "${@:2}"
}

# gpu_commands FLAVOUR TARGET...
# Prints the commands that compile the GPU sources of the targets, one on a line.
gpu_commands() {
    ninja -C "$ci_root/$1" -t commands "${@:2}" | grep -E ' -c .*\.(cu|hip)"?( -o .*)?$'
}

# compile_with FLAVOUR FLAGS
# Runs each command of the input with FLAGS in the place of -c, and keeps no output.
compile_with() {
    sed -E "s| -MD -MT [^ ]+ -MF [^ ]+||; s| -o [^ ]+| -o /dev/null|; s| -c | $2 |" \
        | (cd -- "$ci_root/$1" && xargs --delimiter='\n' --max-args=1 --max-procs="$CMAKE_BUILD_PARALLEL_LEVEL" sh -c)
}

# check_gpu_flavour FLAVOUR ASSEMBLING_FLAGS PARSING_FLAGS UNPARSED TESTS
# Without a GPU, the tests that need one report that they were skipped.
check_gpu_flavour() {
    local flavour=$1 targets=("${linked[@]/%/-$1}" "interop-types-$1") others
    cmake --build "$ci_root/$flavour" --target "${targets[@]}"
    others=$(gpu_commands "$flavour" all check-headers | grep -vxFf <(gpu_commands "$flavour" "${targets[@]}"))
    grep -E "$assembled" <<<"$others" | compile_with "$flavour" "$2"
    grep -vE "$assembled|$4" <<<"$others" | compile_with "$flavour" "$3"

    local IFS='|'
    run_tests "$ci_root/$flavour" -L "$flavour" -R "^(${linked[*]}|$5)(-|$)"
}

stage_cuda() {
    configure_gpu cuda -DCMAKE_CUDA_ARCHITECTURES=90-real -DCMAKE_CUDA_FLAGS=--Ofast-compile=max
    check_gpu_flavour cuda -cubin '-ptx -fdevice-syntax-only' "$parsed_by_hip_only" \
        'simd-ptx|dependent-launch|teams-access|tiles-use|package-(gpu_option|architectures)'
    cmake --build "$ci_root/cuda" --target old-headers-nvcc
    # The library's device code differs below sm_80 and below sm_90. The last is the newest that nvcc 13.0 knows.
    run_tests "$ci_root/cuda" -R '^(old-headers-nvcc|readme-sm_(75|86|121))$'
}

# Only the device's code is optimised.
stage_hip() {
    configure_gpu hip -DCMAKE_HIP_ARCHITECTURES=gfx90a \
        -DCMAKE_HIP_FLAGS='-O1 -Xarch_host -O0 -Wno-unused-command-line-argument'
    check_gpu_flavour hip '--cuda-device-only -c' '--cuda-device-only -fsyntax-only' "$parsed_by_cuda_only" hipcc
    run_tests "$ci_root/hip" -R '^package-hipcc_as_cxx$'

    # A wavefront has 64 lanes above, and 32 here.
    gpu_commands hip kernel-hip | grep warpPrograms | sed s/gfx90a/gfx1030/ | compile_with hip '--cuda-device-only -c'
}

# compile_for_hip7 ARCHITECTURE OPTION...
# HIP 7's headers come without libraries, so nothing is linked. The linter's clang knows gfx950.
compile_for_hip7() {
    local clang=$llvm/bin/clang-22
    "$clang" -x hip - -std=c++20 -Wall -Wextra -Werror "${@:2}" \
        --cuda-device-only --offload-arch="$1" \
        -nogpuinc -nogpulib -isystem "$("$clang" -print-resource-dir)/include/cuda_wrappers" -isystem "$hip7" \
        -include __clang_hip_runtime_wrapper.h -D__HIP_PLATFORM_AMD__ -DALPAKA_ACC_GPU_HIP_ENABLED \
        -Iinclude -Itest -isystem "$catch3/include" -DALPAKA_TEST_CATCH_MAJOR=3
}

# parse_for_hip7 ARCHITECTURE FILE...
parse_for_hip7() {
    printf '#include "%s"\n' "${@:2}" | compile_for_hip7 "$1" -fsyntax-only
}

# expect_matrix_instructions ARCHITECTURE PATTERN...
expect_matrix_instructions() {
    local code pattern
    code=$(compile_for_hip7 "$1" -O2 -S -o - <test/codegen/Tiles.cpp)
    for pattern in "${@:2}"; do
        grep -qE "$pattern" <<<"$code" || die "the tiles for $1 have no $pattern"
    done
}

# These files reach each part of an accelerator. Textures and warps differ between the processors.
stage_hip7() {
    parse_for_hip7 gfx942 parallel/{textures,native.gpu}.cpp kernel/{atomics,block,warps}.cpp \
        math/math.cpp sort/sort.cpp
    parse_for_hip7 gfx950 parallel/textures.cpp
    parse_for_hip7 gfx1201 parallel/textures.cpp kernel/warps.cpp algorithms/{collectives,teams}.cpp sort/sort.cpp

    expect_matrix_instructions gfx90a v_mfma_{f32_16x16x16{f16,bf16_1k},f32_16x16x4f32,f64_16x16x4f64,i32_16x16x16i8}
    expect_matrix_instructions gfx942 v_mfma_{f32_16x16x16_{f16,bf16},f32_16x16x4_f32,f64_16x16x4_f64,i32_16x16x32_i8}
    expect_matrix_instructions gfx1100 v_wmma_{f32_16x16x16_{f16,bf16},i32_16x16x16_iu8}
}
