// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Integer.hpp>
#include <alpaka/dialect/engine/Fibers.hpp>

namespace alpaka::detail::dialect
{
    //! False once the ring has run all its blocks.
    ALPAKA_FN_INLINE bool enterNextBlock()
    {
        auto* ring = seat.ring;
        auto* runner = seat.runner;
        if(cpu::Relay::finishBlock(ring, runner))
        {
            bool const endsRow = blockIdx.x + 1 == gridDim.x;
            bool const endsPlane = endsRow && blockIdx.y + 1 == gridDim.y;
            assign(
                blockIdx,
                endsRow ? 0 : blockIdx.x + 1,
                endsPlane ? 0 : blockIdx.y + (endsRow ? 1 : 0),
                blockIdx.z + (endsPlane ? 1 : 0));
        }
        seat.ring = ring;
        seat.runner = runner;
        return !ring->isOver();
    }

    //! Runs the threads of `seat.runner` in block after block.
    //!
    //! With `TCountsInGrid`, a row's counter is `blockIdx.x * blockDim.x + threadIdx.x`, which must then fit an int.
    //! The compiler finds that the kernel's own index is this counter, splits the row at `i < n`, and vectorises it.
    template<bool TCountsInGrid, typename TCall>
    ALPAKA_FN_INLINE void runThreads(TCall const& call)
    {
        unsigned const first = seat.runner->first;
        unsigned const firstX = first % blockDim.x;
        unsigned const firstY = first / blockDim.x % blockDim.y;
        unsigned const firstZ = first / blockDim.x / blockDim.y;

        // Once a thread has stopped, those behind it belong to another runner.
        auto const runRow = [&](unsigned thread, unsigned x, unsigned y, unsigned z) __attribute__((always_inline))
        {
            unsigned const origin = TCountsInGrid ? blockIdx.x * blockDim.x : 0;
            unsigned const length = lesser(seat.runner->end - thread, blockDim.x - x);
            for(int i = static_cast<int>(origin + x), end = static_cast<int>(origin + x + length); i < end; ++i)
            {
                sitDown(thread++, static_cast<unsigned>(i) - origin, y, z);
                seat.polls = seat.hasStopped = 0;
                try
                {
                    call();
                }
                catch(...)
                {
                    noteFailure();
                }
                if(seat.hasStopped != 0)
                    return 0U;
            }
            return thread != seat.runner->end ? thread : 0U;
        };

        do
            for(unsigned thread = first, x = firstX, y = firstY, z = firstZ; (thread = runRow(thread, x, y, z)) != 0;)
            {
                x = 0;
                if(++y == blockDim.y)
                    y = 0, ++z;
            }
        while(enterNextBlock());
    }

    template<typename TCall>
    [[gnu::flatten]] void runInlined(void const* erased)
    {
        auto const call = *static_cast<TCall const*>(erased); // a copy, which no store by the kernel can alias
        runThreads<true>(call);
    }
}
