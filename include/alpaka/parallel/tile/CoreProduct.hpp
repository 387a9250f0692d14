// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The product of two tiles on one core.
//!
//! The right operand is packed into strips as wide as a patch of the sum that fills the vector registers. The left one
//! is packed a few rows at a time, which stay in the first cache while the strips stream past them. Packing also widens
//! the elements. What lies beyond a matrix's edge is not multiplied at all.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/tile/Lookahead.hpp>
#include <alpaka/parallel/tile/TileHeap.hpp>
#include <alpaka/parallel/tile/Window.hpp>
#include <alpaka/simd/Instructions.hpp>
#include <alpaka/simd/Memory.hpp>
#include <alpaka/simd/RegisterWidth.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace alpaka::detail::tiling
{
    //! Copies `rows` by `columns` of a window to rows that are `pitch` elements apart.
    template<typename T, typename TWindow>
    ALPAKA_FN_INLINE void packWindow(
        T* __restrict to,
        int pitch,
        TWindow const& from,
        int rows,
        int columns,
        T outside = {})
    {
        auto const copy = [&](Interval down, Interval across) __attribute__((always_inline))
        {
            if constexpr(TWindow::isColumnMajor)
            {
                for(int column = across.first; column < across.end; ++column)
                    for(int row = down.first; row < down.end; ++row)
                        // NOLINTNEXTLINE(bugprone-signed-char-misuse): bytes are numbers here
                        to[row * pitch + column] = static_cast<T>(*from.address(row, column));
            }
            else
                for(int row = down.first; row < down.end; ++row)
                    for(int column = across.first; column < across.end; ++column)
                        // NOLINTNEXTLINE(bugprone-signed-char-misuse)
                        to[row * pitch + column] = static_cast<T>(*from.address(row, column));
        };
        if(from.holdsTile(rows, columns))
            return copy({0, rows}, {0, columns});
        for(int row = 0; row != rows; ++row)
            std::fill_n(to + static_cast<std::ptrdiff_t>(row) * pitch, columns, outside);
        copy(from.rows.inTile(rows), from.columns.inTile(columns));
    }

    //! `TSum` is float, double or an unsigned integer, which wraps.
    template<typename TSum>
    class CoreProduct
    {
    public:
        //! The sides of `sum` are multiples of 16. `nextRight` is the right operand of the step after this one.
        template<typename TLeft, typename TRight>
        __attribute__((noinline)) ALPAKA_DETAIL_VECTORISED static void add(
            TileHeap& heap,
            Span<TSum, 2> const sum,
            int depth,
            TLeft const left,
            TRight const right,
            Lookahead nextRight)
        {
            int const rows = roundedUp(left.rows.inTile(static_cast<int>(sum.extent(0))).end, 2);
            int const columns = roundedUp(right.columns.inTile(static_cast<int>(sum.extent(1))).end, lanes);
            int const terms = min(depth, max(left.columns.end, right.rows.end));
            constexpr int blockRows = TLeft::isColumnMajor ? 8 * patchRows : patchRows;
            TileHeap::Block const strips{heap, (sum.extent(1) + stripColumns) * min(depth, +maxTerms) * sizeof(TSum)};
            TileHeap::Block const block{heap, std::size_t{blockRows} * leftPitch * sizeof(TSum)};

            for(int k = 0; k < terms; k += maxTerms)
            {
                int const count = min(terms - k, +maxTerms);
                packStrips(strips.data<TSum>(), right.moved(k, 0), count, columns);
                for(int top = 0; top < rows; top += blockRows)
                {
                    int const height = min(rows - top, +blockRows);
                    packWindow(block.data<TSum>(), leftPitch, left.moved(top, k), height, count);
                    Lookahead nextBlock{left.moved(top + height, k), min(rows - top - height, +blockRows), count};
                    addBlock(
                        sum.slice(Vec{top, 0}, Vec{height, columns}),
                        {block.data<TSum>(), strips.data<TSum>(), count},
                        nextBlock,
                        nextRight);
                }
            }
        }

    private:
        static constexpr int lanes = pack::cpuRegisterBytes / sizeof(TSum);
        using Pack = Simd<TSum, lanes>;

        static constexpr int patchRows = 6;
        static constexpr int patchPacks = pack::cpuRegisterCount / 8;
        static constexpr int stripColumns = patchPacks * lanes;
        static constexpr int maxTerms = 1024 / sizeof(TSum);
        static constexpr int leftPitch = maxTerms + 64 / sizeof(TSum); //!< It spreads the rows over the cache's sets.

        struct Packed
        {
            TSum const* left;
            TSum const* right;
            int terms;
        };

        static int roundedUp(int count, int multiple)
        {
            return core::divCeil(max(count, 0), multiple) * multiple;
        }

        //! A band at a time, so that each line of the source is used up while it is in the first cache.
        template<typename TRight>
        ALPAKA_FN_INLINE static void packStrips(TSum* strips, TRight const& right, int terms, int columns)
        {
            for(int k = 0; k < terms; k += blockSide)
                for(int column = 0; column < columns; column += stripColumns)
                    packWindow(
                        strips + (column * terms + k * stripColumns),
                        stripColumns,
                        right.moved(k, column),
                        min(terms - k, +blockSide),
                        stripColumns);
        }

        //! Whole patches, and at the edges ones of two rows or of one pack.
        __attribute__((noinline)) static void addBlock(
            Span<TSum, 2> sum,
            Packed const& packed,
            Lookahead& first,
            Lookahead& second)
        {
            auto const rows = static_cast<int>(sum.extent(0));
            auto const columns = static_cast<int>(sum.extent(1));
            auto const pitch = sum.pitches()[0] / sizeof(TSum);
            for(int row = 0; row != rows;)
            {
                bool const isHigh = rows - row >= patchRows;
                for(int column = 0; column != columns;)
                {
                    bool const isWide = columns - column >= stripColumns;
                    auto* const addToIt = isHigh ? (isWide ? addPatch<patchRows, patchPacks> : addPatch<patchRows, 1>)
                                                 : (isWide ? addPatch<2, patchPacks> : addPatch<2, 1>);
                    int const inStrip = column % stripColumns;
                    Packed const own{
                        packed.left + row * leftPitch,
                        packed.right + ((column - inStrip) * packed.terms + inStrip),
                        packed.terms};
                    addToIt(&sum(row, column), pitch, own, first.isDone() ? second : first);
                    column += isWide ? stripColumns : lanes;
                }
                row += isHigh ? patchRows : 2;
            }
        }

        template<int TRows, int TPacks>
        __attribute__((noinline)) static void addPatch(
            TSum* sum,
            std::size_t pitch,
            Packed const& packed,
            Lookahead& lookahead)
        {
            TSum const* const left = packed.left;
            TSum const* const right = packed.right;
            int const terms = packed.terms;
            auto const inSum = [=](int row, int pack) { return sum + row * pitch + pack * lanes; };
            Lookahead ahead = lookahead;
            Pack patch[TRows][TPacks];
            unrolled<TRows, TPacks>(
                [&](int row, int pack) __attribute__((always_inline))
                {
                    __builtin_prefetch(inSum(row, pack), 1, 2);
                    patch[row][pack] = Pack{};
                });

            auto const addTerm = [&](std::ptrdiff_t k) __attribute__((always_inline))
            {
                unrolled<TRows, TPacks>(
                    [&](std::ptrdiff_t row, std::ptrdiff_t pack) __attribute__((always_inline))
                    {
                        auto const b = simd::load<Pack>(right + k * stripColumns + pack * lanes);
                        patch[row][pack] = fused(Pack{left[row * leftPitch + k]}, b, patch[row][pack]);
                    });
            };
            std::ptrdiff_t k = 0;
            for(; k + 4 <= terms; k += 4)
            {
                ahead.prefetchNext();
                unrolled<4, 1>([&](int offset, int) __attribute__((always_inline)) { addTerm(k + offset); });
            }
            for(; k != terms; ++k)
                addTerm(k);

            unrolled<TRows, TPacks>(
                [&](int row, int pack) __attribute__((always_inline))
                { simd::store(inSum(row, pack), simd::load<Pack>(inSum(row, pack)) + patch[row][pack]); });
            lookahead = ahead;
        }

        ALPAKA_FN_INLINE static Pack fused(Pack const& a, Pack const& b, Pack const& c)
        {
            if constexpr(requires(typename Pack::Register x) { pack::instruction::fma(x, x, x); })
                return pack::perRegister<Pack>(
                    [](auto... x) __attribute__((always_inline)) { return pack::instruction::fma(x...); }, a, b, c);
            else
                return a * b + c;
        }

        //! Calls `visit(i, j)` without a loop, which g++ -O2 would keep, and with it keep the patch in memory.
        template<int TOuter, int TInner, typename TVisit>
        ALPAKA_FN_INLINE static void unrolled(TVisit const& visit)
        {
            [&]<int... TIndices>(std::integer_sequence<int, TIndices...>) __attribute__((always_inline))
            { (visit(TIndices / TInner, TIndices % TInner), ...); }(std::make_integer_sequence<int, TOuter * TInner>{});
        }
    };
}
