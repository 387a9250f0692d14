// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Finds a work division that covers a request, and tests a given one.

#include <alpaka/api/host/launch/Acc.hpp>
#include <alpaka/api/host/launch/BlockShape.hpp>
#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/launch/Exec.hpp>
#include <alpaka/api/host/memory/Layout.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/core/Error.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka
{
    template<
        typename TAcc,
        typename TGridElemExtent = Vec<Dim<TAcc>, Idx<TAcc>>,
        typename TThreadElemExtent = Vec<Dim<TAcc>, Idx<TAcc>>>
    struct KernelCfg
    {
        TGridElemExtent gridElemExtent = Vec<Dim<TAcc>, Idx<TAcc>>::ones();
        TThreadElemExtent threadElemExtent = Vec<Dim<TAcc>, Idx<TAcc>>::ones();
        //! If true, the grid has no surplus thread, and the kernel needs no bounds check.
        bool blockThreadMustDivideGridThreadExtent = true;
        GridBlockExtentSubDivRestrictions gridBlockExtentSubDivRestrictions
            = GridBlockExtentSubDivRestrictions::Unrestricted;
    };
}

namespace alpaka::detail
{
    template<typename TDim, typename TIdx>
    bool isWithin(Vec<TDim, TIdx> const& extent, Vec<TDim, TIdx> const& mostPerSide, TIdx mostInAll)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            if(extent[d] < 1 || extent[d] > mostPerSide[d])
                return false;
        return volumeOf(extent) <= static_cast<std::uint64_t>(mostInAll);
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
                m_threadElems[d] = greater<TIdx>(lesser(m_threadElems[d], m_gridElems[d]), 1);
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

        //! A block of at most `wish.threads`; but one of up to `most` rather than a far smaller one, or none.
        [[nodiscard, gnu::noinline]] WorkDiv near(FastBlock wish, std::uint64_t most) const
        {
            auto threads = Extent::ones();
            bool found = shape({lesser(wish.threads, most), wish.rowThreads}, threads);
            if(!found || volumeOf(threads) < lesser(wish.threads, gridThreads()) / 4)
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
                static_cast<std::uint64_t>(greater<TIdx>(m_gridThreads[d], 1)),
                static_cast<std::uint64_t>(m_props.m_blockThreadExtentMax[d]),
                static_cast<std::uint64_t>(m_props.m_gridBlockExtentMax[d]),
                mostGridElements<TIdx> / static_cast<std::uint64_t>(m_threadElems[d]),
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

namespace alpaka
{
    //! The work division with the largest block that `props`, and a non-zero `maxThreads`, allow.
    template<typename TDim, typename TIdx>
    WorkDivMembers<TDim, TIdx> subDivideGridElems(
        Vec<TDim, TIdx> const& gridElems,
        Vec<TDim, TIdx> const& threadElems,
        AccDevProps<TDim, TIdx> const& props,
        std::type_identity_t<TIdx> maxThreads = 0,
        bool mustDivide = true,
        GridBlockExtentSubDivRestrictions restriction = GridBlockExtentSubDivRestrictions::Unrestricted)
    {
        if(!isValidAccDevProps(props) || detail::isNegative(maxThreads))
            detail::fail({"alpaka::subDivideGridElems: a limit is below 1; take the limits from getAccDevProps"});
        auto const most = static_cast<std::uint64_t>(maxThreads != 0 ? maxThreads : props.m_blockThreadCountMax);
        return detail::Subdivision<TDim, TIdx>{gridElems, threadElems, props, mustDivide, restriction}.largest(most);
    }

    //! A work division that covers the request with blocks of a fast size, within the limits of the device and of the
    //! kernel, its shared memory included. The kernel is inspected, not run.
    template<typename TAcc, typename TGridElems, typename TThreadElems, typename TKernel, typename... TArgs>
    WorkDivMembers<Dim<TAcc>, Idx<TAcc>> getValidWorkDiv(
        KernelCfg<TAcc, TGridElems, TThreadElems> const& config,
        Dev<TAcc> const& device,
        TKernel const& kernel,
        TArgs&&... args)
    {
        auto const attributes = getFunctionAttributes<TAcc>(device, kernel, args...);
        auto const& [gridElems, threadElems, mustDivide, restriction] = config;
        detail::Subdivision<Dim<TAcc>, Idx<TAcc>> const request{
            gridElems, threadElems, getAccDevProps<TAcc>(device), mustDivide, restriction};
        auto const wish = TAcc::Launcher::fastBlock(device, request.gridThreads());
        auto const room = static_cast<std::size_t>(attributes.maxDynamicSharedSizeBytes);
        for(auto most = static_cast<std::uint64_t>(attributes.maxThreadsPerBlock);;)
        {
            auto const workDiv = request.near(wish, most);
            auto const& [blocks, threads, elements] = workDiv;
            auto const bytes = getBlockSharedMemDynSizeBytes<TAcc>(kernel, threads, elements, args...);
            if(bytes <= room)
                return workDiv;
            // Whole warps first, since a partial one wastes lanes.
            auto const size = detail::volumeOf(threads);
            most = size > 32 ? (size - 1) / 32 * 32 : size - 1;
            if(most == 0)
                detail::fail(
                    {"alpaka::getValidWorkDiv: even a block of one thread asks for ",
                     bytes,
                     " bytes of dynamic shared memory, and ",
                     room,
                     " are left; ask for less"});
        }
    }

    //! The form of alpaka 1.0 and 1.1, which knows nothing of the kernel.
    template<
        typename TAcc,
        typename TGridElems = Vec<Dim<TAcc>, Idx<TAcc>>,
        typename TThreadElems = Vec<Dim<TAcc>, Idx<TAcc>>>
    WorkDivMembers<Dim<TAcc>, Idx<TAcc>> getValidWorkDiv(
        Dev<TAcc> const& device,
        TGridElems const& gridElems = Vec<Dim<TAcc>, Idx<TAcc>>::ones(),
        TThreadElems const& threadElems = Vec<Dim<TAcc>, Idx<TAcc>>::ones(),
        bool mustDivide = true,
        GridBlockExtentSubDivRestrictions restriction = GridBlockExtentSubDivRestrictions::Unrestricted)
    {
        auto const props = getAccDevProps<TAcc>(device);
        detail::Subdivision<Dim<TAcc>, Idx<TAcc>> const request{gridElems, threadElems, props, mustDivide, restriction};
        return request.near(
            TAcc::Launcher::fastBlock(device, request.gridThreads()),
            static_cast<std::uint64_t>(props.m_blockThreadCountMax));
    }

    //! Whether every extent is at least 1 and within the limits, and the index type can number the grid's elements.
    template<typename TWorkDiv, typename TDim, typename TIdx>
    bool isValidWorkDiv(TWorkDiv const& workDiv, AccDevProps<TDim, TIdx> const& props)
    {
        WorkDivMembers<TDim, TIdx> const members{workDiv};
        auto const& [blocks, threads, elements] = members;
        return detail::isWithin(blocks, props.m_gridBlockExtentMax, props.m_gridBlockCountMax)
            && detail::isWithin(threads, props.m_blockThreadExtentMax, props.m_blockThreadCountMax)
            && detail::isWithin(elements, props.m_threadElemExtentMax, props.m_threadElemCountMax)
            && detail::fitsIndexType(members);
    }

    template<typename TAcc, typename TWorkDiv>
    bool isValidWorkDiv(
        TWorkDiv const& workDiv,
        AccDevProps<Dim<TAcc>, Idx<TAcc>> const& props,
        KernelFunctionAttributes const& attributes)
    {
        return isValidWorkDiv(workDiv, props)
            && detail::volumeOf(getWorkDiv<Block, Threads>(workDiv))
                   <= static_cast<std::uint64_t>(attributes.maxThreadsPerBlock);
    }

    template<typename TAcc, typename TWorkDiv>
    bool isValidWorkDiv(TWorkDiv const& workDiv, Dev<TAcc> const& device)
    {
        return isValidWorkDiv(workDiv, getAccDevProps<TAcc>(device));
    }

    //! Also within the kernel's own limits on threads and shared memory.
    template<typename TAcc, typename TWorkDiv, typename TKernel, typename... TArgs>
    bool isValidWorkDiv(TWorkDiv const& workDiv, Dev<TAcc> const& device, TKernel const& kernel, TArgs&&... args)
    {
        auto const attributes = getFunctionAttributes<TAcc>(device, kernel, args...);
        auto const threads = getWorkDiv<Block, Threads>(workDiv);
        return isValidWorkDiv<TAcc>(workDiv, getAccDevProps<TAcc>(device), attributes)
            && getBlockSharedMemDynSizeBytes<TAcc>(kernel, threads, getWorkDiv<Thread, Elems>(workDiv), args...)
                   <= static_cast<std::size_t>(attributes.maxDynamicSharedSizeBytes);
    }
}
