// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `transform` on the back ends with warps.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TTile>
    struct TransformTile
    {
        template<typename TAcc, typename TOut, typename TFunction, typename... TIns>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            std::size_t count,
            bool isAligned,
            TOut* out,
            TFunction const& function,
            TIns const*... in) const
        {
            visitTile<TTile, TAcc, Unpacked<TTile>>(
                coordsIn<TTile::threads>(acc),
                std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TTile::size,
                count,
                isAligned,
                [&](auto const& warpTile) { warpTile.store(out, warpTile.template map<TOut>(function, in...)); });
        }
    };

    template<typename TTuning, typename TTag, typename TOut, typename TFunction, typename... TIns>
    void transformTiles(Executor<TTag> const& executor, Span<TOut> out, TFunction const& function, TIns const*... in)
    {
        using Shape = Tile<typename TTuning::Transform, TOut, TIns...>;
        constexpr std::size_t most = TTuning::maxBlocksPerLaunch * Shape::size;
        auto const isAlignedAt
            = [&](std::size_t i) { return (Shape::isAligned(out.data() + i) && ... && Shape::isAligned(in + i)); };
        // Single accesses of under four bytes are slow. If all arrays reach alignment together, the rest starts there.
        std::size_t head = 0;
        if(Shape::pack > 4 && out.size() / Shape::size >= TTuning::minPeeledTiles)
            while(head != Shape::pack && !isAlignedAt(head))
                ++head;
        head %= Shape::pack;
        for(std::size_t first = 0, count = 0; first < out.size(); first += count)
        {
            count = first < head ? head : min(most, out.size() - first);
            bool const isAligned = isAlignedAt(first);
            auto const tiles = core::divCeil<std::size_t>(count, Shape::size);
            launchTiles<Shape, allowDependentLaunch<TOut, TFunction, TIns...>>(
                executor, tiles, TransformTile<Shape>{}, count, isAligned, out.data() + first, function, in + first...);
        }
    }

    //! A transform with this function and no input clears an array.
    struct Zero
    {
        ALPAKA_FN_HOST_ACC int operator()() const
        {
            return 0;
        }
    };
}

template<>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::Zero> : std::true_type
{
};
