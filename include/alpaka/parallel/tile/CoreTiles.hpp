// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The operations on tiles where a team is one core. A tile is a dense matrix in the cache. A staged one is only a
//! window: the product packs it, once it is known which operand it is.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/tile/Arithmetic.hpp>
#include <alpaka/parallel/tile/CoreProduct.hpp>
#include <alpaka/parallel/tile/Lookahead.hpp>
#include <alpaka/parallel/tile/TileHeap.hpp>
#include <alpaka/parallel/tile/Window.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace alpaka::detail::tiling
{
    //! nvcc compiles a body for the GPU too, even where only a CPU runs it. So what a body calls is marked for both.
    template<typename T, int TRows, int TColumns>
    class DenseTile
    {
    public:
        using Element = T;
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr bool isStaged = false;

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOST_ACC explicit DenseTile(TileHeap& heap) : m_block(heap, sizeof(T) * TRows * TColumns)
        {
        }

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOST_ACC DenseTile(DenseTile const& other) : DenseTile(other.m_block.heap())
        {
            std::copy_n(other.data(), TRows * TColumns, data());
        }

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOST_ACC DenseTile(DenseTile&& other) noexcept
            : m_block(static_cast<TileHeap::Block&&>(other.m_block))
        {
        }

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOST_ACC DenseTile& operator=(DenseTile other) noexcept
        {
            m_block.swap(other.m_block);
            return *this;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOST_ACC ~DenseTile()
        {
        }

        [[nodiscard]] T* data() const
        {
            return m_block.data<T>();
        }

        [[nodiscard]] Window<T const, RowMajor> window() const
        {
            return windowOf(Span<T const, 2>{data(), Vec{TRows, TColumns}}, 0, 0);
        }

        [[nodiscard]] static Lookahead next()
        {
            return {};
        }

    private:
        TileHeap::Block m_block;
    };

    template<typename TWindow, int TRows, int TColumns>
    struct WindowTile
    {
        using Element = typename TWindow::Element;
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr bool isStaged = true;

        [[nodiscard]] ALPAKA_FN_HOST_ACC auto transposed() const
        {
            return WindowTile<decltype(current.transposed()), TColumns, TRows>{
                current.transposed(), following.transposed()};
        }

        //! The matrix may go on beyond the tile.
        [[nodiscard]] TWindow window() const
        {
            TWindow own = current;
            own.rows = own.rows.below(TRows);
            own.columns = own.columns.below(TColumns);
            return own;
        }

        [[nodiscard]] Lookahead next() const
        {
            return {following, TRows, TColumns};
        }

        TWindow current;
        TWindow following;
    };

    class CoreTiles
    {
    public:
        template<typename T, int TRows, int TColumns>
        using Values = DenseTile<T, TRows, TColumns>;

        template<typename T, int TRows, int TColumns, typename TFunction, typename... TInputs>
        Values<T, TRows, TColumns> generate(TFunction const& function, TInputs const&... inputs)
        {
            Values<T, TRows, TColumns> tile{m_heap};
            generateInto<TRows, TColumns, TInputs...>(tile.data(), function, inputs.data()...);
            return tile;
        }

        template<int TRows, int TColumns, typename TWindow, typename T = typename TWindow::Element>
        ALPAKA_DETAIL_VECTORISED Values<T, TRows, TColumns> load(TWindow const window, T outside)
        {
            Values<T, TRows, TColumns> tile{m_heap};
            packWindow(tile.data(), TColumns, window, TRows, TColumns, outside);
            return tile;
        }

        template<typename TStaged>
        auto hold(TStaged const& staged)
        {
            return load<TStaged::rows, TStaged::columns>(staged.current, typename TStaged::Element{});
        }

        //! Bands keep the lines of a column-major matrix in the cache.
        template<typename TWindow, typename TTile>
        ALPAKA_DETAIL_VECTORISED static void store(TWindow const window, TTile const& tile)
        {
            auto const down = window.rows.inTile(TTile::rows);
            auto const across = window.columns.inTile(TTile::columns);
            constexpr int band = TWindow::isColumnMajor ? blockSide : 1;
            auto const* __restrict const values = tile.data();
            for(int top = down.first; top < down.end; top += band)
                for(int column = across.first; column < across.end; ++column)
                    for(int row = top; row != (band == 1 ? top + 1 : min(top + band, down.end)); ++row)
                        *window.address(row, column) = values[row * TTile::columns + column];
        }

        //! Each lane of a vector has a total of its own, so that the compiler need not regroup anything.
        template<typename TTile, typename TOp, typename T = typename TTile::Element>
        ALPAKA_DETAIL_VECTORISED Values<T, TTile::rows, 1> reduceRows(TTile const& tile, TOp const& op)
        {
            Values<T, TTile::rows, 1> totals{m_heap};
            for(int row = 0; row != TTile::rows; ++row)
            {
                T lanes[blockSide];
                foldRows<TTile::columns / blockSide, blockSide>(lanes, tile.data() + row * TTile::columns, op);
                T quarter[4];
                foldRows<4, 4>(quarter, lanes, op);
                foldRows<4, 1>(totals.data() + row, quarter, op);
            }
            return totals;
        }

        template<typename TTile, typename TOp, typename T = typename TTile::Element>
        ALPAKA_DETAIL_VECTORISED Values<T, 1, TTile::columns> reduceColumns(TTile const& tile, TOp const& op)
        {
            Values<T, 1, TTile::columns> totals{m_heap};
            foldRows<TTile::rows, TTile::columns>(totals.data(), tile.data(), op);
            return totals;
        }

        template<typename TOperand, bool TAccumulates, typename TTile, typename TLeft, typename TRight>
        void multiplyAdd(TTile& sum, TLeft const& left, TRight const& right)
        {
            using Sum = std::remove_cvref_t<decltype(wrapping(*sum.data()))>;
            Span const elements{reinterpret_cast<Sum*>(sum.data()), Vec{TTile::rows, TTile::columns}};
            CoreProduct<Sum>::add(m_heap, elements, TRight::rows, left.window(), right.window(), right.next());
        }

        template<typename TVisit, typename... TWalks>
        static void stagedLoop(int steps, TVisit const& visit, TWalks const&... walks)
        {
            for(int step = 0; step != steps; ++step)
                visit(
                    step,
                    WindowTile<decltype(walks.start), TWalks::rows, TWalks::columns>{
                        walks.at(step), walks.at(step + 1)}...);
        }

    private:
        template<int TRows, int TColumns, typename... TInputs, typename T, typename TFunction>
        __attribute__((noinline)) ALPAKA_DETAIL_VECTORISED static void generateInto(
            T* __restrict values,
            TFunction const function,
            typename TInputs::Element const*... inputs)
        {
            for(int row = 0; row != TRows; ++row)
            {
                ALPAKA_DETAIL_KEEP_LOOP
                for(int column = 0; column != TColumns; ++column)
                    values[row * TColumns + column] = static_cast<T>(function(
                        row,
                        column,
                        inputs
                            [(TInputs::rows == 1 ? 0 : row * TInputs::columns)
                             + (TInputs::columns == 1 ? 0 : column)]...));
            }
        }

        template<int TRows, int TColumns, typename T, typename TOp>
        ALPAKA_FN_INLINE static void foldRows(T* __restrict totals, T const* values, TOp const& op)
        {
            std::copy_n(values, TColumns, totals);
            for(int row = 1; row != TRows; ++row)
            {
                ALPAKA_DETAIL_KEEP_LOOP
                for(int column = 0; column != TColumns; ++column)
                    totals[column] = combine(op, totals[column], values[row * TColumns + column]);
            }
        }

        TileHeap m_heap;
    };
}
