// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The textures of the enabled back ends. They stay out of Enabled.hpp, so that only their users parse them.

#include <alpaka/api/host/texture/Sampling.hpp>
#include <alpaka/backend/Enabled.hpp>
#include <alpaka/backend/cpu/Texture.hpp>
#include <alpaka/backend/gpu/parts/TextureUnit.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) || defined(ALPAKA_ACC_GPU_HIP_ENABLED)
#    include <alpaka/backend/gpu/Texture.hpp>
#endif

namespace alpaka::detail
{
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
    template<>
    struct gpu::TextureCalls<ApiCudaRt>
    {
#    define ALPAKA_DETAIL_VENDOR(Name) cuda##Name
#    include <alpaka/backend/gpu/vendor/TextureCalls.inl>
#    undef ALPAKA_DETAIL_VENDOR
    };
#endif

#ifdef ALPAKA_ACC_GPU_HIP_ENABLED
    template<>
    struct gpu::TextureCalls<ApiHipRt>
    {
#    define ALPAKA_DETAIL_VENDOR(Name) hip##Name
#    include <alpaka/backend/gpu/vendor/TextureCalls.inl> // NOLINT(readability-duplicate-include)
#    undef ALPAKA_DETAIL_VENDOR
    };
#endif

    //! Drops the channels that the value lacks, and narrows the rest.
    template<typename TValue, typename TWord>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TValue valueOfChannels(TWord first, TWord second, TWord third, TWord fourth)
    {
        TWord const words[] = {first, second, third, fourth};
        if constexpr(channelsOf<TValue> == 1)
            return static_cast<ChannelOf<TValue>>(first);
        else
            return makeVec<typename TValue::Dim, ChannelOf<TValue>>([&](std::size_t k) { return words[k]; });
    }

    //! By the texture unit in device code, and by the software sampler on the host. The coordinates come as x, y, z.
    template<typename TValue, bool TIsLayered, bool TIsCubemap, typename... TFloats>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TValue sampleTexture(std::uint64_t handle, int layer, TFloats... at)
    {
#if ALPAKA_DETAIL_DEVICE_PASS
        auto const texel = gpu::sampleTexture<TIsLayered, TIsCubemap, ChannelOf<TValue>>(handle, layer, at...);
        return valueOfChannels<TValue>(texel.x, texel.y, texel.z, texel.w);
#else
        using Lanes = std::conditional_t<std::is_same_v<ChannelOf<TValue>, float>, sampling::Floats, sampling::Texel>;
        auto const texel = __builtin_bit_cast(
            Lanes, cpu::sampleTexture<TIsLayered, TIsCubemap, channelsOf<TValue>>(handle, layer, at...));
        return valueOfChannels<TValue>(texel[0], texel[1], texel[2], texel[3]);
#endif
    }
}
