// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The checks that every launch passes, in release builds too.

#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! The product of the components; it saturates instead of wrapping.
    template<typename TDim, typename TIdx>
    std::uint64_t volumeOf(Vec<TDim, TIdx> const& extent)
    {
        std::uint64_t volume = 1;
        for(TIdx const side : extent)
            volume = saturatingProduct(volume, static_cast<std::uint64_t>(side));
        return volume;
    }

    template<typename TDim, typename TIdx>
    bool isEmpty(WorkDivMembers<TDim, TIdx> const& workDiv)
    {
        return !workDiv.m_gridBlockExtent.all() || !workDiv.m_blockThreadExtent.all()
            || !workDiv.m_threadElemExtent.all();
    }

    //! Whether a kernel can compute its grid's extent in elements, and so any index within it, without wrapping.
    template<typename TDim, typename TIdx>
    bool fitsIndexType(WorkDivMembers<TDim, TIdx> const& workDiv)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
        {
            auto room = highest<TIdx>;
            auto const factors
                = Vec{workDiv.m_gridBlockExtent[d], workDiv.m_blockThreadExtent[d], workDiv.m_threadElemExtent[d]};
            if(volumeOf(factors) <= UINT32_MAX && volumeOf(factors) <= static_cast<std::uint64_t>(room))
                continue; // the common case needs no division
            for(TIdx const factor : factors)
                room = static_cast<TIdx>(room / factor);
            if(room == 0)
                return false;
        }
        return volumeOf(workDiv.m_gridBlockExtent) <= static_cast<std::uint64_t>(highest<TIdx>);
    }

    //! The part of the check that needs no device.
    template<typename TDim, typename TIdx>
    void checkShape(WorkDivMembers<TDim, TIdx> const& workDiv, bool isSingleThread)
    {
        auto const& [blocks, threads, elements] = workDiv;
        for(std::size_t d = 0; d != TDim::value; ++d)
            if(isNegative(blocks[d]) || isNegative(threads[d]) || isNegative(elements[d]))
                fail({"alpaka::exec: the work division ", workDiv, " has a negative extent; pass zero or more"});
        if(isSingleThread && volumeOf(threads) > 1)
            fail(
                {"alpaka::exec: this accelerator runs one thread per block, not ",
                 threads,
                 "; use getValidWorkDiv, or give the thread more elements"});
        if(!isEmpty(workDiv) && !fitsIndexType(workDiv))
            fail(
                {"alpaka::exec: the work division ",
                 workDiv,
                 " spans more than the index type's maximum of ",
                 +highest<TIdx>,
                 "; use a wider index type, or fewer blocks and uniformElements"});
    }

    //! The message reads "a `whole` of `extent` `parts` exceeds ...; `remedy`".
    template<typename TDim, typename TIdx>
    void checkSides(
        Vec<TDim, TIdx> const& extent,
        PerDimension const& limit,
        char const* whole,
        char const* parts,
        char const* remedy)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            if(static_cast<std::uint64_t>(extent[d]) > limit.along(d, TDim::value))
                fail(
                    {"alpaka::exec: a ",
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
    void checkLimits(WorkDivMembers<TDim, TIdx> const& workDiv, std::size_t sharedBytes, LaunchLimits const& limits)
    {
        checkSides(workDiv.m_gridBlockExtent, limits.blocks, "grid", "blocks", "launch fewer and use uniformElements");
        checkSides(workDiv.m_blockThreadExtent, limits.threads, "block", "threads", "use getValidWorkDiv");
        if(volumeOf(workDiv.m_blockThreadExtent) > limits.threadsPerBlock)
            fail(
                {"alpaka::exec: a block of ",
                 workDiv.m_blockThreadExtent,
                 " threads exceeds the limit of ",
                 limits.threadsPerBlock,
                 " in all; use getValidWorkDiv"});
        if(sharedBytes > limits.sharedBytes)
            fail(
                {"alpaka::exec: ",
                 sharedBytes,
                 " bytes of dynamic shared memory exceed the limit of ",
                 limits.sharedBytes,
                 "; ask for less, or use smaller blocks"});
    }
}
