// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! tex1Dfetch to texCubemapLayered, on the software sampler.

#include <alpaka/dialect/texture/Access.hpp>
#include <alpaka/dialect/texture/References.hpp>
#include <alpaka/texture/Sample.hpp>

#include <type_traits>

namespace alpaka::detail::dialect
{
    //! The longer parts of the sampler. The runtime has them compiled, which spares each program that time.
    template<int TChannels>
    struct CompiledSampler
    {
        using Descriptor = sampling::Descriptor;
        using Offset = sampling::Offset;
        using Texel = sampling::Texel;

        //! It makes this a decoder. A kernel with a call through a pointer could not run as loops.
        [[gnu::pure]] __host__ __device__ static Texel read(sampling::Codec const& codec, char const* texel) noexcept;
        [[gnu::pure]] __host__ __device__ static Texel linear(Descriptor const& unit, Offset start, float x) noexcept;
        [[gnu::pure]] __host__ __device__ static Texel linear(
            Descriptor const& unit,
            Offset start,
            float x,
            float y) noexcept;
        [[gnu::pure]] __host__ __device__ static Texel linear(
            Descriptor const& unit,
            Offset start,
            float x,
            float y,
            float z) noexcept;
        [[gnu::pure]] __host__ __device__ static Texel cubemap(
            Descriptor const& unit,
            Offset start,
            float x,
            float y,
            float z) noexcept;
        [[gnu::pure]] __host__ __device__ static Texel gather(
            Descriptor const& unit,
            float x,
            float y,
            int channel) noexcept;
    };

    template<int TChannels, typename... TFloats>
    [[gnu::always_inline]] ALPAKA_DETAIL_TEXTURE_FUNCTION sampling::Texel sampleAt(
        sampling::Descriptor const& unit,
        sampling::Offset start,
        TFloats... at)
    {
        return unit.filter == TextureFilter::Point
                 ? sampling::samplePoint<TChannels, CompiledSampler<TChannels>>(unit, start, at...)
                 : CompiledSampler<TChannels>::linear(unit, start, at...);
    }

    template<typename TChannel>
    ALPAKA_DETAIL_TEXTURE_FUNCTION TChannel channelOf(unsigned bits)
    {
        if constexpr(std::is_same_v<TChannel, float>)
            return __builtin_bit_cast(float, bits);
        else
            return static_cast<TChannel>(bits);
    }

    template<typename T>
    [[gnu::always_inline]] ALPAKA_DETAIL_TEXTURE_FUNCTION T valueOf(sampling::Texel texel)
    {
        static_assert(isTexel<T>, "alpaka: a texture gives 1, 2 or 4 channels of float, or of integers up to 32 bits");
        auto const channel = [](unsigned bits) { return channelOf<typename Channels<T>::Type>(bits); };
        if constexpr(Channels<T>::count == 1)
            return T{channel(texel[0])};
        else if constexpr(Channels<T>::count == 2)
            return T{channel(texel[0]), channel(texel[1])};
        else
            return T{channel(texel[0]), channel(texel[1]), channel(texel[2]), channel(texel[3])};
    }

    //! What a reference to texels of type `T` gives.
    template<typename T, cudaTextureReadMode TMode, int TCount = Channels<T>::count>
    using Fetched = std::conditional_t<
        TMode == cudaReadModeElementType,
        T,
        std::conditional_t<
            std::is_arithmetic_v<T>,
            float,
            std::conditional_t<TCount == 1, float1, std::conditional_t<TCount == 2, float2, float4>>>>;

    // Declared only for their types: the vector of four channels like this one.
    char4 fourOf(char);
    char4 fourOf(signed char);
    uchar4 fourOf(unsigned char);
    short4 fourOf(short);
    ushort4 fourOf(unsigned short);
    int4 fourOf(int);
    uint4 fourOf(unsigned);
    float4 fourOf(float);

    template<typename T, cudaTextureReadMode TMode>
    using Gathered = decltype(fourOf(typename Channels<Fetched<T, TMode>>::Type{}));
}

// Defines the three forms of a fetch: from an object, from an object into a pointer, and from a reference, which gives
// zero unless it is bound. The rest is a call with `unit`, the descriptor, and `count`, the number of channels.
#define ALPAKA_DETAIL_FETCH(name, type, Result, parameters, arguments, ...) \
    template<typename T> \
    ALPAKA_DETAIL_TEXTURE_FUNCTION T name(cudaTextureObject_t object, ALPAKA_DETAIL_SPREAD parameters) \
    { \
        namespace dialect = alpaka::detail::dialect; \
        namespace sampling = alpaka::detail::sampling; \
        [[maybe_unused]] constexpr int count = dialect::Channels<T>::count; \
        auto const& unit = dialect::objectAt<sampling::Descriptor, T>(object); \
        return dialect::valueOf<T>(__VA_ARGS__); \
    } \
    template<typename T> \
    ALPAKA_DETAIL_TEXTURE_FUNCTION void name(T* result, cudaTextureObject_t object, ALPAKA_DETAIL_SPREAD parameters) \
    { \
        *result = name<T>(object, ALPAKA_DETAIL_SPREAD arguments); \
    } \
    template<typename T, cudaTextureReadMode TMode> \
    ALPAKA_DETAIL_TEXTURE_FUNCTION auto name( \
        alpaka::detail::dialect::TextureReference<T, cudaTextureType##type, TMode> const& reference, \
        ALPAKA_DETAIL_SPREAD parameters) \
    { \
        using Value = alpaka::detail::dialect::Result<T, TMode>; \
        auto const object = alpaka::detail::dialect::objectOf(reference); \
        return object != 0 ? name<Value>(object, ALPAKA_DETAIL_SPREAD arguments) : Value{}; \
    }

// To the hardware, a plain texture of one dimension is a single row, sampled along its lower edge.
// clang-format off
ALPAKA_DETAIL_FETCH(tex1Dfetch, 1D, Fetched, (int x), (x), sampling::fetch<count, dialect::CompiledSampler<count>>(unit, x))
ALPAKA_DETAIL_FETCH(tex1D, 1D, Fetched, (float x), (x), dialect::sampleAt<count>(unit, 0, x, 0.F))
ALPAKA_DETAIL_FETCH(tex2D, 2D, Fetched, (float x, float y), (x, y), dialect::sampleAt<count>(unit, 0, x, y))
ALPAKA_DETAIL_FETCH(tex3D, 3D, Fetched, (float x, float y, float z), (x, y, z),
    dialect::sampleAt<count>(unit, 0, x, y, z))
ALPAKA_DETAIL_FETCH(tex2Dgather, 2D, Gathered, (float x, float y, int channel = 0), (x, y, channel),
    dialect::CompiledSampler<count>::gather(unit, x, y, channel))
ALPAKA_DETAIL_FETCH(tex1DLayered, 1DLayered, Fetched, (float x, int layer), (x, layer),
    dialect::sampleAt<count>(unit, sampling::layerStart(unit, layer), x))
ALPAKA_DETAIL_FETCH(tex2DLayered, 2DLayered, Fetched, (float x, float y, int layer), (x, y, layer),
    dialect::sampleAt<count>(unit, sampling::layerStart(unit, layer), x, y))
ALPAKA_DETAIL_FETCH(texCubemap, Cubemap, Fetched, (float x, float y, float z), (x, y, z),
    dialect::CompiledSampler<count>::cubemap(unit, 0, x, y, z))
ALPAKA_DETAIL_FETCH(texCubemapLayered, CubemapLayered, Fetched, (float x, float y, float z, int layer),
    (x, y, z, layer), dialect::CompiledSampler<count>::cubemap(unit, sampling::layerStart(unit, layer), x, y, z))
// clang-format on

#undef ALPAKA_DETAIL_FETCH
