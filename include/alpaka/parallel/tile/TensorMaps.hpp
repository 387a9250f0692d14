// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A bulk copy needs a descriptor of its array, which only the host can make. So the host describes every matrix among
//! a call's arguments, and the device looks up the one that a window lies in. A body sees plain spans, and may cut
//! them.

#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Half.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/tile/Window.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace alpaka::detail::tiling
{
    template<typename T>
    inline constexpr bool isMappable = false;

    template<typename T, std::size_t N, typename TLayout>
    inline constexpr bool isMappable<Span<T, N, TLayout>>
        = N >= 2 && N <= TensorShape::rank && pack::Lane<std::remove_const_t<T>>;

    //! The place of a window in an array that has a descriptor.
    template<typename TDescriptor>
    struct Placement
    {
        //! Whether the copy of a tile would be cut off just where the window cuts it.
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool clipsAlike(int lines, int length) const
        {
            return usableLines >= lines && usableLength >= length;
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN Placement moved(int lines, int along) const
        {
            Placement place = *this;
            place.corner[0] += along;
            place.corner[1] += lines;
            return place;
        }

        //! Calls `visit(corner, address, number)` for each box of a SwizzledTile that begins at this place.
        template<typename TTile, typename TVisit>
        ALPAKA_DETAIL_TILE_FN void forEachBox(TTile const& tile, TVisit const& visit) const
        {
            constexpr int elementBytes = sizeof(typename TTile::Element);
            unsigned number = 0;
            ALPAKA_UNROLL()
            for(int panel = 0; panel != TTile::panels; ++panel)
            {
                ALPAKA_UNROLL()
                for(int line = 0; line < TTile::lines; line += boxLinesFor(elementBytes))
                    visit(
                        moved(line, panel * panelLineBytes / elementBytes).corner,
                        tile.data + panel * TTile::panelBytes + line * panelLineBytes,
                        number++);
            }
        }

        TDescriptor const* descriptor;
        int corner[TensorShape::rank];

        //! How far copies may go from the corner: to the window's end, or on and on if the array ends there too.
        //! Both are 0 if there is no descriptor.
        int usableLines;
        int usableLength;
    };

    //! Tells which element of an array an address is. No block loads before it knows, so this avoids divisions.
    class TensorIndex
    {
    public:
        TensorIndex() = default;

        explicit TensorIndex(TensorShape const& shape)
            : m_data(reinterpret_cast<std::uintptr_t>(shape.data))
            , m_linePitch(shape.pitches[1])
            , m_elementBytes(static_cast<int>(shape.pitches[0]))
            , m_lines(shape.extents[1])
            , m_length(shape.extents[0])
        {
            for(int d = 1; d != TensorShape::rank; ++d)
                m_levels[d - 1] = {shape.pitches[d], 1 / static_cast<double>(shape.pitches[d]), shape.extents[d], d};
            std::ranges::sort(m_levels, std::greater{}, &Level::pitch);
            m_bytes = m_levels[0].pitch * m_levels[0].extent;
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool exists() const
        {
            return m_bytes != 0;
        }

        //! The rows of a window are its lines, here and below.
        template<typename TWindow>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool mayHold(TWindow const& window) const
        {
            return offsetOf(window) < m_bytes && m_linePitch == static_cast<std::uint64_t>(window.rowPitch)
                && m_elementBytes == sizeof(typename TWindow::Element);
        }

        //! Sets all but the descriptor. False unless the window's matrix is a part of this array.
        template<typename TWindow, typename TPlace>
        ALPAKA_DETAIL_TILE_FN bool locate(TWindow const& window, TPlace& place) const
        {
            bool isInside = true;
            if(std::uint64_t rest = offsetOf(window); rest != 0)
            {
                ALPAKA_UNROLL()
                for(Level const& level : m_levels)
                {
                    // The half keeps the rounding from reaching the next whole number.
                    auto const index
                        = static_cast<int>(min((static_cast<double>(rest) + 0.5) * level.inverse, 1. * maxSide));
                    rest -= index * level.pitch;
                    isInside = isInside && index < level.extent;
                    ALPAKA_UNROLL()
                    for(int d = 1; d != TensorShape::rank; ++d)
                        place.corner[d] = d == level.dimension ? index : place.corner[d];
                }
                rest /= sizeof(typename TWindow::Element);
                isInside = isInside && rest < static_cast<std::uint64_t>(m_length);
                place.corner[0] = static_cast<int>(rest);
            }
            return isInside && fit(place.corner[0], place.usableLength, window.columns, m_length)
                && fit(place.corner[1], place.usableLines, window.rows, m_lines);
        }

    private:
        struct Level
        {
            std::uint64_t pitch;
            double inverse;
            int extent;
            int dimension;
        };

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN std::uint64_t offsetOf(auto const& window) const
        {
            return reinterpret_cast<std::uintptr_t>(window.matrix) - m_data;
        }

        //! Turns the index of the matrix's first element into that of the corner. False unless the matrix lies within
        //! the array, and begins where that does if the corner is before it.
        ALPAKA_DETAIL_TILE_FN static bool fit(int& index, int& usable, Interval matrix, int extent)
        {
            bool const beginsAlike = matrix.first <= 0 || index == 0;
            index -= matrix.first;
            usable = matrix.end == extent - index ? highest<int> : matrix.end;
            return beginsAlike && matrix.end <= extent - index;
        }

        std::uintptr_t m_data = 0;
        std::uint64_t m_bytes = 0; //!< It is 0 if the array has no descriptor.
        std::uint64_t m_linePitch = 0;
        int m_elementBytes = 0;
        int m_lines = 0;
        int m_length = 0;
        Level m_levels[TensorShape::rank - 1]{}; //!< The outer dimensions, from the widest pitch down.
    };

    //! The matrices are the last two dimensions, or in a column-major span the first two.
    template<typename T, std::size_t N, typename TLayout>
    TensorShape tensorShapeOf(Span<T, N, TLayout> const& array)
    {
        TensorShape shape{reinterpret_cast<std::byte const*>(array.data()), {}, {}};
        std::uint64_t reach = 0;
        for(std::size_t d = 0; d != TensorShape::rank; ++d)
        {
            std::size_t const own = std::is_same_v<TLayout, ColumnMajor> ? d : N - 1 - d;
            // A dimension that goes nowhere gets a pitch that no element reaches.
            bool const moves = d < 2 || (d < N && array.pitches()[own] != 0 && array.extent(own) != 1);
            shape.extents[d] = moves ? static_cast<int>(array.extent(own)) : 1;
            shape.pitches[d] = moves ? static_cast<std::uint64_t>(array.pitches()[own]) : 0;
            reach += (shape.extents[d] - std::uint64_t{1}) * shape.pitches[d];
        }
        std::replace(
            shape.pitches + 2, std::end(shape.pitches), std::uint64_t{0}, (reach / chunkBytes + 1) * chunkBytes);
        return shape;
    }

    template<typename TBulkCopies, std::size_t TCount>
    class TensorMaps
    {
    public:
        using Place = Placement<typename TBulkCopies::Descriptor>;

        template<typename... TArgs>
        void describe(TArgs const&... args)
        {
            [[maybe_unused]] std::size_t next = 0;
            [[maybe_unused]] auto const describeOne = [&]<typename TArg>([[maybe_unused]] TArg const& argument)
            {
                if constexpr(isMappable<TArg>)
                {
                    auto const shape = tensorShapeOf(argument);
                    bool const hasLines = shape.pitches[0] == sizeof(*argument.data()) && shape.pitches[1] != 0;
                    if(!argument.empty() && hasLines && TBulkCopies::describe(m_descriptors[next], shape))
                        m_indices[next] = TensorIndex{shape};
                    ++next;
                }
            };
            (describeOne(args), ...);
        }

        //! A box must start at a multiple of 16 bytes.
        template<typename TWindow>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN Place locate(TWindow const& window) const
        {
            unsigned array = TCount;
            ALPAKA_UNROLL()
            for(unsigned other = 0; other != TCount; ++other)
                array = m_indices[other].mayHold(window) ? other : array;
            if(array == TCount || !window.hasAlignedRows(chunkBytes))
                return {};
            Place place{&m_descriptors[array], {}, 0, 0};
            return m_indices[array].locate(window, place) ? place : Place{};
        }

        //! The number of a place's array.
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int arrayOf(Place const& place) const
        {
            return static_cast<int>(place.descriptor - m_descriptors);
        }

        ALPAKA_DETAIL_TILE_FN void prefetch() const
        {
            for(std::size_t array = 0; array != TCount; ++array)
                if(m_indices[array].exists())
                    TBulkCopies::prefetch(m_descriptors[array]);
        }

    private:
        typename TBulkCopies::Descriptor m_descriptors[max<std::size_t>(TCount, 1)]{};
        TensorIndex m_indices[max<std::size_t>(TCount, 1)];
    };

    //! For a back end without bulk copies.
    struct NoTensorMaps
    {
        static void describe(auto const&... /* args */)
        {
        }
    };

    template<typename TBulkCopies, typename... TArgs>
    using TensorMapsFor
        = std::conditional_t<TBulkCopies::exist, TensorMaps<TBulkCopies, (0U + ... + isMappable<TArgs>)>, NoTensorMaps>;
}
