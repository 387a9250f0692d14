// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/span/Failures.hpp>
#include <alpaka/parallel/span/Layouts.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! The address `bytes` behind `start`. A negative distance has wrapped around.
    //! Pointers come by reference in this file, since nvcc 13 forgets that one is `restrict` when it passes by value.
    template<typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T* advanced(T* const& start, std::size_t bytes)
    {
        using Byte = std::conditional_t<std::is_const_v<T>, char const, char>;
        return reinterpret_cast<T*>(reinterpret_cast<Byte*>(start) + static_cast<std::ptrdiff_t>(bytes));
    }

    //! The extents and pitches of a span. The pitch of a contiguous dimension is a constant, and takes no room.
    template<std::size_t N, typename TLayout>
    class SpanShape
    {
    public:
        static constexpr std::size_t contiguous = contiguousDimension<TLayout, N>;

        [[nodiscard]] ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr std::size_t extent(std::size_t d) const
        {
            return m_values[d];
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr std::size_t pitch(std::size_t d, std::size_t elementBytes) const
        {
            return d == contiguous ? elementBytes : m_values[firstPitch + d];
        }

        ALPAKA_FN_HOST_ACC constexpr void setExtent(std::size_t d, std::size_t extent)
        {
            m_values[d] = extent;
        }

        ALPAKA_FN_HOST_ACC constexpr void set(std::size_t d, std::size_t extent, std::size_t pitch)
        {
            m_values[d] = extent;
            if(d != contiguous)
                m_values[firstPitch + d] = pitch;
        }

        //! Takes the components from `TFirst` on. With a loop here, nvcc 13 would lose track of the span's pointer, and
        //! so of its being `restrict`.
        template<std::size_t TFirst = 0, typename TExtents, typename TPitches, std::size_t... TDims>
        ALPAKA_FN_HOST_ACC constexpr void setAll(
            [[maybe_unused]] TExtents const& extents,
            [[maybe_unused]] TPitches const& pitches,
            std::index_sequence<TDims...>)
        {
            (set(TDims,
                 static_cast<std::size_t>(extents[TFirst + TDims]),
                 static_cast<std::size_t>(pitches[TFirst + TDims])),
             ...);
        }

        //! This recurses, because g++ -O2 would not unroll a loop, and so would not vectorise the caller.
        template<bool TChecked, std::size_t TD = 0, typename T, typename TIndex>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T* address(T* const& origin, TIndex const& index, std::size_t bytes = 0)
            const
        {
            if constexpr(TChecked && TD != N)
                checkIndex(static_cast<std::size_t>(index[TD]), m_values[TD], TD);
            if constexpr(TD == N && contiguous == N)
                return advanced(origin, bytes);
            else if constexpr(TD == N)
                return advanced(origin, bytes) + index[contiguous];
            else if constexpr(TD == contiguous)
                return address<TChecked, TD + 1>(origin, index, bytes);
            else
                return address<TChecked, TD + 1>(
                    origin, index, bytes + static_cast<std::size_t>(index[TD]) * m_values[firstPitch + TD]);
        }

    private:
        static constexpr std::size_t firstPitch = contiguous == 0 && N != 0 ? N - 1 : N;
        static constexpr std::size_t count = N == 0 ? 1 : contiguous == N ? 2 * N : 2 * N - 1;

        std::size_t m_values[count] = {}; //!< The extents, then the pitches.
    };
}
