// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The numbers that decide how fast a sort runs as loops on the host. The back ends hold those of the kernels.

#include <cstddef>

namespace alpaka::detail::sorting
{
    struct HostSortTuning
    {
        //! The fewest keys that repay waking a worker, in a radix sort and in a merge sort.
        static constexpr std::size_t minRadixChunk = 1024;
        static constexpr std::size_t minMergeChunk = 512;
        //! Workers with fewer keys sort their chunks separately, and merge them. In common passes they would write such
        //! short runs of each digit that they would fight over cache lines.
        static constexpr std::size_t minSharedRadixChunk = 32'768;
        //! A short array is sorted by its upper log2(count) bits and this many more, which makes ties rare. The upper
        //! 12 bits of a `double` hardly tell keys apart.
        static constexpr unsigned extraBits = 12;
        //! Keys are sorted by counting if their bound is at most this, and at most `countersPerKey` times their number.
        static constexpr std::size_t maxCountingBound = 1 << 16;
        static constexpr std::size_t countersPerKey = 2;
        //! Each worker of that sort gets this many keys for each of its counters, because one core adds those up.
        static constexpr std::size_t keysPerCounter = 4;
        //! A merge of at least this many items is split into two halves that are interleaved.
        static constexpr std::size_t minSplitMerge = 64;
        //! The merge sort orders runs of up to this many items by insertion.
        static constexpr std::size_t maxInsertionRun = 12;
        //! The radix sort does so for up to this many items for each byte of the key.
        static constexpr std::size_t insertionsPerKeyByte = 12;
    };
}
