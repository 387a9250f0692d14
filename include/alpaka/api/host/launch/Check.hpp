// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The checks that every launch passes, in release builds too.

#include <alpaka/api/host/launch/Advice.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace alpaka::detail
{
    template<typename TDim, typename TIdx>
    bool isEmpty(WorkDivMembers<TDim, TIdx> const& workDiv)
    {
        return !workDiv.m_gridBlockExtent.all() || !workDiv.m_blockThreadExtent.all()
            || !workDiv.m_threadElemExtent.all();
    }

    //! Along one dimension. The highest 64-bit value is left out, as it stands for a product that has saturated.
    template<typename TIdx>
    inline constexpr auto maxGridElements = min(static_cast<std::uint64_t>(highest<TIdx>), highest<std::uint64_t> - 1);

    //! Whether a kernel can compute its grid's extent in elements, and so any index within it, without wrapping.
    //! \pre No extent is negative.
    template<typename TDim, typename TIdx>
    bool fitsIndexType(WorkDivMembers<TDim, TIdx> const& workDiv)
    {
        constexpr auto most = maxGridElements<TIdx>;
        auto const& [blocks, threads, elements] = workDiv;
        for(std::size_t d = 0; d != TDim::value; ++d)
        {
            auto const gridThreads
                = saturatingProduct(static_cast<std::uint64_t>(blocks[d]), static_cast<std::uint64_t>(threads[d]));
            if(saturatingProduct(gridThreads, static_cast<std::uint64_t>(elements[d])) > most)
                return false;
        }
        return volumeOf(blocks) <= most;
    }

    //! The part of the check that needs no device.
    template<typename TDim, typename TIdx>
    void checkShape(LaunchAdvice const& advice, WorkDivMembers<TDim, TIdx> const& workDiv, bool isSingleThread)
    {
        auto const& [blocks, threads, elements] = workDiv;
        for(auto const* const extent : {&blocks, &threads, &elements})
            for(TIdx const side : *extent)
                if(isNegative(side))
                    refuse(advice, {"the work division has a negative extent, ", *extent, "; pass zero or more"});
        if(isSingleThread && volumeOf(threads) > 1)
            refuse(
                advice, {"this accelerator runs one thread per block, not ", threads, "; ", advice.forSingleThreadAcc});
        if(!fitsIndexType(workDiv))
            refuse(
                advice,
                {blocks,
                 " blocks of ",
                 threads,
                 " threads of ",
                 elements,
                 " elements span more than the index type's maximum of ",
                 +highest<TIdx>,
                 "; use a wider index type, or ",
                 advice.forTooManyBlocks});
    }

    //! The message reads "a `whole` of `extent` `parts` exceeds ...; `remedy`".
    template<typename TDim, typename TIdx>
    void checkSides(
        LaunchAdvice const& advice,
        Vec<TDim, TIdx> const& extent,
        PerDimension const& limit,
        char const* whole,
        char const* parts,
        char const* remedy)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            if(static_cast<std::uint64_t>(extent[d]) > limit.along(d, TDim::value))
                refuse(
                    advice,
                    {"a ",
                     whole,
                     " of ",
                     extent,
                     " ",
                     parts,
                     " exceeds the limit of ",
                     limit.along(d, TDim::value),
                     " in dimension ",
                     std::size_t{d},
                     "; ",
                     remedy});
    }

    template<typename TDim, typename TIdx>
    void checkLimits(
        LaunchAdvice const& advice,
        WorkDivMembers<TDim, TIdx> const& workDiv,
        std::size_t sharedBytes,
        bool requestsSharedMemory,
        LaunchLimits const& limits)
    {
        checkSides(advice, workDiv.m_gridBlockExtent, limits.blocks, "grid", "blocks", advice.forTooManyBlocks);
        checkSides(advice, workDiv.m_blockThreadExtent, limits.threads, "block", "threads", advice.forTooManyThreads);
        if(volumeOf(workDiv.m_blockThreadExtent) > limits.threadsPerBlock)
            refuse(
                advice,
                {"a block of ",
                 workDiv.m_blockThreadExtent,
                 " threads exceeds the limit of ",
                 limits.threadsPerBlock,
                 " in all; ",
                 advice.forTooManyThreads});
        if(auto const most = limits.maxSharedBytes(requestsSharedMemory); sharedBytes > most)
            refuse(
                advice,
                {sharedBytes,
                 " bytes of dynamic shared memory exceed the limit of ",
                 most,
                 "; ask for less, or use smaller blocks"});
    }

    //! The promise of LaunchBounds, which every back end holds a launch to.
    template<typename TDim, typename TIdx>
    void checkBound(Vec<TDim, TIdx> const& threads, unsigned maxThreads)
    {
        if(volumeOf(threads) > maxThreads)
            fail(
                {"alpaka::launch: a block of ",
                 threads,
                 " threads exceeds the launch bound of ",
                 maxThreads,
                 "; use smaller blocks or raise the bound"});
    }

    //! All blocks of a cooperative launch must run at once.
    template<typename TTask, typename TDev>
    void checkResidency(TTask const& task, TDev const& device, std::size_t sharedBytes)
    {
        auto const blocks = volumeOf(task.workDiv.m_gridBlockExtent);
        auto const threads = volumeOf(task.workDiv.m_blockThreadExtent);
        int const most = TTask::Launcher::template maxActiveBlocks<TTask>(device, threads, sharedBytes);
        if(blocks > static_cast<std::uint64_t>(most))
            fail(
                {"alpaka::execCooperative: ",
                 blocks,
                 " blocks cannot run at once, only ",
                 most,
                 "; size the grid by getMaxActiveBlocks"});
    }
}
