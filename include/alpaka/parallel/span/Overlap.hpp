// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Whether spans share bytes. Interleaved ones, such as two columns of a matrix, do not.

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace alpaka::detail
{
    //! The sums of at most `TCapacity` terms, each of which is a pitch times a factor from 0 to a limit.
    template<std::size_t TCapacity>
    class PitchSums
    {
    public:
        //! The pitch counts without its sign.
        void add(std::ptrdiff_t signedPitch, std::size_t limit)
        {
            Term const term{signedPitch < 0 ? -signedPitch : signedPitch, static_cast<std::ptrdiff_t>(limit)};
            if(term.pitch == 0 || limit == 0)
                return;
            m_largest += term.pitch * term.limit;
            for(std::size_t k = 0; k != m_count; ++k)
                if(m_terms[k].pitch == term.pitch)
                {
                    m_terms[k].limit += term.limit;
                    return;
                }
            m_terms[m_count++] = term;
            for(std::size_t k = m_count - 1; k != 0 && m_terms[k - 1].pitch < m_terms[k].pitch; --k)
                std::swap(m_terms[k - 1], m_terms[k]);
        }

        [[nodiscard]] std::ptrdiff_t largest() const
        {
            return m_largest;
        }

        //! Whether a sum lies in [low, high]. The slices of an array take a few steps. The general problem is hard, so
        //! after a million the answer is yes.
        [[nodiscard]] bool reaches(std::ptrdiff_t low, std::ptrdiff_t high) const
        {
            int steps = 1 << 20;
            return search(0, m_largest, low, high, steps);
        }

    private:
        struct Term
        {
            std::ptrdiff_t pitch;
            std::ptrdiff_t limit;
        };

        //! `largest` is the largest sum of the terms from `first` on.
        bool search(std::size_t first, std::ptrdiff_t largest, std::ptrdiff_t low, std::ptrdiff_t high, int& steps)
            const
        {
            if(high < 0 || low > largest)
                return false;
            if(low <= 0 || first >= min(m_count, TCapacity) || --steps < 0) // g++ 13 must see the bound.
                return true;
            auto const [pitch, limit] = m_terms[first];
            auto divisor = pitch;
            for(auto k = first + 1; k < m_count; ++k)
                divisor = std::gcd(divisor, m_terms[k].pitch);
            if(high / divisor * divisor < low)
                return false;
            auto const rest = largest - pitch * limit;
            auto const most = min(limit, high / pitch);
            for(auto factor = low > rest ? core::divCeil(low - rest, pitch) : 0; factor <= most; ++factor)
                if(search(first + 1, rest, low - factor * pitch, high - factor * pitch, steps))
                    return true;
            return false;
        }

        Term m_terms[TCapacity + 1] = {}; //!< The largest pitch is first.
        std::size_t m_count = 0;
        std::ptrdiff_t m_largest = 0;
    };

    //! Where the elements of a span lie, free of their type and layout.
    template<std::size_t N>
    struct Footprint
    {
        template<typename T, typename TLayout>
        explicit Footprint(Span<T, N, TLayout> const& elements)
            : origin(reinterpret_cast<std::intptr_t>(elements.data()))
            , elementBytes(sizeof(T))
            , extents(elements.extents())
            , pitches(castVec<std::ptrdiff_t>(elements.pitches()))
        {
        }

        //! The address of the element that lies lowest, or highest. \pre There is one.
        [[nodiscard]] std::intptr_t outermost(bool isHighest) const
        {
            auto address = origin;
            for(std::size_t d = 0; d != N; ++d)
                if((pitches[d] > 0) == isHighest)
                    address += pitches[d] * static_cast<std::ptrdiff_t>(extents[d] - 1);
            return address;
        }

        //! Whether each index gives the same bytes in both. \pre The extents are equal.
        [[nodiscard]] bool coincidesWith(Footprint const& other) const
        {
            for(std::size_t d = 0; d != N; ++d)
                if(extents[d] > 1 && pitches[d] != other.pitches[d])
                    return false;
            return origin == other.origin && elementBytes == other.elementBytes;
        }

        //! It counts up from our lowest element and down from the other's highest, and looks for a place to meet.
        template<std::size_t M>
        [[nodiscard]] bool overlaps(Footprint<M> const& other) const
        {
            if(!extents.all() || !other.extents.all())
                return false;
            PitchSums<N + M> sums;
            for(std::size_t d = 0; d != N; ++d)
                sums.add(pitches[d], extents[d] - 1);
            for(std::size_t d = 0; d != M; ++d)
                sums.add(other.pitches[d], other.extents[d] - 1);
            auto const distance = other.outermost(true) - outermost(false);
            return sums.reaches(distance - elementBytes + 1, distance + other.elementBytes - 1);
        }

        //! Whether two indices share bytes. It tries each dimension as the first in which they differ.
        [[nodiscard]] bool overlapsItself() const
        {
            for(std::size_t first = 0; first != N && extents.all(); ++first)
                if(extents[first] > 1)
                {
                    PitchSums<N> sums;
                    for(auto d = first + 1; d < N; ++d)
                        sums.add(pitches[d], 2 * (extents[d] - 1));
                    auto const middle = sums.largest() / 2 - max(pitches[first], -pitches[first]);
                    sums.add(pitches[first], extents[first] - 2);
                    if(sums.reaches(middle - elementBytes + 1, middle + elementBytes - 1))
                        return true;
                }
            return false;
        }

        std::intptr_t origin;
        std::ptrdiff_t elementBytes;
        Vec<DimInt<N>, std::size_t> extents;
        Vec<DimInt<N>, std::ptrdiff_t> pitches;
    };

    template<std::size_t N>
    void checkDistinctElements(char const* call, Footprint<N> const& out)
    {
        if(out.overlapsItself())
            fail<std::invalid_argument>(
                {"alpaka::",
                 call,
                 ": the destination's elements overlap each other, with extents ",
                 out.extents,
                 " and pitches ",
                 out.pitches,
                 "; give each element its own memory"});
    }

    template<std::size_t N, std::size_t M>
    void checkDisjoint(char const* call, Footprint<N> const& out, Footprint<M> const& in, char const* remedy)
    {
        if(out.overlaps(in))
            fail<std::invalid_argument>(
                {"alpaka::",
                 call,
                 ": the destination overlaps an input: it has extents ",
                 out.extents,
                 " and pitches ",
                 out.pitches,
                 ", and the input starts ",
                 in.origin - out.origin,
                 " bytes behind it with extents ",
                 in.extents,
                 " and pitches ",
                 in.pitches,
                 "; ",
                 remedy});
    }
}
