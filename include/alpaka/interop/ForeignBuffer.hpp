// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/backend/gpu/Memory.hpp>

#include <memory>
#include <type_traits>

namespace alpaka::detail
{
    //! A buffer of elements that are already there; a ConstBuf for const ones. `release()` runs once, when the buffer
    //! and the work that was given it have gone. It may wait for the device.
    template<typename TElem, typename TDev, typename TDim, typename TIdx, typename TRelease>
    auto foreignBuffer(
        TDev const& device,
        void* memory,
        Vec<TDim, TIdx> const& extent,
        Sizes<TDim> const& pitches,
        TRelease const& release)
    {
        using Mutable = std::remove_const_t<TElem>;
        using Result = std::
            conditional_t<std::is_const_v<TElem>, ConstBuf<TDev, Mutable, TDim, TIdx>, Buf<TDev, Mutable, TDim, TIdx>>;
        auto const deleter = [release](void*)
        {
            if constexpr(DeviceOps<TDev>::isHost)
                release();
            else
                gpu::releaseSafely(release);
        };
        return Result(device, Owner{std::shared_ptr<void>(memory, deleter)}, extent, pitches);
    }
}
