// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/loops/BlockLoops.hpp>
#include <alpaka/dialect/engine/Fibers.hpp>

#if ALPAKA_DETAIL_HAS_LOOPS
namespace alpaka::detail::dialect
{
    //! The block that cpu::BlockLoops runs of a kernel that reads CUDA's built-in variables. `TCall` calls the kernel
    //! with its arguments, and has the last two constants.
    template<typename TCall>
    struct BuiltInBlock
    {
        static constexpr unsigned lanes = warpSize;
        static constexpr unsigned minWidthWithoutCut = TCall::minWidthWithoutCut;
        static constexpr void (*afterVolatileRead)(void const*) = nullptr;
        static constexpr char const* name = TCall::name;

        void runThread() const
        {
            alpakaLoopsLocalise(&threadIdx);
            alpakaLoopsLocalise(&blockIdx);
            alpakaLoopsLocalise(&blockDim);
            alpakaLoopsLocalise(&gridDim);
            alpakaLoopsLocalise(static_cast<void*>(&current::ring));
            unsigned const row = alpakaLoopsRow();
            unsigned const plane = row * reciprocalOfHeight >> reciprocalBits;
            unsigned const y = (row - plane * threads.y) % cpu::maxBlockThreads; // That only shows its range.
            assign(threadIdx, alpakaLoopsColumn(), y, plane, alpakaLoopsRank());
            assign(blockIdx, index.x, index.y, index.z);
            assign(blockDim, alpakaLoopsWidth(), threads.y, threads.z);
            assign(gridDim, blocks.x, blocks.y, blocks.z);
            current::ring = static_cast<cpu::FiberRingBase*>(alpakaLoopsFiberState());
            call();
        }

        void advance()
        {
            index = blockAfter(index, 1, blocks);
        }

        TCall call;
        uint3 index = blockIdx;
        uint3 threads = blockDim;
        uint3 blocks = gridDim;

        //! Each row would otherwise take a division. This many bits make the product exact in a block of any size.
        static constexpr unsigned reciprocalBits = 20;
        unsigned reciprocalOfHeight = (1U << reciprocalBits) / blockDim.y + 1;
    };

    //! Runs `count` blocks, from the one that the built-in variables name. Returns false, and runs nothing, if they
    //! need fibers.
    template<typename TCall>
    bool runAsLoops(TCall const& call, std::uint64_t count)
    {
        return cpu::BlockLoops<BuiltInBlock<TCall>>::run(
            {call}, count, {blockDim.x, blockDim.y * blockDim.z, nullptr, 0});
    }
}
#endif
