// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a warp reduces one part of the segments. It walks through the part in aligned tiles, and finds the segments that
//! end in each. It scans the tile within those, and then each lane picks the result of one segment from shared memory.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/Warp.hpp>
#include <alpaka/parallel/segments/ScanRuns.hpp>
#include <alpaka/parallel/segments/SegmentParts.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! All lanes of a warp construct one, and make the same calls. It needs no barrier of the block.
    template<typename TTile, bool TCommutes, typename TAcc, typename T, typename TOffset, typename TOp>
    class PartReduce
    {
    public:
        ALPAKA_FN_ACC PartReduce(
            TAcc const& acc,
            ThreadCoords const& self,
            SegmentParts<TOffset> const& parts,
            TOp const& op)
            : m_acc(acc)
            , m_self(self)
            , m_parts(parts)
            , m_op(op)
            , m_scanned(acc, self)
            , m_heads(&declareSharedVar<unsigned[TTile::threads], 0>(acc)[self.warp * self.width])
        {
            m_heads[self.lane] = 0;
            warp::sync(acc);
        }

        //! Reduces the segments that end between the cuts, and returns the part's tail. A segment that was split gets
        //! its last piece only.
        template<typename TIn>
        ALPAKA_FN_ACC Partial<T> run(T* out, TIn const* in, SegmentCut const& from, SegmentCut const& to, T const& init)
        {
            Partial<T> open; // the earlier tiles' pieces of `segment`
            auto segment = from.segment;
            for(auto first = from.element / size() * size();; first += size())
            {
                Window const window{
                    first, localTo(first, from.element), localTo(first, to.element), first + size() >= to.element};
                auto const items = load(in, window);
                auto const ends = markEnds(window, segment, to.segment);
                if(!ends.exists)
                    return {};
                scan(items, window);

                for(auto own = segment + m_self.lane; own < ends.value; own += m_self.width)
                {
                    auto const begin = m_parts.offset(own);
                    auto const end = m_parts.offset(own + 1);
                    T total = init;
                    if(begin != end)
                    {
                        total = scannedBefore(localTo(first, end));
                        if(own == segment)
                            total = open.followedBy(total, m_op);
                        if(begin >= from.element)
                            total = m_op(init, total);
                    }
                    out[own] = total;
                }
                open.exists = open.exists && ends.value == segment;
                segment = ends.value;
                if(window.begin < window.end && m_parts.offset(segment) < first + window.end)
                    open.append(scannedBefore(window.end), m_op);
                if(window.isLast)
                    return open;
            }
        }

    private:
        using Items = RawArray<T, TTile::items>;

        //! The positions [begin, end) of the tile that starts at element `first` belong to the part.
        struct Window
        {
            std::size_t first;
            unsigned begin;
            unsigned end;
            bool isLast;
        };

        struct OneRow : TTile
        {
            static constexpr unsigned rows = 1;
            static constexpr unsigned items = TTile::pack;
        };

        [[nodiscard]] ALPAKA_FN_ACC unsigned size() const
        {
            return m_self.width * TTile::items;
        }

        //! Returns the position within the tile that is nearest to `element`.
        [[nodiscard]] ALPAKA_FN_ACC unsigned localTo(std::size_t first, std::size_t element) const
        {
            return static_cast<unsigned>(min<std::size_t>(element - min(element, first), size()));
        }

        [[nodiscard]] ALPAKA_FN_ACC T scannedBefore(unsigned position) const
        {
            return m_scanned.at(max(position, 1U) - 1);
        }

        //! Loads at least the rows that the window touches.
        template<typename TIn>
        ALPAKA_FN_ACC Items load(TIn const* in, Window const& window) const
        {
            if(!TTile::hasFullPath || !TTile::isAligned(in) || window.first + size() > m_parts.elements)
                return WarpTile<TTile, TAcc, false>{m_self, window.first, window.first + window.end}.template map<T>(
                    Identity{}, in);

            RawArray<TIn, TTile::items> loaded;
            ALPAKA_UNROLL()
            for(unsigned item = 0; item != TTile::items; item += TTile::pack)
                if(unsigned const start = item * m_self.width;
                   start < window.end && window.begin < start + TTile::pack * m_self.width)
                {
                    auto const row
                        = WarpTile<OneRow, TAcc, true>{m_self, window.first + start, m_parts.elements}.load(in);
                    ALPAKA_UNROLL()
                    for(unsigned k = 0; k != TTile::pack; ++k)
                        loaded[item + k] = row[k];
                }
            Items items;
            ALPAKA_UNROLL()
            for(unsigned item = 0; item != TTile::items; ++item)
                items[item] = static_cast<T>(loaded[item]);
            return items;
        }

        //! Marks a head after each segment of [segment, limit) that ends in the window, and returns the first one that
        //! does not. The last window takes all that are left. It returns nothing if an offset is wrong.
        ALPAKA_FN_ACC Partial<std::size_t> markEnds(Window const& window, std::size_t segment, std::size_t limit) const
        {
            for(unsigned ending = m_self.width; ending == m_self.width; segment += ending)
            {
                auto const own = segment + m_self.lane;
                std::size_t const begin = own < limit ? m_parts.offset(own) : 0;
                std::size_t const end = own < limit ? m_parts.offset(own + 1) : 0;
                if(auto const wrong = warp::ballot(m_acc, !m_parts.isValid(begin, end)); wrong != 0)
                {
                    if(static_cast<int>(m_self.lane) + 1 == ffs(m_acc, wrong))
                        failSegment(own, begin, end, m_parts.elements);
                    return {};
                }
                if(unsigned const position = localTo(window.first, end); begin != end && position < window.end)
                    atomicOr(
                        m_acc, &m_heads[position / TTile::items], 1U << position % TTile::items, hierarchy::Threads{});
                bool const ends = own < limit && (window.isLast || end <= window.first + size());
                ending = static_cast<unsigned>(popcount(m_acc, warp::ballot(m_acc, ends)));
            }
            return {segment, true};
        }

        //! Leaves the combination of each segment's piece at the position of its last element, and clears the marks.
        ALPAKA_FN_ACC void scan(Items const& items, Window const& window) const
        {
            warp::sync(m_acc);
            unsigned heads = m_heads[m_self.lane];
            m_heads[m_self.lane] = 0;
            if(window.begin != 0 || window.end != size())
                heads |= maskBefore<TTile>(m_self, window.begin + 1)
                       | (maskBefore<TTile>(m_self, size()) ^ maskBefore<TTile>(m_self, window.end));

            if(TCommutes && !warp::any(m_acc, heads != 0))
            {
                T sum = items[0];
                ALPAKA_UNROLL()
                for(unsigned item = 1; item != TTile::items; ++item)
                    sum = m_op(sum, items[item]);
                sum = warpInclusiveScan(m_acc, m_self, m_self.width, sum, m_op);
                if(m_self.lane == m_self.width - 1)
                    m_scanned.at(size() - 1) = sum;
            }
            else
            {
                m_scanned.template storeRows<TTile>(m_self, items);
                warp::sync(m_acc);
                auto own = m_scanned.loadOwn(m_self);
                scanRuns<TTile>(m_acc, m_self, own, heads, m_op);
                m_scanned.storeOwn(m_self, own);
            }
            warp::sync(m_acc);
        }

        TAcc const& m_acc;
        ThreadCoords m_self;
        SegmentParts<TOffset> const& m_parts;
        TOp const& m_op;
        WarpBuffer<TTile, T> m_scanned;
        unsigned* m_heads; //!< The mask of each lane.
    };
}
