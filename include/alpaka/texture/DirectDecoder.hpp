// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Half.hpp>
#include <alpaka/texture/Descriptor.hpp>
#include <alpaka/texture/Formats.hpp>

#include <cstdint>
#include <type_traits>

namespace alpaka::detail::sampling
{
    //! Reads a format without the codec's pointers, which mean nothing on a GPU.
    //! A sample has `TChannels` channels of type `TResult`.
    template<typename TResult, int TChannels>
    class DirectDecoder
    {
    public:
        ALPAKA_DETAIL_FN_SAMPLER static Texel read(Codec const& codec, char const* texel) noexcept
        {
            if constexpr(std::is_integral_v<TResult>)
                return readElements<TResult, TChannels>(texel);
            else
                return withChannelOf(
                    codec,
                    [&]<typename TChannel>(TChannel)
                    {
                        if constexpr(std::is_integral_v<TChannel>)
                            return readNormalised<TChannel, TChannels>(texel);
                        else
                            return readElements<TChannel, TChannels>(texel);
                    });
        }

        ALPAKA_DETAIL_FN_SAMPLER static Texel blend(Codec const& codec, Quad const* quads, int count) noexcept
        {
            if constexpr(std::is_integral_v<TResult>)
                __builtin_unreachable(); // integers have no linear filter
            else
                return withChannelOf(
                    codec, [&]<typename TChannel>(TChannel) { return blendQuads<TChannel, TChannels>(quads, count); });
        }

    private:
        template<typename TFunction>
        ALPAKA_DETAIL_FN_SAMPLER static Texel withChannelOf(Codec const& codec, TFunction const& function)
        {
            switch(codec.narrow)
            {
            case NarrowChannel::Int8:
                return function(std::int8_t{});
            case NarrowChannel::UInt8:
                return function(std::uint8_t{});
            case NarrowChannel::Int16:
                return function(std::int16_t{});
            case NarrowChannel::UInt16:
                return function(std::uint16_t{});
            default:
                return function(Half{});
            }
        }
    };
}
