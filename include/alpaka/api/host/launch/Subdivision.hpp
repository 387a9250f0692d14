// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Acc.hpp>
#include <alpaka/api/host/launch/BlockShape.hpp>
#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/memory/Layout.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/core/Error.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    template<typename TDim, typename TIdx>
    bool isWithin(Vec<TDim, TIdx> const& extent, Vec<TDim, TIdx> const& maxPerSide, TIdx maxInAll)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            if(extent[d] < 1 || extent[d] > maxPerSide[d])
                return false;
        return volumeOf(extent) <= static_cast<std::uint64_t>(maxInAll);
    }

    //! A request for a work division, under a device's limits.
    template<typename TDim, typename TIdx>
    class Subdivision
    {
        using Extent = Vec<TDim, TIdx>;
        using WorkDiv = WorkDivMembers<TDim, TIdx>;

    public:
        template<typename TGridElems, typename TThreadElems>
        Subdivision(
            TGridElems const& gridElems,
            TThreadElems const& threadElems,
            AccDevProps<TDim, TIdx> const& props,
            bool mustDivide,
            GridBlockExtentSubDivRestrictions restriction)
            : m_gridElems(checkedCast<TIdx>(call, "the grid's extent", getExtents(gridElems)))
            , m_threadElems(checkedCast<TIdx>(call, "the thread's extent", getExtents(threadElems)))
            , m_props(props)
            , m_mustDivide(mustDivide)
            , m_restriction(restriction)
        {
            if(m_gridElems.all() && !m_threadElems.all())
                fail({"alpaka::", call, ": threads of ", m_threadElems, " elements cover nothing; pass at least 1"});
            for(std::size_t d = 0; d != TDim::value; ++d)
                m_threadElems[d] = max<TIdx>(min(m_threadElems[d], m_gridElems[d]), 1);
            m_gridThreads = divideUp(m_gridElems, m_threadElems);
        }

        [[nodiscard]] std::uint64_t gridThreads() const
        {
            return volumeOf(m_gridThreads);
        }

        //! The largest block of at most `most` threads.
        [[nodiscard]] WorkDiv largest(std::uint64_t most) const
        {
            return near({most, most}, most);
        }

        //! A block of at most `wish.threads`. If only a far smaller one fits the request, or none, it takes one of up
        //! to `most` threads instead.
        [[nodiscard, gnu::noinline]] WorkDiv near(FastBlock wish, std::uint64_t most) const
        {
            auto threads = Extent::ones();
            bool found = shape({min(wish.threads, most), wish.rowThreads}, threads);
            if(!found || volumeOf(threads) < min(wish.threads, gridThreads()) / 4)
                found = shape({most, most}, threads) || found;
            WorkDiv const workDiv{divideUp(m_gridThreads, threads), threads, m_threadElems};
            if(!found || volumeOf(workDiv.m_gridBlockExtent) > static_cast<std::uint64_t>(m_props.m_gridBlockCountMax)
               || !isWithin(m_threadElems, m_props.m_threadElemExtentMax, m_props.m_threadElemCountMax))
                fail(
                    {"alpaka::",
                     call,
                     ": no grid within the index type and the limits of ",
                     m_props.m_gridBlockExtentMax,
                     " blocks of ",
                     most,
                     " threads covers ",
                     m_gridElems,
                     " elements at ",
                     m_threadElems,
                     " per thread; change the elements per thread, allow surplus threads, or use a wider index type"});
            return workDiv;
        }

    private:
        static constexpr char const* call = "getValidWorkDiv";

        static Extent divideUp(Extent const& a, Extent const& b)
        {
            return makeVec<TDim, TIdx>([&](std::size_t d) { return core::divCeil(a[d], b[d]); });
        }

        [[nodiscard]] BlockSide side(std::size_t d) const
        {
            return {
                static_cast<std::uint64_t>(max<TIdx>(m_gridThreads[d], 1)),
                static_cast<std::uint64_t>(m_props.m_blockThreadExtentMax[d]),
                static_cast<std::uint64_t>(m_props.m_gridBlockExtentMax[d]),
                maxGridElements<TIdx> / static_cast<std::uint64_t>(m_threadElems[d]),
                m_mustDivide};
        }

        //! Leaves `threads` alone if no block within the budget will do.
        [[gnu::noinline]] bool shape(FastBlock budget, Extent& threads) const
        {
            if constexpr(TDim::value == 1) // a line has no shape to restrict
            {
                auto const length = side(0).largest(budget.threads);
                if(length == 0)
                    return false;
                threads[0] = static_cast<TIdx>(length);
            }
            else if constexpr(TDim::value > 1)
            {
                BlockSide sides[TDim::value];
                for(std::size_t d = 0; d != TDim::value; ++d)
                    sides[d] = side(d);
                if(!BlockShaper{sides, budget}.shape(m_restriction))
                    return false;
                threads = makeVec<TDim, TIdx>([&](std::size_t d) { return sides[d].threads; });
            }
            return true;
        }

        Extent m_gridElems;
        Extent m_threadElems;
        Extent m_gridThreads;
        AccDevProps<TDim, TIdx> m_props;
        bool m_mustDivide;
        GridBlockExtentSubDivRestrictions m_restriction;
    };
}
