// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/loops/BlockLoops.hpp>
#include <alpaka/dialect/engine/Fibers.hpp>

#if ALPAKA_DETAIL_HAS_LOOPS
namespace alpaka::detail::dialect
{
    template<auto TKernel>
    consteval char const* nameWith()
    {
        return __PRETTY_FUNCTION__;
    }

    //! The block that cpu::BlockLoops runs of a kernel that reads CUDA's built-in variables. `TCall` calls `TKernel`
    //! with its arguments.
    template<auto TKernel, typename TCall>
    struct BuiltInBlock
    {
        static constexpr unsigned lanes = warpSize;
        static constexpr bool isOneElement = true;
        static constexpr char const* name = nameWith<TKernel>();

        void runThread() const
        {
            alpakaLoopsLocalise(&threadIdx);
            alpakaLoopsLocalise(&blockIdx);
            alpakaLoopsLocalise(&blockDim);
            alpakaLoopsLocalise(&gridDim);
            alpakaLoopsLocalise(static_cast<void*>(&current::ring));
            unsigned const row = alpakaLoopsRow();
            assign(threadIdx, alpakaLoopsColumn(), row % threads.y, row / threads.y, alpakaLoopsRank());
            assign(blockIdx, index.x, index.y, index.z);
            assign(blockDim, alpakaLoopsWidth(), threads.y, threads.z);
            assign(gridDim, blocks.x, blocks.y, blocks.z);
            current::ring = static_cast<cpu::FiberRingBase*>(alpakaLoopsFiberState());
            call();
        }

        void advance()
        {
            if(++index.x != blocks.x)
                return;
            bool const endsPlane = index.y + 1 == blocks.y;
            index = {0, endsPlane ? 0 : index.y + 1, endsPlane ? index.z + 1 : index.z};
        }

        TCall call;
        uint3 index = blockIdx;
        uint3 threads = blockDim;
        uint3 blocks = gridDim;
    };
}
#endif
