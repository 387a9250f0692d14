// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The loops that call a kernel. They follow those of backend/cpu/threads/Fibers.hpp, on CUDA's variables.

#include <alpaka/core/Integer.hpp>
#include <alpaka/dialect/engine/Fibers.hpp>

#include <cstdint>

namespace alpaka::detail::dialect
{
    //! \pre `count` does not lead past the end of the row.
    ALPAKA_FN_INLINE void skipBlocks(unsigned count)
    {
        bool const endsRow = blockIdx.x + count == gridDim.x;
        bool const endsPlane = endsRow && blockIdx.y + 1 == gridDim.y;
        assign(
            blockIdx,
            endsRow ? 0 : blockIdx.x + count,
            endsPlane ? 0 : blockIdx.y + (endsRow ? 1 : 0),
            blockIdx.z + (endsPlane ? 1 : 0));
    }

    //! False once the ring has run all its blocks.
    ALPAKA_FN_INLINE bool enterNextBlock()
    {
        auto* ring = seat::ring;
        auto* runner = seat::runner;
        if(cpu::Relay::finishBlock(ring, runner))
            skipBlocks(1);
        seat::runner = runner;
        return !ring->isOver();
    }

    //! Runs the threads of `seat::runner` in block after block. With `mayLeave`, it returns true after one block if
    //! the compiler has proved that no path through the kernel stops.
    template<typename TCall>
    ALPAKA_FN_INLINE bool runThreads(TCall const& call, bool mayLeave = false)
    {
        unsigned const first = seat::runner->first;
        unsigned const firstX = first % blockDim.x;
        unsigned const firstY = first / blockDim.x % blockDim.y;
        unsigned const firstZ = first / blockDim.x / blockDim.y;

        for(unsigned thread = first, x = firstX, y = firstY, z = firstZ;;)
        {
            using Index = unsigned __attribute__((vector_size(16), may_alias));
            Index const index{x, y, z, thread};
            bool neverStops = false;
            do // a runner that is left with one thread stays in here
            {
                *reinterpret_cast<Index*>(&threadIdx) = index;
                seat::polls = {};
                seat::progress = seat::Progress::Unbroken;
                try
                {
                    call();
                }
                catch(...)
                {
                    noteFailure();
                }
                bool const isUnbroken = seat::progress == seat::Progress::Unbroken;
                neverStops = __builtin_constant_p(isUnbroken) && isUnbroken;
                if(seat::runner->shortcut == nullptr)
                    break;
                if(!enterNextBlock())
                    return false;
            } while(true);

            if(++thread != seat::runner->end)
            {
                if(++x == blockDim.x)
                    if(x = 0; ++y == blockDim.y)
                        y = 0, ++z;
            }
            else if(!enterNextBlock())
                return false;
            else if(mayLeave && neverStops)
                return true;
            else
                thread = first, x = firstX, y = firstY, z = firstZ;
        }
    }

    //! Runs blocks whose threads never stop, in rows that lead on through the neighbouring blocks. The compiler finds
    //! that the kernel's `blockIdx.x * blockDim.x + threadIdx.x` is the counter, splits the row at `i < n`, and
    //! vectorises it. \pre That fits an int.
    template<typename TCall>
    ALPAKA_FN_INLINE void runAsRows(TCall const& call, std::uint64_t blockCount)
    {
        unsigned const width = blockDim.x;
        for(unsigned abreast = 0; blockCount != 0; blockCount -= abreast, skipBlocks(abreast))
        {
            uint3 const start = blockIdx;
            abreast = static_cast<unsigned>(lesser<std::uint64_t>(blockCount, gridDim.x - start.x));
            int const end = static_cast<int>((start.x + abreast) * width);
            for(unsigned row = 0; row != blockDim.y * blockDim.z; ++row)
            {
                unsigned const y = row % blockDim.y, z = row / blockDim.y;
                unsigned block = start.x, left = width;
                for(int i = static_cast<int>(start.x * width); i < end; ++i)
                {
                    unsigned const x = static_cast<unsigned>(i) - block * width;
                    assign(blockIdx, block, start.y, start.z);
                    assign(threadIdx, x, y, z, row * width + x);
                    call();
                    if(--left == 0)
                        left = width, ++block;
                }
                assign(blockIdx, start.x, start.y, start.z);
                assign(threadIdx, 0, 0, 0); // so that the stores above are needed only if the kernel reads them
            }
        }
    }

    template<typename TCall>
    [[gnu::flatten]] void runInlined(void const* erased)
    {
        auto const call = *static_cast<TCall const*>(erased); // a copy, which no store by the kernel can alias
        if(runThreads(call, std::uint64_t{gridDim.x} * blockDim.x <= highest<int>))
            runAsRows(call, seat::ring->blocksLeft());
    }
}
