// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The non-temporal stores of x86-64.

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/core/Common.hpp>

#include <unistd.h>

#include <cstddef>

#if defined(__x86_64__) && defined(_SC_LEVEL3_CACHE_SIZE) && !ALPAKA_DETAIL_DEVICE_PASS
template<>
struct alpaka::detail::StreamingStores<alpaka::DevCpu>
{
    //! Work on more bytes than the last cache holds would push its results out of that cache anyway.
    static bool isWorthwhile(std::size_t bytes)
    {
        static long const cacheBytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
        return cacheBytes > 0 && bytes > static_cast<std::size_t>(cacheBytes);
    }

    ALPAKA_FN_INLINE static void storeLine(void* destination, void const* line)
    {
        // A processor slows down where SSE and AVX instructions mix, so this follows the compiler's choice.
#    ifdef __AVX__
        using Register = int __attribute__((vector_size(32), may_alias));
#        define ALPAKA_DETAIL_STREAM "vmovntdq {%1, %0|%0, %1}"
#    else
        using Register = int __attribute__((vector_size(16), may_alias));
#        define ALPAKA_DETAIL_STREAM "movntdq {%1, %0|%0, %1}"
#    endif
        for(std::size_t k = 0; k != cacheLineBytes / sizeof(Register); ++k)
        {
            Register piece;
            __builtin_memcpy(&piece, static_cast<char const*>(line) + k * sizeof(Register), sizeof(Register));
            asm volatile(ALPAKA_DETAIL_STREAM : "=m"(static_cast<Register*>(destination)[k]) : "x"(piece));
        }
#    undef ALPAKA_DETAIL_STREAM
    }

    static void fence()
    {
        asm volatile("sfence" : : : "memory");
    }
};
#endif
