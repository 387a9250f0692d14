# SPDX-License-Identifier: MPL-2.0

# Packs on each instruction set. The tests call the compilers themselves, as one of them is a cross compiler.

function(add_simd_test target mode flavour compiler)
    _alpaka_boost_include_dir(boostHeaders)
    # A cross compiler must find Boost alone, and none of the host's headers beside it.
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/boost-only")
    file(CREATE_LINK "${boostHeaders}/boost" "${CMAKE_CURRENT_BINARY_DIR}/boost-only/boost" SYMBOLIC)
    list(JOIN ARGN " " options)
    set(name simd-${target}-${mode})
    add_test(
        NAME ${name}
        COMMAND "${CMAKE_COMMAND}" -DISA=${target} -DMODE=${mode} "-DEMULATOR=${emulator}"
            "-DCOMPILE='${compiler}' -std=c++20 '-I${PROJECT_SOURCE_DIR}/include' -isystem boost-only ${options}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/SimdCheck.cmake")
    set_tests_properties(${name} PROPERTIES LABELS ${flavour} SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

function(add_simd_cpu_tests target compiler)
    add_simd_test(${target} instructions cpu "${compiler}" -Wall -Wextra -Werror -S ${ARGN})
    add_simd_test(${target} results cpu "${compiler}" -Wall -Wextra -Werror ${ARGN})
endfunction()

if(cpu IN_LIST alpaka_FLAVOURS AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_simd_cpu_tests(avx2 "${CMAKE_CXX_COMPILER}" -march=x86-64-v3)
    add_simd_cpu_tests(avx512 "${CMAKE_CXX_COMPILER}" -march=x86-64-v4)

    find_program(alpaka_AARCH64_COMPILER aarch64-linux-gnu-g++)
    find_program(alpaka_AARCH64_EMULATOR qemu-aarch64)
    if(alpaka_AARCH64_COMPILER AND alpaka_AARCH64_EMULATOR)
        block()
            set(emulator "${alpaka_AARCH64_EMULATOR}")
            add_simd_cpu_tests(neon "${alpaka_AARCH64_COMPILER}" -static)
        endblock()
    else()
        alpaka_add_skipped_test(simd-neon "it needs aarch64-linux-gnu-g++ and qemu-aarch64" cpu)
    endif()
elseif(cpu IN_LIST alpaka_FLAVOURS AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    add_simd_cpu_tests(neon "${CMAKE_CXX_COMPILER}")
endif()

if(cuda IN_LIST alpaka_FLAVOURS AND CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    add_simd_test(ptx instructions cuda "${CMAKE_CUDA_COMPILER}" -x cu -arch=sm_90 -ptx)
endif()
