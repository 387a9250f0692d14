// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The numbers that decide how fast the algorithms run, and never what they compute.

#include <cstddef>

namespace alpaka::detail
{
    //! A block's threads, and the bytes and items that each holds at most. A thread holds one item at least.
    template<unsigned TThreads, unsigned TBytes, unsigned TItems, unsigned TBlocksPerProcessor>
    struct TileBudget
    {
        static constexpr unsigned threads = TThreads;
        static constexpr unsigned bytes = TBytes;
        static constexpr unsigned items = TItems;
        static constexpr unsigned blocksPerProcessor = TBlocksPerProcessor; //!< Limits the registers.
    };

    //! Measured on an H100.
    struct GpuTuning
    {
        using Transform = TileBudget<256, 16, 16, 1>;
        using Reduce = TileBudget<256, 128, 32, 4>;
        using Scan = TileBudget<256, 128, 32, 4>;
        using CopyIf = TileBudget<256, 176, 44, 4>;
        using Histogram = TileBudget<512, 64, 32, 2>;

        static constexpr std::size_t blocksPerLaunch = 1U << 22; //!< AMD counts a grid's threads in 32 bits.
        static constexpr std::size_t tilesWorthOneBlock = 4; //!< Up to here, more blocks cost more than they save.
        static constexpr std::size_t gatheredBlocks = 256; //!< Up to here, a reduction's last block finishes it.
        static constexpr std::size_t reduceBlocksPerProcessor = 128;
        static constexpr std::size_t indexRounds = 2; //!< With more, neighbours run too far apart in time.
        static constexpr std::size_t indexScratchBytes = 16 << 20; //!< Only beyond this does it take more.
        static constexpr std::size_t histogramBlocksPerProcessor = 2;
        static constexpr unsigned sharedCounters = 8192;
        static constexpr std::size_t scratchBytes = 768 << 10;

        static constexpr unsigned groupTiles = 32; //!< At most the lanes of a warp.
        static constexpr unsigned visibleGroups = 3; //!< Polling more slows the traffic that matters.
        static constexpr unsigned pauseNanoseconds = 100;
        static constexpr std::size_t prefetchBytes = 4 << 20; //!< How far ahead of its tile a block fetches.
    };

    //! For the CPU back ends with warps. They exist to find mistakes, so small inputs reach every path.
    struct EmulatedWarpTuning
    {
        using Transform = TileBudget<128, 32, 16, 1>;
        using Reduce = Transform;
        using Scan = Transform;
        using CopyIf = Transform;
        using Histogram = Transform;

        static constexpr std::size_t blocksPerLaunch = 16;
        static constexpr std::size_t tilesWorthOneBlock = 2;
        static constexpr std::size_t gatheredBlocks = 3;
        static constexpr std::size_t reduceBlocksPerProcessor = 2;
        static constexpr std::size_t indexRounds = 2;
        static constexpr std::size_t indexScratchBytes = 128;
        static constexpr std::size_t histogramBlocksPerProcessor = 2;
        static constexpr unsigned sharedCounters = 256;
        static constexpr std::size_t scratchBytes = 128;

        static constexpr unsigned groupTiles = 3;
        static constexpr unsigned visibleGroups = 2;
        static constexpr unsigned pauseNanoseconds = 0;
        static constexpr std::size_t prefetchBytes = 4 << 10;
    };

    //! For the CPU back ends without warps.
    struct CpuTuning
    {
        static constexpr std::size_t leastChunk = 4096; //!< Fewer elements do not repay waking a worker.
        static constexpr std::size_t leastPlainChunk = 16384; //!< Likewise, where no function of the caller's runs.
        static constexpr std::size_t leastIndexChunk = 64; //!< An index may take long. Chunks are multiples of this.
        static constexpr std::size_t stripBytes = 4 << 10; //!< The values that forEachReduce computes, then folds.
        static constexpr std::size_t stageBytes = 256 << 10; //!< Read twice, so it must stay in a core's cache.
        static constexpr std::size_t stageFlags = 32 << 10; //!< The verdicts of copyIf, which lie on the stack.
        static constexpr std::size_t accumulatorBytes = 128; //!< Enough SIMD registers to hide an addition's latency.
        static constexpr unsigned streams = 4; //!< Independent runs that an ordered reduction interleaves.
    };
}
