// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Operations.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace alpaka::detail::tiling
{
    //! Numbers the tiles of an extent, whose last two dimensions are a matrix.
    //!
    //! The numbers go down a stripe of some rows, and then across. So the tiles that are made at the same time form a
    //! square, and share the most operands in the cache.
    template<typename TExtent, typename TSides>
    class TileGrid
    {
    public:
        explicit TileGrid(TExtent const& extent) : m_counts(castVec<std::uint32_t>(extent))
        {
            m_counts[last - 1] = core::divCeil<std::uint32_t>(m_counts[last - 1], TSides::rows);
            m_counts[last] = core::divCeil<std::uint32_t>(m_counts[last], TSides::columns);
            if(volumeOf(m_counts) > highest<std::int32_t>)
                fail<std::length_error>(
                    {"alpaka::forEachTile: extent ", extent, " has 2^31 tiles or more; split the call"});
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::uint32_t count() const
        {
            return m_counts.prod();
        }

        //! The index of the tile's first element.
        [[nodiscard]] ALPAKA_FN_HOST_ACC TExtent corner(std::uint32_t number) const
        {
            auto index = unflatten(number, m_counts);
            std::uint32_t const top = index[last - 1] / stripeTiles * stripeTiles;
            std::uint32_t const height = min(m_counts[last - 1] - top, +stripeTiles);
            std::uint32_t const inStripe = (index[last - 1] - top) * m_counts[last] + index[last];
            index[last - 1] = (top + inStripe % height) * TSides::rows;
            index[last] = inStripe / height * TSides::columns;
            return castVec<Idx<TExtent>>(index);
        }

    private:
        static constexpr std::size_t last = Dim<TExtent>::value - 1;
        static constexpr std::uint32_t stripeTiles = core::divCeil(2048, TSides::rows);

        Vec<Dim<TExtent>, std::uint32_t> m_counts;
    };
}
