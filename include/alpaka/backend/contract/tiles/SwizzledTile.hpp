// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>

namespace alpaka::detail::tiling
{
    inline constexpr int panelLineBytes = 128;
    inline constexpr int chunkBytes = 16;
    inline constexpr int swizzleLines = panelLineBytes / chunkBytes;

    //! A tile in shared memory. Its lines are its rows, or with `TIsColumnMajor` its columns.
    //!
    //! The lines are cut into panels of 128 bytes across, which lie one after the other. Within a panel, chunk `c` of
    //! line `l` lies at `c ^ l % 8`, so that a column of chunks is spread over all banks. The bulk copies and the
    //! matrix instructions of NVIDIA's GPUs know this form. A panel has room for a multiple of `TLineMultiple` lines.
    template<typename T, int TRows, int TColumns, bool TIsColumnMajor, int TLineMultiple = swizzleLines>
    struct SwizzledTile
    {
        using Element = T;
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr bool isColumnMajor = TIsColumnMajor;
        static constexpr bool isStaged = true;

        static constexpr int lines = TIsColumnMajor ? TColumns : TRows;
        static constexpr int lineBytes = (TIsColumnMajor ? TRows : TColumns) * static_cast<int>(sizeof(T));
        static constexpr int panels = core::divCeil(lineBytes, panelLineBytes);
        static constexpr int panelBytes = core::divCeil(lines, TLineMultiple) * TLineMultiple * panelLineBytes;
        static constexpr int bytes = panels * panelBytes;

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN auto transposed() const
        {
            return SwizzledTile<T, TColumns, TRows, !TIsColumnMajor, TLineMultiple>{data, origin};
        }

        //! The same memory as a tile whose rows are its lines.
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN auto byLines() const
        {
            if constexpr(TIsColumnMajor)
                return transposed();
            else
                return *this;
        }

        //! The tile as seen from an element. The compiler can then fold constant distances into the instructions.
        //! \pre Within a panel's line and within 8 lines, no such distance has a bit in common with this position.
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN SwizzledTile from(unsigned row, unsigned column) const
        {
            return {data, swizzled(row, column) + unswizzled(row, column)};
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN std::byte* address(unsigned row, unsigned column) const
        {
            return data + (origin ^ swizzled(row, column)) + unswizzled(row, column);
        }

        //! `TCount` elements of a row, from a column that is a multiple of that.
        template<int TCount>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN LaneValues<T, 1, TCount> read(int row, int column) const
        {
            constexpr int width = accessWidth<TCount>;
            LaneValues<T, 1, TCount> values;
            values.template fillByRuns<width>(
                [&](int, int first) { return LaneValues<T, 1, width>::readFrom(address(row, column + first)); });
            return values;
        }

        template<int TCount>
        ALPAKA_DETAIL_TILE_FN void write(int row, int column, LaneValues<T, 1, TCount> const& values) const
        {
            constexpr int width = accessWidth<TCount>;
            ALPAKA_UNROLL()
            for(int first = 0; first != TCount; first += width)
                values.template run<width>(0, first).writeTo(address(row, column + first));
        }

        std::byte* data;
        unsigned origin = 0;

    private:
        ALPAKA_DETAIL_TILE_FN static unsigned lineOf(unsigned row, unsigned column)
        {
            return TIsColumnMajor ? column : row;
        }

        ALPAKA_DETAIL_TILE_FN static unsigned byteOf(unsigned row, unsigned column)
        {
            return (TIsColumnMajor ? row : column) * unsigned{sizeof(T)};
        }

        //! The chunk's place in its line, and the rest of an element's offset.
        ALPAKA_DETAIL_TILE_FN static unsigned swizzled(unsigned row, unsigned column)
        {
            return (byteOf(row, column) / chunkBytes ^ lineOf(row, column)) % swizzleLines * chunkBytes;
        }

        ALPAKA_DETAIL_TILE_FN static unsigned unswizzled(unsigned row, unsigned column)
        {
            unsigned const byte = byteOf(row, column);
            return byte / panelLineBytes * panelBytes + lineOf(row, column) * panelLineBytes + byte % chunkBytes;
        }

        template<int TCount>
        static constexpr int accessWidth = TIsColumnMajor ? 1 : min<int>(TCount, chunkBytes / sizeof(T));
    };
}
