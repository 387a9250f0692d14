// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace alpaka::detail::gpu
{
    //! Whether an AMD processor samples such a texture in hardware. The host asks with its device's name, and device
    //! code with its target's, so the two agree on what a handle is. Software serves those that are not listed, such
    //! as gfx942 and gfx950.
    constexpr bool amdHasTextureUnit(std::string_view processor, bool isCubemap)
    {
        for(auto const* const family : {"gfx8", "gfx90", "gfx9-generic", "gfx10", "gfx11", "gfx120", "gfx12-generic"})
            if(processor.starts_with(family))
                return !isCubemap;
        return false;
    }
}

#if ALPAKA_DETAIL_GPU_LANGUAGE
namespace alpaka::detail::gpu
{
    template<bool TIsCubemap>
#    if BOOST_ARCH_HSA
    inline constexpr bool targetHasTextureUnit = amdHasTextureUnit(__amdgcn_processor__, TIsCubemap);
#    else
    inline constexpr bool targetHasTextureUnit = true;
#    endif

#    if BOOST_COMP_HIP
    using TextureObject = hipTextureObject_t;
#    else
    using TextureObject = cudaTextureObject_t;
#    endif

    //! The compiler drops the channels that go unused.
    template<typename TChannel>
    using FourChannels = std::conditional_t<std::is_same_v<TChannel, float>, ::float4, ::uint4>;

    //! Samples the texture behind a handle. The coordinates come as x, y and z.
    template<bool TIsLayered, bool TIsCubemap, typename TChannel, typename... TFloats>
    __device__ FourChannels<TChannel> sampleTexture(std::uint64_t handle, [[maybe_unused]] int layer, TFloats... at)
    {
        using Result = FourChannels<TChannel>;
        auto const object = __builtin_bit_cast(TextureObject, handle);
        if constexpr(TIsCubemap && TIsLayered)
            return texCubemapLayered<Result>(object, at..., layer);
        else if constexpr(TIsCubemap)
            return texCubemap<Result>(object, at...);
        else if constexpr(TIsLayered && sizeof...(at) == 1)
            return tex1DLayered<Result>(object, at..., layer);
        else if constexpr(TIsLayered)
            return tex2DLayered<Result>(object, at..., layer);
        else if constexpr(sizeof...(at) == 1)
            return tex1D<Result>(object, at...);
        else if constexpr(sizeof...(at) == 2)
            return tex2D<Result>(object, at...);
        else
            return tex3D<Result>(object, at...);
    }
}
#endif
