// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The numbers that decide how fast the algorithms run as loops on the host. The back ends hold those of the kernels.

#include <cstddef>

namespace alpaka::detail
{
    struct HostTuning
    {
        //! The fewest elements that repay waking a worker.
        static constexpr std::size_t minChunk = 4096;
        //! The same limit for a loop that calls no function of the user's on each element.
        static constexpr std::size_t minPlainChunk = 16384;
        //! The same limit for forEachReduce, where one index may take long.
        static constexpr std::size_t minIndexChunk = 64;
        //! forEachReduce computes this many bytes of values before it combines them.
        static constexpr std::size_t stripBytes = 4 << 10;
        //! A shorter row of an array with gaps is left to a plain loop.
        static constexpr std::size_t minVectorisedRow = 32;
        //! The width of a tile of a transform that transposes. It reads from so many rows at once.
        static constexpr std::size_t crossedColumns = 32;
        //! reduceAlong keeps this many bytes of sums in a core's cache, and wants so many such strips for each worker.
        static constexpr std::size_t axisStripBytes = 8 << 10;
        static constexpr std::size_t stripsPerWorker = 8;
        //! It adds up rows of at least `minAddedRow` elements, and reduces the columns of `narrowRows` shorter ones.
        static constexpr std::size_t minAddedRow = 16;
        static constexpr std::size_t narrowRows = 512;
        //! A scan reads each tile twice, so a tile must stay in a core's cache.
        static constexpr std::size_t tileBytes = 256 << 10;
        //! The most elements in a tile of a compaction, which keeps a flag for each of them on the stack.
        static constexpr std::size_t tileFlags = 32 << 10;
        //! reduceByKey uses a plain loop where the runs are shorter than this on average.
        static constexpr std::size_t shortRun = 32;
        //! argMin and topK rule out this many elements at a time.
        static constexpr std::size_t searchStrip = 64;
        //! topK filters numbers if a worker has this many times `k`. With fewer, a radix select is faster.
        static constexpr std::size_t filterRatio = 256;
        //! lowerBound interleaves this many searches, and wakes a worker for `minSearchChunk`.
        static constexpr unsigned interleavedSearches = 16;
        static constexpr std::size_t minSearchChunk = 512;
        //! A commutative reduction fills this many bytes of SIMD registers, to hide the latency of an addition.
        static constexpr std::size_t accumulatorBytes = 128;
        //! Any other reduction interleaves this many independent runs.
        static constexpr unsigned interleavedRuns = 4;
    };
}
