// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `transform` as a loop on the host.

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>

#include <cstddef>
#include <cstdint>
#include <new>

//! Precedes a loop over one cache line. Without it, g++ -O2 would pass the line through the stack.
#if BOOST_COMP_GNUC && !BOOST_COMP_CLANG && !BOOST_COMP_NVCC
#    define ALPAKA_DETAIL_UNROLL_LINE ALPAKA_DETAIL_PRAGMA(GCC unroll 16)
#else
#    define ALPAKA_DETAIL_UNROLL_LINE
#endif

namespace alpaka::detail
{
    //! Transforms on one core. It computes a whole cache line before it stores any of it, which lets the compiler use
    //! SIMD although `out` may be an input. The function is passed by value, so that no store can change it.
    template<typename TStreaming, typename TOut, typename TFunction, typename... TIns>
    void transformRun(std::size_t count, bool streams, TOut* out, TFunction const function, TIns const*... in)
    {
        std::size_t i = 0;
        auto const transformOne = [&] { out[i] = static_cast<TOut>(function(in[i]...)); };
        if constexpr(isPackable<TOut>)
        {
            constexpr unsigned perLine = cacheLineBytes / sizeof(TOut);
            auto const transformLines = [&](auto const& store)
            {
                for(; i + perLine <= count; i += perLine)
                {
                    alignas(cacheLineBytes) unsigned char line[cacheLineBytes];
                    ALPAKA_DETAIL_UNROLL_LINE
                    for(std::size_t k = 0; k != perLine; ++k)
                        ::new(line + k * sizeof(TOut)) TOut(static_cast<TOut>(function(in[i + k]...)));
                    store(out + i, line);
                }
            };
            auto const startsLine = [&] { return reinterpret_cast<std::uintptr_t>(out + i) % cacheLineBytes == 0; };
            for(; i != min<std::size_t>(count, perLine) && !startsLine(); ++i)
                transformOne();
            if(streams && startsLine())
            {
                transformLines([](void* to, void const* line) { TStreaming::storeLine(to, line); });
                TStreaming::fence();
            }
            else
                transformLines([](void* to, void const* line) { __builtin_memcpy(to, line, cacheLineBytes); });
        }
        for(; i != count; ++i)
            transformOne();
    }
}
