// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/tiles/Kernels.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/backend/gpu/Entry.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/core/Common.hpp>

template<typename TApi>
struct alpaka::detail::tiling::TileKernels<alpaka::detail::gpu::Launcher<TApi>>
{
    //! Only its launch bound tells code for sm_90a from code for sm_90. The runtime answers slowly, so each thread
    //! remembers the answer for the device that it used last.
    template<typename TTask>
    ALPAKA_DETAIL_PER_LIBRARY static TileKernelFacts inspect(DevUniformCudaHipRt<TApi> const& device)
    {
        using Bounds = typename TTask::Bounds;
        thread_local int knownDevice = -1;
        thread_local TileKernelFacts facts;
        gpu::stateOf(device).bindContext(); // The driver needs one to describe an array.
        if(knownDevice != device.getNativeHandle())
        {
            typename TApi::FuncAttributes_t attributes{};
            auto const* const entry = gpu::entryOf<true, Bounds>(static_cast<TTask const*>(nullptr));
            gpu::check<TApi>(TApi::funcGetAttributes(&attributes, entry), "forEachTile");
            auto const threads = static_cast<unsigned>(attributes.maxThreadsPerBlock);
            constexpr bool mayHaveLoaders = Bounds::maxThreads > Bounds::holders;
            facts = {mayHaveLoaders && threads == Bounds::maxThreads, attributes.sharedSizeBytes};
            knownDevice = device.getNativeHandle();
        }
        return facts;
    }
};
