// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The numbers that decide how fast a sort runs, and never its result.

#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/algorithm/Tuning.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail::sorting
{
    //! Within the 48 KiB of shared memory that every GPU has. A radix tile has a thread for each digit, or more.
    struct AnyGpuTuning
    {
        using Count = TileBudget<512, 64, 16, 2>;
        using SmallRadix = TileBudget<256, 96, 16, 4>;
        using LargeRadix = TileBudget<256, 144, 36, 3>;
        using LargeWideRadix = LargeRadix; //!< For items of more than 4 bytes.
        using Merge = TileBudget<256, 128, 11, 5>;

        static constexpr std::size_t largeTilesPerProcessor = 1; //!< From here on, the large tiles are faster.
        static constexpr std::size_t countBlocksPerProcessor = 2;
        static constexpr std::size_t prefetchBytes = 2 << 20; //!< How far ahead of its tile a block fetches.

        //! The look-back takes 1 KiB a tile. A pass with more tiles than this allows is split into launches.
        static constexpr std::size_t tilesPerLaunch(std::size_t count)
        {
            return 768 + count / 12'288;
        }
    };

    //! Measured on an H100. A larger tile writes longer runs of each digit.
    struct CudaTuning : AnyGpuTuning
    {
        using LargeRadix = TileBudget<256, 208, 52, 3>;
        using LargeWideRadix = TileBudget<256, 352, 44, 2>;
    };

    //! For the CPU back ends with warps, where small inputs should reach every path.
    struct EmulatedTuning
    {
        using Count = TileBudget<64, 32, 4, 1>;
        using SmallRadix = TileBudget<256, 32, 2, 1>;
        using LargeRadix = SmallRadix;
        using LargeWideRadix = SmallRadix;
        using Merge = TileBudget<64, 64, 3, 1>;

        static constexpr std::size_t largeTilesPerProcessor = 1;
        static constexpr std::size_t countBlocksPerProcessor = 2;
        static constexpr std::size_t prefetchBytes = 4 << 10;

        static constexpr std::size_t tilesPerLaunch(std::size_t /* count */)
        {
            return 3;
        }
    };

    template<typename TTag>
    using TuningOf = std::conditional_t<
        isHostTag<TTag>,
        EmulatedTuning,
        std::conditional_t<std::is_same_v<TTag, TagGpuCudaRt>, CudaTuning, AnyGpuTuning>>;

    //! For the CPU back ends without warps.
    struct HostTuning
    {
        static constexpr std::size_t leastRadixChunk = 1024;
        //! Workers with fewer keys would write such short runs of each digit that they fight over cache lines.
        static constexpr std::size_t leastSharedRadixChunk = 32'768;
        //! Beyond log2 of the count, to make ties rare. The upper 12 bits of a `double` tell little.
        static constexpr unsigned extraBits = 12;
        static constexpr std::size_t leastMergeChunk = 512;
        static constexpr std::size_t leastSplitMerge = 64;
        static constexpr std::size_t longestInsertionRun = 12;
        static constexpr std::size_t insertionsPerKeyByte = 12; //!< Shorter arrays do not repay counting digits.
    };
}
