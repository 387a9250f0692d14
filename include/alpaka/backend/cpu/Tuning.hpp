// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The tuning numbers of the CPU back ends.

#include <alpaka/backend/contract/PackWidth.hpp>
#include <alpaka/backend/contract/Tuning.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/Launcher.hpp>
#include <alpaka/simd/RegisterWidth.hpp>

#include <boost/mp11/list.hpp>

#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The CPU back ends with warps exist to find mistakes, so these numbers let small inputs reach every path.
    struct EmulatedWarpTuning : PortableTuning<32>
    {
        using Transform = TileBudget<128, 32, 16, 1>;
        using Reduce = Transform;
        using Histogram = Transform;
        using Scan = Transform;
        using Compact = Transform;
        using ReduceByKey = Transform;
        using SegmentedReduce = Transform;

        using RadixHistogram = TileBudget<64, 32, 4, 1>;
        using SmallRadix = TileBudget<256, 32, 2, 1>;
        using LargeRadix = SmallRadix;
        using LargeWideRadix = SmallRadix;
        using Merge = TileBudget<128, 64, 3, 1>;
        using LargeMerge = Merge;

        static constexpr std::size_t maxBlocksPerLaunch = 16;
        static constexpr std::size_t minPeeledTiles = 2;
        static constexpr std::size_t singleBlockTiles = 2;
        static constexpr std::size_t singleLaunchBlocks = 3;
        static constexpr std::size_t reduceBlocksPerProcessor = 2;
        static constexpr std::size_t scratchBytes = 128;
        static constexpr std::size_t indexScratchBytes = 128;
        static constexpr std::size_t lineIndices = 7;
        static constexpr std::size_t lineThreadsPerProcessor = 32;
        static constexpr unsigned lineBatch = 2;
        static constexpr unsigned axisBatch = 2;
        static constexpr std::size_t cacheLineBytes = 16;
        static constexpr std::size_t axisItems = 3;
        static constexpr std::size_t segmentScratchBytes = 128;
        static constexpr std::size_t serialTails = 2;
        static constexpr unsigned sharedCounters = 256;
        static constexpr unsigned groupTiles = 3;
        static constexpr unsigned polledGroups = 2;
        static constexpr std::size_t scanPrefetchBytes = 4 << 10;
        static constexpr std::size_t radixPrefetchBytes = 4 << 10;
        static constexpr unsigned largeMergeFactor = 2;

        static constexpr std::size_t minLargeMergeTiles(std::size_t /* processors */)
        {
            return 3;
        }

        static constexpr std::size_t maxSearchingMergeTiles(std::size_t /* processors */)
        {
            return 4;
        }

        static constexpr std::size_t radixTilesPerLaunch(std::size_t /* count */)
        {
            return 3;
        }
    };
}

namespace alpaka::detail
{
    template<typename TBlocks, typename TThreads, std::size_t TSharedBytes>
    struct TuningTable<cpu::Launcher<TBlocks, TThreads, TSharedBytes>>
    {
        using Rows = boost::mp11::mp_list<cpu::EmulatedWarpTuning>;
    };

    template<>
    inline constexpr std::size_t nativePackBytes<DevCpu> = pack::cpuRegisterBytes;
}
