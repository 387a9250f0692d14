// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Textures in host memory, for the software sampler.

#include <alpaka/api/host/memory/Region.hpp>
#include <alpaka/api/host/memory/Tasks.hpp>
#include <alpaka/api/host/texture/Storage.hpp>
#include <alpaka/backend/cpu/Memory.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/texture/Cubemap.hpp>
#include <alpaka/texture/Formats.hpp>
#include <alpaka/texture/Sample.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace alpaka::detail
{
    template<>
    struct TextureOps<DevCpu>
    {
        template<typename TFormat>
        static TextureStorage create(DevCpu const& device, sampling::Shape const& shape, sampling::Modes const& modes)
        {
            using Channel = typename TFormat::Channel;
            constexpr auto codec = sampling::codecOf<Channel, TFormat::channels, TFormat::isNormalised>();
            constexpr auto texelBytes = sizeof(Channel) * TFormat::channels;
            constexpr auto alignment = alignof(sampling::Descriptor);

            // The descriptor follows the texels.
            auto const rowBytes = texelBytes * shape.width;
            auto const bytes = core::divCeil(rowBytes * shape.rows() * shape.slices(), alignment) * alignment;
            auto owner = MemoryOps<DevCpu>::allocate(device, bytes + sizeof(sampling::Descriptor), alignment);
            auto* const texels = static_cast<char*>(owner->data());
            auto const* const descriptor = ::new(texels + bytes)
                sampling::Descriptor(sampling::describe(texels, shape, texelBytes, rowBytes, modes, codec));
            return {std::move(owner), reinterpret_cast<std::uintptr_t>(descriptor), shape, texelBytes};
        }

        template<typename TQueue>
        static void copy(TQueue& queue, TextureStorage const& texture, TexelRows const& rows)
        {
            auto const& shape = texture.shape;
            auto const rowBytes = texture.texelBytes * shape.width;
            TexelRows const own{
                static_cast<char*>(texture.owner->data()), rowBytes, rowBytes * shape.rows(), texture.owner, false};
            auto const& target = rows.isSource ? own : rows;
            auto const& source = rows.isSource ? rows : own;

            Region<DimInt<3>> region{target.start, source.start, rowBytes, 0, {}, target.owner, source.owner};
            region.repeat({shape.rows(), target.rowPitch, source.rowPitch});
            region.repeat({shape.slices(), target.slicePitch, source.slicePitch});
            MemoryTask{getDev(queue), std::move(region), Copy{}}.submitTo(queue);
        }
    };
}

namespace alpaka::detail::cpu
{
    //! Samples the texture behind a handle. The coordinates come as x, y and z.
    template<bool TIsLayered, bool TIsCubemap, int TChannels, typename... TFloats>
    ALPAKA_FN_INLINE sampling::Texel sampleTexture(std::uint64_t handle, int layer, TFloats... at)
    {
        auto const& texture = *reinterpret_cast<sampling::Descriptor const*>(handle);
        auto const start = TIsLayered ? sampling::layerStart(texture, layer) : 0;
        if constexpr(TIsCubemap)
            return sampling::sampleCubemap<TChannels>(texture, start, at...);
        else
            return sampling::sample<TChannels>(texture, start, at...);
    }
}
