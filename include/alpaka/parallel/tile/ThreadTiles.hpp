// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The operations on tiles where a team is a block of threads. `TStaging` owns its shared memory and its barriers.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/tile/Arithmetic.hpp>
#include <alpaka/parallel/tile/HeldProduct.hpp>
#include <alpaka/parallel/tile/HeldTile.hpp>
#include <alpaka/parallel/tile/HeldTransfers.hpp>

#include <type_traits>

namespace alpaka::detail::tiling
{
    template<typename TAcc, typename TUnit, typename TStaging>
    class ThreadTiles : public TStaging
    {
        using Layout = typename TUnit::Layout;
        using Self = Holder<Layout, TStaging::threads / Layout::lanes>;

    public:
        template<typename T, int TRows, int TColumns>
        using Values = HeldTile<Self, T, TRows, TColumns>;

        //! The shuffle tells the compiler that all lanes have the same warp.
        ALPAKA_DETAIL_TILE_FN ThreadTiles(TAcc const& acc, unsigned thread, TStaging const& staging)
            : TStaging(staging)
            , m_acc(acc)
            , m_self{
                  warp::shfl(acc, static_cast<int>(thread / Layout::lanes), 0, Layout::lanes),
                  thread % Layout::lanes}
        {
        }

        //! Element (i, j) is `function(i, j, values...)`. An input with a single row or column is repeated.
        template<typename T, int TRows, int TColumns, typename TFunction, typename... TInputs>
        ALPAKA_DETAIL_TILE_FN Values<T, TRows, TColumns> generate(TFunction const& function, TInputs const&... inputs)
        {
            Values<T, TRows, TColumns> tile;
            tile.fill(
                [&](int row, int column)
                {
                    return function(
                        m_self.template row<TRows>(row),
                        m_self.template column<TColumns>(column),
                        inputs(TInputs::rows == 1 ? 0 : row, TInputs::columns == 1 ? 0 : column)...);
                });
            return tile;
        }

        template<int TRows, int TColumns, typename TWindow, typename T = typename TWindow::Element>
        ALPAKA_DETAIL_TILE_FN Values<T, TRows, TColumns> load(TWindow const& window, T outside)
        {
            this->beforeLoad();
            return loadHeld<Values<T, TRows, TColumns>>(m_self, window, outside);
        }

        template<typename TStaged>
        ALPAKA_DETAIL_TILE_FN auto hold(TStaged const& staged)
        {
            return readStaged(m_self, staged);
        }

        template<typename TWindow, typename THeld>
        ALPAKA_DETAIL_TILE_FN void store(TWindow const& window, THeld const& tile)
        {
            this->beforeStore();
            if(!this->tryBulkStore(m_self, window, tile))
            {
                this->sync(); // Others may still be reading what this overwrites.
                storeHeld(m_self, window, tile);
            }
        }

        template<typename THeld, typename TOp, typename T = typename THeld::Element>
        ALPAKA_DETAIL_TILE_FN Values<T, THeld::rows, 1> reduceRows(THeld const& tile, TOp const& op)
        {
            Values<T, THeld::rows, 1> totals;
            totals.fill(
                [&](int row, int)
                {
                    // Two chains hide each other's latency.
                    T even = tile(row, 0);
                    T odd = tile(row, 1);
                    ALPAKA_UNROLL()
                    for(int column = 2; column != THeld::columnSlots; column += 2)
                    {
                        even = combine(op, even, tile(row, column));
                        odd = combine(op, odd, tile(row, column + 1));
                    }
                    return combineLanes<Layout::groups, Layout::groupStride>(op, combine(op, even, odd));
                });
            return totals;
        }

        template<typename THeld, typename TOp, typename T = typename THeld::Element>
        ALPAKA_DETAIL_TILE_FN Values<T, 1, THeld::columns> reduceColumns(THeld const& tile, TOp const& op)
        {
            constexpr int columns = THeld::columns;
            constexpr int warps = min(Self::warps, THeld::rows / blockSide);
            static_assert(
                sizeof(T) * warps * columns <= TStaging::exchangeBytes,
                "alpaka::tile::reduceColumns: the tile is too wide for this team; reduce narrower tiles");
            auto* const partials = reinterpret_cast<T*>(this->exchange());
            ALPAKA_UNROLL()
            for(int column = 0; column != THeld::columnSlots; ++column)
            {
                T partial = tile(0, column);
                ALPAKA_UNROLL()
                for(int row = 1; row != THeld::rowSlots; ++row)
                    if(m_self.template ownsBand<THeld::rows>(row / Layout::bandSlots))
                        partial = combine(op, partial, tile(row, column));
                partial = combineLanes<Layout::groupLanes, Layout::rowStride>(op, partial);
                if(m_self.warp < warps && m_self.firstRow() == 0 && (columns != 1 || m_self.group() == 0))
                    partials[m_self.warp * columns + m_self.template column<columns>(column)] = partial;
            }
            this->sync();
            return generate<T, 1, columns>(
                [&](int, int column)
                {
                    T total = partials[column];
                    for(int warp = 1; warp != warps; ++warp)
                        total = combine(op, total, partials[warp * columns + column]);
                    return total;
                });
        }

        //! Without `TAccumulates`, the sum is known to be zero. `TOperand` picks the instruction.
        template<typename TOperand, bool TAccumulates, typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void multiplyAdd(TSum& sum, TLeft const& left, TRight const& right)
        {
            if constexpr(TRight::isStaged)
                this->inTurn(m_self.warp, [&] { multiplyAddStaged<TOperand, TAccumulates>(sum, left, right); });
            else
                multiplyAddHeld<TOperand, TAccumulates>(sum, left, right);
        }

    private:
        template<typename TOperand, bool TAccumulates, typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void multiplyAddStaged(TSum& sum, TLeft const& left, TRight const& right)
        {
            using Instruction = typename TUnit::template Instruction<TOperand>;
            if constexpr(TUnit::template multipliesTiles<TOperand, Self::warps, TLeft, TRight>)
                TUnit::template multiplyTiles<TAccumulates, Self::warps>(sum, left, right, m_self.warp);
            else if constexpr(requires { requires TRight::rows % Instruction::depth == 0; })
                InstructionProduct<Instruction, TAcc, Self>{m_acc, m_self}.add(sum, left, right);
            else
                ScalarProduct<TAcc, Self>{m_acc, m_self}.add(sum, left, right);
        }

        //! Every warp needs all of the right operand, so that goes through shared memory, some columns at a time.
        template<typename TOperand, bool TAccumulates, typename TSum, typename TLeft, typename TRight>
        ALPAKA_DETAIL_TILE_FN void multiplyAddHeld(TSum& sum, TLeft const& left, TRight const& right)
        {
            constexpr int width = partColumns<TRight>(TStaging::exchangeBytes, blockSide);
            using Part = Values<typename TSum::Element, TSum::rows, width>;
            Part parts[TSum::columns / width];
            ALPAKA_UNROLL()
            for(int index = 0; index != TSum::columns / width; ++index)
            {
                SwizzledTile<typename TRight::Element, TRight::rows, width, false> const staged{this->exchange()};
                writeStaged(m_self, staged, right.template slice<width>(index * width));
                this->publish();
                parts[index] = sum.template slice<width>(index * width);
                multiplyAddStaged<TOperand, TAccumulates>(parts[index], left, staged);
            }
            sum.fill([&](int row, int column)
                     { return parts[column / Part::columnSlots](row, column % Part::columnSlots); });
        }

        //! All `TCount` lanes get the same bits, if swapping the operands changes none.
        template<int TCount, int TStride, typename TOp, typename T>
        ALPAKA_DETAIL_TILE_FN T combineLanes(TOp const& op, T value) const
        {
            ALPAKA_UNROLL()
            for(int distance = TStride; distance != TCount * TStride; distance *= 2)
                value = combine(op, value, warp::shfl_xor(m_acc, value, distance, Layout::lanes));
            return value;
        }

        TAcc const& m_acc;
        Self m_self;
    };
}
