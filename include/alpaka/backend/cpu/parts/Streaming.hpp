// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Stores that bypass the caches. A plain store first reads the line that it is about to overwrite.

#include <alpaka/core/Common.hpp>

#include <unistd.h>

#include <cstddef>

//! Precedes a loop over one cache line. Without it, g++ -O2 would pass the line through the stack.
#if BOOST_COMP_GNUC && !BOOST_COMP_CLANG && !BOOST_COMP_NVCC
#    define ALPAKA_DETAIL_UNROLL_LINE ALPAKA_DETAIL_PRAGMA(GCC unroll 16)
#else
#    define ALPAKA_DETAIL_UNROLL_LINE
#endif

namespace alpaka::detail::cpu
{
    inline constexpr std::size_t lineBytes = 64;

#if defined(__x86_64__) && defined(_SC_LEVEL3_CACHE_SIZE) && !ALPAKA_DETAIL_DEVICE_PASS
    //! Whether work on so many bytes would push its results out of the cache anyway.
    inline bool isWorthStreaming(std::size_t bytes)
    {
        static long const cacheBytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
        return cacheBytes > 0 && bytes > static_cast<std::size_t>(cacheBytes);
    }

    // Old and new encodings are slow to mix.
#    ifdef __AVX__
    using StreamedPiece = int __attribute__((vector_size(32), may_alias));
#        define ALPAKA_DETAIL_STREAM "vmovntdq {%1, %0|%0, %1}"
#    else
    using StreamedPiece = int __attribute__((vector_size(16), may_alias));
#        define ALPAKA_DETAIL_STREAM "movntdq {%1, %0|%0, %1}"
#    endif

    //! \pre `destination` is the start of a line.
    ALPAKA_FN_INLINE void streamLine(void* destination, void const* line)
    {
        for(std::size_t k = 0; k != lineBytes / sizeof(StreamedPiece); ++k)
        {
            StreamedPiece piece;
            __builtin_memcpy(&piece, static_cast<char const*>(line) + k * sizeof(StreamedPiece), sizeof(StreamedPiece));
            asm volatile(ALPAKA_DETAIL_STREAM : "=m"(static_cast<StreamedPiece*>(destination)[k]) : "x"(piece));
        }
#    undef ALPAKA_DETAIL_STREAM
    }

    //! Orders the streamed lines before the caller's later stores.
    inline void finishStreaming()
    {
        asm volatile("sfence" : : : "memory");
    }
#else
    inline bool isWorthStreaming(std::size_t /* bytes */)
    {
        return false;
    }

    inline void streamLine(void* destination, void const* line)
    {
        __builtin_memcpy(destination, line, lineBytes);
    }

    inline void finishStreaming()
    {
    }
#endif
}
