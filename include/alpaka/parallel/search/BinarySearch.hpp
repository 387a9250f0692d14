// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Several binary searches that take their steps together and without branches, so that their loads overlap.
    template<typename TQuery, unsigned TWays>
    class BinarySearches
    {
    public:
        //! They are for the queries `first + k * spacing` below `last`. \pre `first < last`
        ALPAKA_FN_HOST_ACC BinarySearches(
            TQuery const* queries,
            std::size_t first,
            std::size_t spacing,
            std::size_t last)
            : m_first(first)
            , m_spacing(spacing)
            , m_last(last)
        {
            ALPAKA_UNROLL()
            for(unsigned k = 0; k != TWays; ++k)
                m_queries[k] = queries[first + k * spacing < last ? first + k * spacing : first];
        }

        //! Moves each bound past those of the next `count` elements that come before its query.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TBound, typename T, typename TOrder>
        ALPAKA_FN_HOST_ACC void advance(TBound (&bounds)[TWays], T const* sorted, TBound count, TOrder const& order)
            const
        {
            for(TBound candidates = count + 1; candidates > 1;)
            {
                // With exact halves of a power of two, all early probes would fall into one bank, or one set of a
                // cache.
                TBound const half = candidates / 2 - candidates / 61;
                candidates -= half;
                T const* const probes = sorted + half - 1;
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != TWays; ++k)
                    bounds[k] += half & (0 - TBound{static_cast<bool>(order(probes[bounds[k]], m_queries[k]))});
            }
        }

        template<typename TIndex>
        ALPAKA_FN_HOST_ACC void store(TIndex* out, std::size_t const (&bounds)[TWays]) const
        {
            ALPAKA_UNROLL()
            for(unsigned k = 0; k != TWays; ++k)
                if(m_first + k * m_spacing < m_last)
                    out[m_first + k * m_spacing] = static_cast<TIndex>(bounds[k]);
        }

    private:
        RawArray<TQuery, TWays> m_queries;
        std::size_t m_first;
        std::size_t m_spacing;
        std::size_t m_last;
    };
}
