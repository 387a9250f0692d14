// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Where a tile lies in a matrix, and where the tiles of a staged loop do.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::tiling
{
    //! The longest side of a matrix. Positions relative to a corner then fit an `int`.
    inline constexpr int maxSide = 1'000'000'000;

    template<std::integral TIdx>
    ALPAKA_FN_HOST_ACC int clampedToSides(TIdx index)
    {
        using Wide = std::conditional_t<sizeof(TIdx) <= 4 && std::is_signed_v<TIdx>, int, std::ptrdiff_t>;
        return static_cast<int>(max<Wide>(min<Wide>(static_cast<Wide>(index), maxSide), -maxSide));
    }

    //! The indices `[first, end)` that a matrix has along one side, counted from a tile's corner.
    struct Interval
    {
        ALPAKA_FN_HOST_ACC static Interval from(std::integral auto corner, std::size_t extent)
        {
            return Interval{0, static_cast<int>(extent)}.after(clampedToSides(corner));
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC bool holds(int index, int count = 1) const
        {
            return index >= first && index + count <= end;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC bool isEmpty() const
        {
            return first >= end;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC Interval after(int distance) const
        {
            return {first - distance, end - distance};
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC Interval below(int limit) const
        {
            return {first, min(end, limit)};
        }

        //! Those that a tile with this side has.
        [[nodiscard]] ALPAKA_FN_HOST_ACC Interval inTile(int side) const
        {
            return {max(first, 0), min(end, side)};
        }

        int first;
        int end;
    };

    //! A matrix as a tile sees it from its upper left corner.
    template<typename T, typename TLayout>
    struct Window
    {
        using Element = std::remove_const_t<T>;
        static constexpr bool isColumnMajor = std::is_same_v<TLayout, ColumnMajor>;
        static constexpr bool isStrided = std::is_same_v<TLayout, Strided>;

        [[nodiscard]] ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T* address(int row, int column) const
        {
            constexpr std::ptrdiff_t bytes = sizeof(T);
            std::ptrdiff_t const down = isColumnMajor ? bytes : rowPitch;
            std::ptrdiff_t const across = isColumnMajor || isStrided ? columnPitch : bytes;
            return advanced(
                matrix, static_cast<std::size_t>(down * (row - rows.first) + across * (column - columns.first)));
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC bool holds(int row, int column) const
        {
            return rows.holds(row) && columns.holds(column);
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC bool holdsTile(int tileRows, int tileColumns) const
        {
            return rows.holds(0, tileRows) && columns.holds(0, tileColumns);
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC bool hasContiguousRows() const
        {
            return !isColumnMajor && (!isStrided || columnPitch == sizeof(T));
        }

        //! Whether every row can be accessed in pieces of `bytes`, from the corner's column on.
        [[nodiscard]] ALPAKA_FN_HOST_ACC bool hasAlignedRows(std::size_t bytes) const
        {
            auto const start = reinterpret_cast<std::uintptr_t>(matrix) - columns.first * sizeof(T);
            return hasContiguousRows() && (start | static_cast<std::uintptr_t>(rowPitch)) % bytes == 0;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC Window moved(int down, int across) const
        {
            return {matrix, rowPitch, columnPitch, rows.after(down), columns.after(across)};
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC auto transposed() const
        {
            using Other
                = std::conditional_t<isStrided, Strided, std::conditional_t<isColumnMajor, RowMajor, ColumnMajor>>;
            return Window<T, Other>{matrix, columnPitch, rowPitch, columns, rows};
        }

        //! Transposed, if that makes its rows contiguous.
        [[nodiscard]] ALPAKA_FN_HOST_ACC auto byLines() const
        {
            if constexpr(isColumnMajor)
                return transposed();
            else
                return *this;
        }

        T* matrix;
        std::ptrdiff_t rowPitch; //!< Both are in bytes.
        std::ptrdiff_t columnPitch;
        Interval rows;
        Interval columns;
    };

    template<typename T, typename TLayout>
    ALPAKA_FN_HOST_ACC Window<T, TLayout> windowOf(
        Span<T, 2, TLayout> const& matrix,
        std::integral auto row,
        std::integral auto column)
    {
        auto const rowPitch = static_cast<std::ptrdiff_t>(matrix.pitches()[0]);
        auto const columnPitch = static_cast<std::ptrdiff_t>(matrix.pitches()[1]);
        return {
            matrix.data(),
            rowPitch,
            columnPitch,
            Interval::from(row, matrix.extent(0)),
            Interval::from(column, matrix.extent(1))};
    }

    //! A vector as a single row, or as a single column. It may be longer than a side, so the window has a part.
    template<bool TIsRow, typename T, typename TLayout>
    ALPAKA_FN_HOST_ACC auto windowOf(Span<T, 1, TLayout> const& vector, std::ptrdiff_t first)
    {
        auto const pitch = static_cast<std::ptrdiff_t>(vector.pitches()[0]);
        auto const size = static_cast<std::ptrdiff_t>(vector.extent(0));
        auto const skipped = max<std::ptrdiff_t>(min(first, size), 0);
        Window<T, PlainLayout<TLayout, 1>> const row{
            advanced(vector.data(), static_cast<std::size_t>(skipped * pitch)),
            0,
            pitch,
            {0, 1},
            Interval::from(first - skipped, clampedToSides(size - skipped))};
        if constexpr(TIsRow)
            return row;
        else
            return row.transposed();
    }

    //! Tiles that follow each other across a matrix, or down it.
    template<typename TWindow, int TRows, int TColumns, bool TGoesDown>
    struct Walk
    {
        using Element = typename TWindow::Element;
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr bool isColumnMajor = TWindow::isColumnMajor;
        static constexpr bool goesDown = TGoesDown;
        static constexpr int stride = TGoesDown ? TRows : TColumns;

        //! The walk for which the matrix ends after `length` elements.
        [[nodiscard]] ALPAKA_FN_HOST_ACC Walk cutAt(int length) const
        {
            Walk walk = *this;
            Interval& along = TGoesDown ? walk.start.rows : walk.start.columns;
            along = along.below(length);
            return walk;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC TWindow at(int step) const
        {
            return start.moved(TGoesDown ? step * stride : 0, TGoesDown ? 0 : step * stride);
        }

        TWindow start;
    };
}
