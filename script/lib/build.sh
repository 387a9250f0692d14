# SPDX-License-Identifier: MPL-2.0
# shellcheck shell=bash

# Sourced by the scripts: finds the machine's GPUs, and drives CMake.

# shellcheck source=script/lib/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

PATH=$PATH:/usr/local/cuda/bin:/opt/rocm/bin

# One job a core, as far as there are 2 GiB of memory for each.
default_jobs() {
    awk -v cores="$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)" \
        '/^MemTotal/ { fit = int($2 / 2097152); print fit < 1 ? 1 : fit < cores ? fit : cores }' /proc/meminfo
}
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(default_jobs)}

# Prints the comment at the top of the running script.
print_usage() {
    sed -n '4,/^$/s/^# \{0,1\}//p' "$0"
}

has_nvidia_gpu() {
    [[ $(nvidia-smi --list-gpus 2>/dev/null) == GPU* ]]
}

has_amd_gpu() {
    [[ $(rocm_agent_enumerator 2>/dev/null) == *gfx[1-9]* ]]
}

# configure FOLDER [CMAKE_ARGUMENT...]
# Arguments last for one call: when they change, the folder is configured afresh.
configure() {
    local folder=$1
    shift
    local arguments=(-S "$root" -B "$folder" "$@")
    local record=$folder/arguments fresh=()
    [[ -f $record && $(<"$record") == "${arguments[*]}" ]] || fresh=(--fresh)
    rm -f -- "$record"
    cmake "${fresh[@]}" "${arguments[@]}"
    echo "${arguments[*]}" >"$record"
}

# configure_for_machine FOLDER [CMAKE_ARGUMENT...]
# Configures every flavour that this machine can run.
configure_for_machine() {
    local folder=$1 flavours=cpu arguments=()
    shift
    if has_nvidia_gpu && has_command nvcc; then
        flavours+=";cuda"
        arguments+=(-DCMAKE_CUDA_ARCHITECTURES=native)
    elif has_nvidia_gpu; then
        echo "Leaving out the NVIDIA GPU: nvcc is not on the PATH."
    fi
    if has_amd_gpu && has_command hipcc; then
        flavours+=";hip"
    elif [[ -e /dev/kfd ]]; then
        echo "Leaving out the AMD GPU: it needs hipcc and rocm_agent_enumerator on the PATH."
    fi
    configure "$folder" -Dalpaka_FLAVOURS="$flavours" "${arguments[@]}" "$@"
}

# run_tests FOLDER [CTEST_ARGUMENT...]
run_tests() {
    local folder=$1
    shift
    ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" "$@"

    # CTest hides the output of tests that did not fail, and with it the reason for each skip.
    [[ ! -f $folder/Testing/Temporary/LastTest.log ]] || awk '
        /^[0-9]+\/[0-9]+ Test: / { test = $3 }
        /: SKIPPED:$/ { getline; getline; sub(/^ */, "skipped: ") }
        sub(/^ *(skipped|SKIPPED): /, "") && !seen[test $0]++ { print "Skipped in " test ": " $0 }
    ' "$folder/Testing/Temporary/LastTest.log"
}
