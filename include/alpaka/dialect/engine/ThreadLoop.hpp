// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The loops that call a kernel. They follow those of backend/cpu/threads/Fibers.hpp, on CUDA's variables.
//! What happens once a row or a block is not inlined, which keeps the compile time of each kernel low.

#include <alpaka/core/Integer.hpp>
#include <alpaka/dialect/engine/Fibers.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail::dialect
{
    //! \pre `count` does not lead past the end of the row.
    [[gnu::noinline]] inline void skipBlocks(unsigned count)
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
        auto* ring = current::ring;
        auto* fiber = current::fiber;
        if(cpu::FiberRingBase::finishBlock(ring, fiber))
            skipBlocks(1);
        current::fiber = fiber;
        return !ring->isOver();
    }

    [[gnu::noinline]] inline void enterThread(unsigned rank)
    {
        assign(threadIdx, rank % blockDim.x, rank / blockDim.x % blockDim.y, rank / blockDim.x / blockDim.y, rank);
    }

    //! At the end of a row, or of the runner's threads. False once the ring has run all its blocks.
    [[gnu::noinline]] inline bool enterNextThread()
    {
        bool const endsBlock = threadRank() + 1 == current::fiber->end;
        if(endsBlock && !enterNextBlock())
            return false;
        enterThread(endsBlock ? current::fiber->first : threadRank() + 1);
        return true;
    }

    //! Runs the threads of `current::runner` in block after block. If the compiler has proved that no path through the
    //! kernel stops, it returns true after `probeThreads` of them instead.
    template<typename TCall>
    ALPAKA_FN_INLINE bool runThreads(TCall const& call, unsigned probeThreads = 0)
    {
        enterThread(current::fiber->first);
        for(auto index = packedIndex();;)
        {
            packedIndex() = index;
            current::polls = {};
            try
            {
                call();
            }
            catch(...)
            {
                noteFailure();
            }
            // If it were const, the compiler would answer before it has optimised.
            bool neverSuspends = current::polls == current::Count{};
            neverSuspends = __builtin_constant_p(neverSuspends) && neverSuspends;

            if(!neverSuspends && current::fiber->fastNext != nullptr) // a fiber that is left with one thread
            {
                if(!enterNextBlock())
                    return false;
            }
            else if(neverSuspends && index[3] + 1 == probeThreads)
                return true;
            else if(index[3] + 1 != current::fiber->end && index[0] + 1 != blockDim.x)
                index += PackedIndex{1, 0, 0, 1};
            else if(enterNextThread())
                index = packedIndex();
            else
                return false;
        }
    }

    //! Runs blocks whose threads never stop, in rows that lead on through the neighbouring blocks. The compiler finds
    //! that the kernel's `blockIdx.x * blockDim.x + threadIdx.x` is the counter, splits the row at `i < n`, and
    //! vectorises it. \pre That fits an int. The first `done` threads, no more than a block's row, have run.
    template<typename TCall>
    ALPAKA_FN_INLINE void runAsRows(TCall const& call, std::uint64_t blockCount, unsigned done)
    {
        for(unsigned blocksInRow = 0; blockCount != 0; blockCount -= blocksInRow, skipBlocks(blocksInRow))
        {
            unsigned const width = blockDim.x;
            uint3 const start = blockIdx;
            blocksInRow = static_cast<unsigned>(min<std::uint64_t>(blockCount, gridDim.x - start.x));
            int const end = static_cast<int>((start.x + blocksInRow) * width);
            for(unsigned row = 0; row != blockDim.y * blockDim.z; ++row)
            {
                unsigned const y = row % blockDim.y, z = row / blockDim.y;
                unsigned block = start.x + (done == width ? 1 : 0), left = done == width ? width : width - done;
                for(int i = static_cast<int>(start.x * width + std::exchange(done, 0)); i < end; ++i)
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
        bool const fitsInt = std::uint64_t{gridDim.x} * blockDim.x <= highest<int>;
        unsigned const probeThreads = fitsInt ? min(blockDim.x, 16U) : 0; // so that the rest is as well aligned
        if(runThreads(call, probeThreads))
            runAsRows(call, current::ring->blocksLeft(), probeThreads);
    }
}
