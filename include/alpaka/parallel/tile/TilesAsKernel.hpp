// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEachTile on a back end with warps.

#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/backend/contract/tiles/Kernels.hpp>
#include <alpaka/backend/contract/tiles/Shapes.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Launch.hpp>
#include <alpaka/parallel/algorithm/Dispatch.hpp>
#include <alpaka/parallel/tile/Shape.hpp>
#include <alpaka/parallel/tile/TensorMaps.hpp>
#include <alpaka/parallel/tile/TileKernel.hpp>

#include <cstddef>
#include <stdexcept>

namespace alpaka::detail::tiling
{
    //! Loaders get all the memory that is left, since they run one block to a processor. Other teams get `wantedBytes`
    //! for their stages, if there are so many.
    inline SharedPlan planSharedMemory(
        std::size_t limit,
        TileKernelFacts const& kernel,
        std::size_t scratchBytes,
        std::size_t wantedBytes)
    {
        std::size_t const beforeStages = kernel.hasLoaders ? ringUnit + ringStart : cooperativeExchangeBytes;
        std::size_t const room = limit - min(limit, kernel.staticSharedBytes + beforeStages);
        std::size_t const mostScratch = room - min<std::size_t>(room, kernel.hasLoaders ? maxStepBytes : 0);
        if(scratchBytes > mostScratch)
            fail<std::length_error>(
                {"alpaka::forEachTile: ",
                 scratchBytes,
                 " bytes of scratch exceed the ",
                 mostScratch,
                 " that the tiles leave"});
        std::size_t const stages
            = min(room - scratchBytes, kernel.hasLoaders ? maxRingBytes : wantedBytes) / ringUnit * ringUnit;
        return {static_cast<int>(stages), static_cast<int>(beforeStages + stages), static_cast<int>(scratchBytes)};
    }

    template<typename TSides, typename TUnit, typename TTag, typename TExtent, typename TFunction, typename... TArgs>
    void launchTiles(
        Executor<TTag> const& executor,
        TExtent const& extent,
        std::size_t scratchBytes,
        std::size_t stepBytes,
        TFunction const& function,
        TArgs const&... args)
    {
        using Shapes = TileShapes<LauncherOf<TTag>>;
        using Bulk = BulkCopies<LauncherOf<TTag>>;
        using Bounds
            = TileBounds<Bulk, Shapes::threadsFor(TSides::rows), Shapes::worksInPairs(TSides::rows, TSides::columns)>;
        using Kernel = TileKernel<TExtent, TSides, Bounds, TUnit, TensorMapsFor<Bulk, TArgs...>, TFunction>;
        using Task = OneElementTask<TileAcc<TTag>, Bounds, Kernel, TArgs...>;

        auto const facts = TileKernels<LauncherOf<TTag>>::template inspect<Task>(executor.device());
        std::size_t const wantedBytes = max<std::size_t>(Shapes::stages * stepBytes, 32 << 10);
        Kernel kernel{
            {},
            function,
            TileGrid<TExtent, TSides>{extent},
            planSharedMemory(maxSharedBytes(executor), facts, scratchBytes, wantedBytes)};
        if(facts.hasLoaders)
            kernel.maps.describe(args...);

        // Only loaders gain from blocks that stay. Some devices count a grid's threads in 32 bits.
        constexpr std::size_t cluster = Bounds::clusterBlocks;
        std::size_t const tiles = kernel.grid.count();
        auto const blocks
            = facts.hasLoaders
                ? min(core::divCeil(tiles, cluster), max<std::size_t>(processorsOf(executor) / cluster, 1)) * cluster
                : min<std::size_t>(tiles, 1 << 22);
        unsigned const blockThreads = facts.hasLoaders ? Bounds::maxThreads : Bounds::holders;
        submitLaunch(
            executor.queue(),
            Task{{{}, {static_cast<unsigned>(blocks), blockThreads, 1U}, {{args}..., kernel}}},
            static_cast<std::size_t>(kernel.shared.scratchStart) + scratchBytes);
    }

    template<
        typename TShape,
        typename TUnit = void,
        typename TTag,
        typename TExtent,
        typename TFunction,
        typename... TArgs>
    void tilesAsKernel(
        Executor<TTag> const& executor,
        TExtent const& extent,
        std::size_t scratchBytes,
        TFunction const& function,
        TArgs const&... args)
    {
        using Choice = Candidates<TileShapes<LauncherOf<TTag>>, TShape>;
        std::size_t const limit = maxSharedBytes(executor);
        withBestSides<Choice>(
            demandOf(extent, processorsOf(executor), limit - min(limit, cooperativeExchangeBytes + scratchBytes)),
            [&]<typename TSides>(TSides)
            {
                launchTiles<TSides, TUnit>(
                    executor, extent, scratchBytes, Choice::template stepBytes<TSides>, function, args...);
            });
    }
}
