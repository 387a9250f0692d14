// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Converts between pointers and the addresses that inline PTX takes.

#include <alpaka/dialect/Qualifiers.hpp>

#include <cstddef>

#ifdef __CUDA__
#    define ALPAKA_DETAIL_SPACE(name, space) \
        __device__ inline std::size_t __cvta_generic_to_##name(void const* pointer) \
        { \
            std::size_t address = 0; \
            asm("cvta.to." #space ".u64 %0, %1;" : "=l"(address) : "l"(pointer)); \
            return address; \
        } \
        __device__ inline void* __cvta_##name##_to_generic(std::size_t address) \
        { \
            void* pointer = nullptr; \
            asm("cvta." #space ".u64 %0, %1;" : "=l"(pointer) : "l"(address)); \
            return pointer; \
        }

ALPAKA_DETAIL_SPACE(global, global)
ALPAKA_DETAIL_SPACE(shared, shared)
ALPAKA_DETAIL_SPACE(constant, const)
ALPAKA_DETAIL_SPACE(local, local)

#    undef ALPAKA_DETAIL_SPACE
#endif
