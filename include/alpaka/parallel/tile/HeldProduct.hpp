// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The product of two tiles within each warp. The right one is in shared memory; the left one is too, or is held.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/tile/Arithmetic.hpp>
#include <alpaka/parallel/tile/HeldTile.hpp>

namespace alpaka::detail::tiling
{
    //! By the warp's matrix instruction, a block of the sum at a time.
    template<typename TInstruction, typename TAcc, typename THolder>
    class InstructionProduct
    {
    public:
        ALPAKA_DETAIL_TILE_FN InstructionProduct(TAcc const& acc, THolder const& self) : m_acc(acc), m_self(self)
        {
        }

        template<typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void add(TSum& sum, TLeft const& left, TRight const& right) const
        {
            // A widened sum lasts for one pass, so that must be long enough to repay its conversion.
            constexpr int passDepth = widens ? (TRight::rows % 32 == 0 ? 32 : blockSide) : TInstruction::depth;
            ALPAKA_UNROLL()
            for(int k = 0; k != TRight::rows; k += passDepth)
                addPass<passDepth / TInstruction::depth>(sum, left, right, k);
        }

    private:
        using Layout = typename THolder::Layout;
        static constexpr int fragmentSlots = TInstruction::depth / TInstruction::groups;
        static constexpr bool widens = requires { typename TInstruction::Wide; };

        template<typename T>
        using Fragment = LaneValues<T, Layout::bandSlots, fragmentSlots>;

        //! Takes `TSteps` fragments of each band of the left operand past all blocks of the right one.
        template<int TSteps, typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void addPass(TSum& sum, TLeft const& left, TRight const& right, int firstK) const
        {
            constexpr int bands = THolder::template bands<TSum::rows>;
            // A held operand dictates the order of the depth, unless each lane needs all of it.
            constexpr int run = TLeft::isStaged || TInstruction::groups == 1 ? TInstruction::run : Layout::run;
            decltype(widened(Fragment<typename TLeft::Element>{})) lefts[TSteps][bands];
            ALPAKA_UNROLL()
            for(int i = 0; i != TSteps * bands; ++i)
            {
                int const k = firstK + i / bands * TInstruction::depth;
                if constexpr(TLeft::isStaged)
                    lefts[i / bands][i % bands]
                        = widened(read<run, false>(left, m_self.template bandStart<TSum::rows>(i % bands), k));
                else
                    lefts[i / bands][i % bands] = widened(take(left, i % bands, k));
            }

            ALPAKA_UNROLL()
            for(int column = 0; column != TSum::columns; column += blockSide)
            {
                int const firstSlot = column / Layout::groups;
                using Block = LaneValues<typename TSum::Element, Layout::bandSlots, Layout::blockSlots>;
                decltype(widened(Block{})) blocks[bands];
                ALPAKA_UNROLL()
                for(int band = 0; band != bands; ++band)
                    blocks[band].fill([&](int row, int slot)
                                      { return widens ? 0 : sum(band * Layout::bandSlots + row, firstSlot + slot); });
                ALPAKA_UNROLL()
                for(int step = 0; step != TSteps; ++step)
                {
                    int const k = firstK + step * TInstruction::depth;
                    auto const fragment
                        = widened(read<run, TInstruction::interleavesColumns>(right.transposed(), column, k));
                    ALPAKA_UNROLL()
                    for(int band = 0; band != bands; ++band)
                        TInstruction::multiplyAdd(m_acc, blocks[band], lefts[step][band], fragment);
                }
                ALPAKA_UNROLL()
                for(int i = 0; i != TSum::rowSlots * Layout::blockSlots; ++i)
                {
                    int const row = i / Layout::blockSlots;
                    auto const part = static_cast<typename TSum::Element>(
                        blocks[row / Layout::bandSlots](row % Layout::bandSlots, i % Layout::blockSlots));
                    auto& element = sum.words[row][firstSlot + i % Layout::blockSlots];
                    element = widens ? element + part : part;
                }
            }
        }

        template<typename TValues>
        ALPAKA_DETAIL_TILE_FN static auto widened(TValues const& values)
        {
            if constexpr(widens)
            {
                LaneValues<typename TInstruction::Wide, TValues::rowSlots, TValues::columnSlots> wide;
                wide.fill(values);
                return wide;
            }
            else
                return values;
        }

        template<
            int TRun,
            bool TReordersRows,
            typename TStaged,
            typename TFragment = Fragment<typename TStaged::Element>>
        ALPAKA_DETAIL_TILE_FN TFragment read(TStaged const& tile, int row, int k) const
        {
            if constexpr(TRun == TInstruction::run && requires { TInstruction::loadFragment(tile, 0, 0, 0U); })
                return TInstruction::loadFragment(tile, row, k, m_self.lane);
            else
            {
                int const own = m_self.firstRow();
                auto const seen = tile.from(
                    TReordersRows ? own % Layout::groups * Layout::run + own / Layout::groups : own,
                    m_self.group() % TInstruction::groups * TRun);
                TFragment fragment;
                fragment.template fillByRuns<TRun>(
                    [&](int rowSlot, int slot)
                    {
                        return seen.template read<TRun>(
                            row + rowSlot * Layout::groupLanes, k + slot * TInstruction::groups);
                    });
                return fragment;
            }
        }

        template<typename THeld, typename TFragment = Fragment<typename THeld::Element>>
        ALPAKA_DETAIL_TILE_FN TFragment take(THeld const& tile, int band, int k) const
        {
            TFragment fragment;
            fragment.template fillByRuns<fragmentSlots>(
                [&](int rowSlot, int)
                {
                    int const row = band * Layout::bandSlots + rowSlot;
                    if constexpr(TInstruction::groups == 1)
                        return tile.template gather<fragmentSlots>(m_acc, m_self, row, k);
                    else
                        return tile.template run<fragmentSlots>(row, k / Layout::groups);
                });
            return fragment;
        }

        TAcc const& m_acc;
        THolder m_self;
    };

    //! Each thread sums its own elements, with as many terms at once as one access reads of a line.
    template<typename TAcc, typename THolder>
    class ScalarProduct
    {
    public:
        ALPAKA_DETAIL_TILE_FN ScalarProduct(TAcc const& acc, THolder const& self) : m_acc(acc), m_self(self)
        {
        }

        template<typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void add(TSum& sum, TLeft const& left, TRight const& right) const
        {
            constexpr int terms = min<int>(chunkBytes / sizeof(typename TLeft::Element), 4);
            // Registers need constant indices. Otherwise the code should stay in the instruction cache.
            [[maybe_unused]] constexpr int unrolling = TLeft::isStaged ? 1 : TRight::rows / swizzleLines;
            ALPAKA_UNROLL(unrolling)
            for(int k = 0; k != TRight::rows; k += swizzleLines)
            {
                ALPAKA_UNROLL()
                for(int offset = 0; offset != swizzleLines; offset += terms)
                    addTerms<terms>(sum, left, right, k, offset);
            }
        }

    private:
        static constexpr int run = THolder::Layout::run;

        template<int TTerms, typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void addTerms(TSum& sum, TLeft const& left, TRight const& right, int k, int offset) const
        {
            using Sum = typename TSum::Element;
            LaneValues<typename TLeft::Element, TSum::rowSlots, TTerms> lefts;
            lefts.template fillByRuns<TTerms>(
                [&](int row, int)
                {
                    if constexpr(TLeft::isStaged)
                        return left.from(m_self.firstRow(), k)
                            .template read<TTerms>(m_self.template sharedRow<TSum::rows>(row), offset);
                    else
                        return left.template gather<TTerms>(m_acc, m_self, row, k + offset);
                });
            auto const rights = readRight<TTerms, TSum::columnSlots>(right.from(k, m_self.group() * run), offset);
            // Back and forth, so that each step shares an operand with the last, and reads fewer registers.
            ALPAKA_UNROLL()
            for(int i = 0; i != TTerms * TSum::rowSlots * TSum::columnSlots; ++i)
            {
                int const term = i / TSum::rowSlots / TSum::columnSlots;
                int const column = i / TSum::rowSlots % TSum::columnSlots;
                int const row = column % 2 == 0 ? i % TSum::rowSlots : TSum::rowSlots - 1 - i % TSum::rowSlots;
                sum.words[row][column] = addProduct<Sum>(sum(row, column), lefts(row, term), rights(term, column));
            }
        }

        //! Reads along whichever side is contiguous.
        template<int TTerms, int TSlots, typename TRight, typename T = typename TRight::Element>
        ALPAKA_DETAIL_TILE_FN static LaneValues<T, TTerms, TSlots> readRight(TRight const& right, int k)
        {
            constexpr int groups = THolder::Layout::groups;
            LaneValues<T, TTerms, TSlots> values;
            if constexpr(TRight::isColumnMajor)
            {
                LaneValues<T, TSlots, TTerms> lines;
                lines.template fillByRuns<TTerms>(
                    [&](int slot, int)
                    { return right.transposed().template read<TTerms>(slot / run * run * groups + slot % run, k); });
                values.fill([&](int term, int slot) { return lines(slot, term); });
            }
            else
                values.template fillByRuns<run>([&](int term, int slot)
                                                { return right.template read<run>(k + term, slot * groups); });
            return values;
        }

        TAcc const& m_acc;
        THolder m_self;
    };
}
