// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: copies to shared memory that go on while their threads compute.

#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/simd/Memory.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::tiling
{
    //! Copies that have ended when `start` returns.
    struct PlainCopies
    {
        static constexpr int maxStages = 2;

        //! Whether `start` can copy from there.
        ALPAKA_DETAIL_TILE_FN static bool reaches(void const* /* source */)
        {
            return true;
        }

        //! Both addresses are multiples of `TBytes`, which is 4, 8 or 16.
        template<int TBytes>
        ALPAKA_DETAIL_TILE_FN static void start(void* shared, void const* source)
        {
            *static_cast<pack::Access<TBytes>*>(shared) = *static_cast<pack::Access<TBytes> const*>(source);
        }

        //! Makes a group of the copies that this thread has started since the last call.
        ALPAKA_DETAIL_TILE_FN static void commit()
        {
        }

        //! Waits for all of this thread's groups but the newest `pending`, which is below `maxStages - 1`.
        ALPAKA_DETAIL_TILE_FN static void wait(int /* pending */)
        {
        }
    };

    //! A back end specialises this for its launcher.
    template<typename TLauncher>
    struct AsyncCopies : PlainCopies
    {
    };

    //! An array as the bulk copies see it. Dimension 0 is contiguous, 1 counts the lines, and 2 and 3 the matrices.
    struct TensorShape
    {
        static constexpr int rank = 4;

        std::byte const* data;
        std::uint64_t pitches[rank];
        int extents[rank];
    };

    //! A bulk copy moves a box of one panel across, and this many lines.
    ALPAKA_FN_HOST_ACC constexpr int boxLinesFor(std::size_t elementBytes)
    {
        return min(panelLineBytes / static_cast<int>(elementBytes), 64);
    }

    //! A back end whose hardware copies whole boxes specialises this for its launcher. It has a `Descriptor`, and on
    //! the host `describe(descriptor, tensorShape)`, which returns false for an array that it cannot copy.
    //!
    //! In the passes of the compiler in which `loaderThreads` is not 0, it also has the device's functions. For those,
    //! see gpu/tiles/BulkCopies.hpp.
    template<typename TLauncher>
    struct BulkCopies
    {
        static constexpr bool exist = false;
        static constexpr unsigned loaderThreads = 0;
    };
}
