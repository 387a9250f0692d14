// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The formats of texels.

#include <alpaka/dialect/VectorTypes.hpp>

#include <type_traits>

enum cudaChannelFormatKind
{
    cudaChannelFormatKindSigned,
    cudaChannelFormatKindUnsigned,
    cudaChannelFormatKindFloat,
    cudaChannelFormatKindNone
};

struct cudaChannelFormatDesc
{
    int x, y, z, w; //!< The bits of each channel.
    cudaChannelFormatKind f;
};

namespace alpaka::detail::dialect
{
    //! The channels of a number, or of a vector such as `uchar4`.
    template<typename T>
    struct Channels
    {
        using Type = T;
        static constexpr int count = 1;
    };

    template<typename T>
    requires requires { T::x; }
    struct Channels<T>
    {
        using Type = decltype(T::x);
        static constexpr int count = sizeof(T) / sizeof(Type);
    };

    template<typename T, typename TChannel = typename Channels<T>::Type>
    inline constexpr bool isTexel = std::is_arithmetic_v<TChannel> && !std::is_same_v<TChannel, bool>
                                 && sizeof(TChannel) <= 4 && (Channels<T>::count <= 2 || Channels<T>::count == 4);

    constexpr cudaChannelFormatDesc formatOf(int channels, int bits, cudaChannelFormatKind kind)
    {
        return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
    }
}

constexpr cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind)
{
    return {x, y, z, w, kind};
}

//! A type that is no texel gives a format that no call accepts.
template<typename T>
constexpr cudaChannelFormatDesc cudaCreateChannelDesc()
{
    using namespace alpaka::detail::dialect;
    using Channel = typename Channels<T>::Type;
    auto const kind = std::is_floating_point_v<Channel> ? cudaChannelFormatKindFloat
                    : std::is_signed_v<Channel>         ? cudaChannelFormatKindSigned
                                                        : cudaChannelFormatKindUnsigned;
    return isTexel<T> ? formatOf(Channels<T>::count, 8 * sizeof(Channel), kind)
                      : formatOf(0, 0, cudaChannelFormatKindNone);
}

constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf()
{
    return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}

constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf1()
{
    return cudaCreateChannelDescHalf();
}

constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf2()
{
    return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}

constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf4()
{
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
