// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: what the compiler has made of a kernel with tiles, which the host must know to launch it.

#include <cstddef>

namespace alpaka::detail::tiling
{
    //! The launch bounds of a kernel in which `TThreads` hold the tiles. Only a device's pass knows whether it has
    //! loaders, and with them clusters.
    template<typename TBulkCopies, unsigned TThreads, bool TInPairs>
    struct TileBounds
    {
        static constexpr unsigned holders = TThreads;
        static constexpr unsigned maxThreads = TThreads + (TBulkCopies::exist ? 128 : 0);
        static constexpr unsigned clusterBlocks = TInPairs ? 2 : 1;

        static constexpr unsigned compiledThreads = TThreads + TBulkCopies::loaderThreads;
        static constexpr unsigned compiledBlocks = TBulkCopies::loaderThreads != 0 ? clusterBlocks : 1;
    };

    struct TileKernelFacts
    {
        bool hasLoaders = false;
        std::size_t staticSharedBytes = 0; //!< Where that counts towards the same limit as the dynamic ones.
    };

    //! A back end specialises this for its launcher.
    template<typename TLauncher>
    struct TileKernels
    {
        template<typename TTask>
        static TileKernelFacts inspect(auto const& /* device */)
        {
            return {};
        }
    };
}
