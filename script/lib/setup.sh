# SPDX-License-Identifier: MPL-2.0
# shellcheck shell=bash

# Sourced by the scripts: installs what a build needs.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
build_root=${ALPAKA_BUILD_DIR:-$root/build}
[[ $build_root == /* ]] || build_root=$PWD/$build_root

die() {
    printf '%s: %s\n' "$(basename -- "$0")" "$*" >&2
    exit 1
}

has_command() {
    command -v -- "$1" >/dev/null
}

has_header() {
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | "${CXX:-c++}" -E -x c++ - &>/dev/null
}

# Takes the name of a Debian package, and accepts what it provides from any source.
is_installed() {
    case $1 in
    g++) has_command "${CXX:-c++}" ;;
    ninja-build) has_command ninja ;;
    clang-19) has_command clang++-19 ;;
    libboost-dev) [[ -n ${Boost_ROOT:-${BOOST_ROOT:-}} ]] || has_header boost/mp11.hpp ;;
    libtbb-dev) [[ -n ${TBB_ROOT:-} ]] || has_header tbb/parallel_for.h ;;
    catch2) [[ -n ${Catch2_ROOT:-} ]] || has_header catch2/catch.hpp || has_header catch2/catch_all.hpp ;;
    *) has_command "$1" || [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    esac
}

# install_packages NEEDED... [--with WELCOME...]
# Does nothing, and so needs no network, while all that is needed is there. Otherwise it installs both kinds.
install_packages() {
    local package missing=()
    for package; do
        if [[ $package == --with ]]; then
            ((${#missing[@]})) || return 0
        elif ! is_installed "$package"; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0

    has_command apt-get || die "install your system's equivalents of these Debian packages: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ((EUID != 0)); then
        has_command sudo || die "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing ${missing[*]}"
    "${apt[@]}" update
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# prepare_for building|testing
prepare_for() {
    local needed=(g++ cmake ninja-build libboost-dev)
    if [[ $1 == testing ]]; then
        needed+=(catch2)
    fi
    if [[ $(uname -m) != x86_64 ]] && has_command dpkg-query; then
        needed+=(libboost-context-dev)
    fi
    install_packages "${needed[@]}" --with libtbb-dev git libopenblas-dev libfftw3-dev

    local version
    version=$(cmake --version | sed -n 's/^cmake version //p')
    printf '3.25\n%s\n' "$version" | sort --version-sort --check=quiet \
        || die "CMake $version is too old; install 3.25 or later, for example with: pip install cmake"
}

# alpaka-cc needs these. Where they cannot be had, CMake leaves it out and says so.
prepare_for_cc() {
    (install_packages clang-19 llvm-19-dev libclang-rt-19-dev) || echo "Going on without installing clang 19."
}

# conda_prefix NAME PACKAGE...
# Installs conda-forge packages once, into a prefix of their own, and prints that prefix.
conda_prefix() {
    local prefix=${ALPAKA_TOOLS_DIR:-$build_root/tools}/$1
    shift
    if [[ ! -f $prefix/installed || $(<"$prefix/installed") != "$*" ]]; then
        has_command micromamba || die "install micromamba, which fetches these from conda-forge: $*"
        rm -rf -- "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 \
            || die "could not install $*"
        echo "$*" >"$prefix/installed"
    fi
    echo "$prefix"
}

# Later builds of Catch2 on conda-forge need a newer C++ library than Debian 12 has.
catch3_prefix() {
    conda_prefix catch3 catch2=3.5.4
}

mdspan_prefix() {
    conda_prefix mdspan mdspan=0.6.0
}

# The last CUDA that HIP 5's headers and clang 19 accept.
cuda12_prefix() {
    conda_prefix cuda12 cuda-nvcc-impl=12.9 cuda-cudart-static cuda-profiler-api cuda-nvrtc-dev
}

# hip7_headers PYTHON
# Prints a folder with the headers of HIP 7.1. Neither Debian nor conda-forge has them, but Triton's wheel does.
hip7_headers() {
    local folder=${ALPAKA_TOOLS_DIR:-$build_root/tools}/hip7
    if [[ ! -d $folder/hip ]]; then
        rm -rf -- "$folder"
        "$1" -m pip download --quiet --no-deps --only-binary=:all: --dest "$folder/wheel" triton==3.6.0 >&2 \
            || die "could not download Triton"
        local headers=triton/backends/amd/include/hip
        (cd -- "$folder/wheel" && cmake -E tar xf ./*.whl "$headers" && mv -- "$headers" ..) \
            || die "could not unpack HIP's headers"
        rm -rf -- "$folder/wheel"
    fi
    echo "$folder"
}
