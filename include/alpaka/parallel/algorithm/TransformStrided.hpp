// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `transform` of arrays with gaps, or with different layouts. It is a `forEach` over tiles of the two inner loops.

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/ForEach.hpp>
#include <alpaka/parallel/algorithm/HostTransform.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>
#include <alpaka/parallel/algorithm/LoopNest.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/span/RowAlignment.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! A GPU thread's tile is a short column. It loads all of that before it stores any, so the loads overlap.
    //!
    //! If an input is transposed, several threads take the rows of a longer column in turn. A warp then covers a few
    //! runs in either direction, instead of one run in one and 32 single elements in the other.
    template<unsigned TRows>
    struct TransformColumn
    {
        //! So many neighbouring threads have neighbouring columns.
        static constexpr std::size_t run = 8;

        template<typename TDim>
        [[nodiscard]] Sizes<TDim> tilesOf(Sizes<TDim> extents) const
        {
            extents.y() = core::divCeil(extents.y(), std::size_t{TRows} << turnBits);
            if(turnBits != 0)
                extents.x() = core::divCeil(extents.x(), run) * run << turnBits;
            extents.x() += lead;
            return extents;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<std::size_t N, typename TFunction, typename TOut, typename... TIns>
        ALPAKA_FN_ACC void operator()(
            Sizes<DimInt<N>> at,
            TFunction const& function,
            Span<TOut, N, Strided> const& out,
            Span<TIns, N, Strided> const&... in) const
        {
            std::size_t const turns = 1U << turnBits;
            at.y() = (at.y() * TRows << turnBits) + (at.x() / run & (turns - 1));
            at.x() = (at.x() / run >> turnBits) * run + at.x() % run - lead; // It wraps around in an idle thread.
            if(at.y() >= out.extent(N - 2) || at.x() >= out.extent(N - 1))
                return;
            auto const rows = min<std::size_t>((out.extent(N - 2) - at.y() + turns - 1) >> turnBits, TRows);
            transformLine(
                static_cast<unsigned>(rows), function, lineOf(out, at, N - 2, turns), lineOf(in, at, N - 2, turns)...);
        }

        unsigned turnBits; //!< The logarithm of the threads that share a column.
        unsigned lead; //!< The idle threads at the start of a row.

    private:
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TFunction, typename TOut, typename... TIns>
        ALPAKA_FN_ACC static void transformLine(
            unsigned count,
            TFunction const& function,
            Line<TOut> out,
            Line<TIns>... in)
        {
            RawArray<TOut, TRows> values;
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TRows; ++row)
                if(row < count)
                    values[row] = static_cast<TOut>(function(in[row]...));
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TRows; ++row)
                if(row < count)
                    out[row] = values[row];
        }
    };

    //! A core's tile.
    template<typename TStreaming>
    struct TransformRows
    {
        template<typename TDim>
        [[nodiscard]] Sizes<TDim> tilesOf(Sizes<TDim> extents) const
        {
            extents.y() = core::divCeil(extents.y(), rows);
            extents.x() = core::divCeil(extents.x(), columns);
            return extents;
        }

        template<std::size_t N, typename TFunction, typename TOut, typename... TIns>
        void operator()(
            Sizes<DimInt<N>> at,
            TFunction const& function,
            Span<TOut, N, Strided> const& out,
            Span<TIns, N, Strided> const&... in) const
        {
            at[N - 2] *= rows;
            at[N - 1] *= columns;
            auto const count = min(out.extent(N - 1) - at[N - 1], columns);
            for(auto const end = min(at[N - 2] + rows, out.extent(N - 2)); at[N - 2] != end; ++at[N - 2])
                transformLine(count, function, lineOf(out, at, N - 1), lineOf(in, at, N - 1)...);
        }

        std::size_t rows;
        std::size_t columns;

    private:
        template<typename TFunction, typename TOut, typename... TIns>
        static void transformLine(std::size_t count, TFunction const& function, Line<TOut> out, Line<TIns>... in)
        {
            if(count >= HostTuning::minVectorisedRow && (out.isContiguous() && ... && in.isContiguous()))
                return transformRun<TStreaming>(count, false, out.first, function, in.first...);
            for(std::size_t i = 0; i != count; ++i)
                out[i] = static_cast<TOut>(function(in[i]...));
        }
    };

    //! `isCrossed` says that an input has its neighbours in the second innermost dimension.
    template<typename TTag, typename TFunction, typename TOut, std::size_t N, typename... TIns>
    void transformByTiles(
        Executor<TTag> const& executor,
        bool isCrossed,
        TFunction const& function,
        Span<TOut, N, Strided> const& out,
        Span<TIns, N, Strided> const&... in)
    {
        auto const forEachTile = [&](auto const& tile)
        { alpaka::forEach(executor, tile.tilesOf(out.extents()), tile, function, out, in...); };
        if constexpr(HostLoopsOf<TTag>::runsForEach)
        {
            auto const columns = min(out.extent(N - 1), isCrossed ? HostTuning::crossedColumns : HostTuning::minChunk);
            forEachTile(TransformRows<StreamingStores<DevOfTag<TTag>>>{HostTuning::minChunk / columns, columns});
        }
        else
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                {
                    constexpr std::size_t rows = TTuning::transformColumnBytes / max<std::size_t>(sizeof(TOut), 4);
                    using Tile = TransformColumn<max<std::size_t>(rows, 1)>;
                    forEachTile(isCrossed ? Tile{2, 0} : Tile{0, leadInLine(out, 0, TTuning::cacheLineBytes)});
                });
    }
}
