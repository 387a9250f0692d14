// SPDX-License-Identifier: MPL-2.0

//! \file
//! Texture and surface objects.

#include "Textures.hpp"

#include "Allocations.hpp"
#include "Arrays.hpp"
#include "Grid.hpp"
#include "Handles.hpp"

#include <alpaka/core/Integer.hpp>
#include <alpaka/dialect/texture/Access.hpp>
#include <alpaka/texture/Formats.hpp>
#include <alpaka/texture/Surface.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

namespace alpaka::detail::dialect
{
    namespace
    {
        // A kernel sees only the first member of each.
        struct TextureObject
        {
            sampling::Descriptor descriptor;
            cudaResourceDesc resource;
            cudaTextureDesc reading;
        };

        struct SurfaceObject
        {
            sampling::Surface surface;
            cudaResourceDesc resource;
        };

        template<typename T>
        unsigned long long create(T const& object)
        {
            return reinterpret_cast<std::uintptr_t>(Handles<T>::instance().add(std::make_unique<T>(object)));
        }

        template<typename T>
        T const& lookUp(unsigned long long object)
        {
            return Handles<T>::instance().at(reinterpret_cast<void const*>(object), cudaErrorInvalidValue);
        }

        //! As in CUDA, an object that does not exist is no error.
        template<typename T>
        cudaError_t destroy(unsigned long long object)
        {
            return call(
                [&]
                {
                    synchroniseDevice();
                    Handles<T>::instance().destroy(reinterpret_cast<void const*>(object));
                });
        }

        //! The bytes from `memory` to the end of its allocation, if that is known.
        std::size_t roomAt(void const* memory)
        {
            require(reinterpret_cast<std::uintptr_t>(memory) % allocationAlignment == 0);
            auto const around = allocationAround(memory);
            require(around || isGlobalVariable(memory, false));
            return around ? around->bytesFrom(memory) : highest<std::size_t>;
        }

        //! The hardware rounds a border colour towards zero, and takes its bits where it reads integers.
        template<typename TChannel, bool TIsNormalised>
        TChannel borderOf(float colour)
        {
            if constexpr(TIsNormalised)
            {
                float const part
                    = std::isnan(colour) ? 0 : std::clamp(colour, std::is_signed_v<TChannel> ? -1.F : 0, 1.F);
                return static_cast<TChannel>(part * sampling::unity<TChannel>);
            }
            else if constexpr(std::is_same_v<TChannel, Half>)
            {
                Half const nearest = colour;
                return std::abs(nearest) > std::abs(colour) ? Half::fromBits(nearest.bits() - 1) : nearest;
            }
            else if constexpr(std::is_integral_v<TChannel>)
                return static_cast<TChannel>(std::bit_cast<unsigned>(colour));
            else
                return colour;
        }

        template<typename TChannel, bool TIsNormalised = false>
        void setFormat(sampling::Descriptor& texture, cudaChannelFormatDesc const& format, float const* border)
        {
            texture.codec = format.y == 0 ? sampling::codecOf<TChannel, 1, TIsNormalised>()
                          : format.z == 0 ? sampling::codecOf<TChannel, 2, TIsNormalised>()
                                          : sampling::codecOf<TChannel, 4, TIsNormalised>();
            TChannel channels[4];
            std::transform(border, border + 4, channels, borderOf<TChannel, TIsNormalised>);
            std::memcpy(texture.border, channels, sizeof(channels));
        }

        template<typename TSigned>
        auto integerSetterFor(bool isSigned, bool isNormalised)
        {
            using Unsigned = std::make_unsigned_t<TSigned>;
            if(isNormalised)
                return isSigned ? &setFormat<TSigned, true> : &setFormat<Unsigned, true>;
            return isSigned ? &setFormat<TSigned> : &setFormat<Unsigned>;
        }

        auto setterFor(cudaChannelFormatDesc const& format, bool isNormalised)
        {
            bool const isSigned = format.f == cudaChannelFormatKindSigned;
            if(format.x == 32) // an integer has no filter, so it only passes through
                return &setFormat<float>;
            if(format.f == cudaChannelFormatKindFloat)
                return &setFormat<Half>;
            return format.x == 8 ? integerSetterFor<std::int8_t>(isSigned, isNormalised)
                                 : integerSetterFor<std::int16_t>(isSigned, isNormalised);
        }

        //! The values of `TMode` are in the order of CUDA's.
        template<typename TMode>
        TMode convert(auto const& mode, TMode last)
        {
            auto const number = std::bit_cast<unsigned>(mode); // a program's struct may hold any number
            require(number <= static_cast<unsigned>(last));
            return static_cast<TMode>(number);
        }
    }

    Image imageOf(cudaResourceDesc const& resource)
    {
        if(resource.resType == cudaResourceTypeArray)
        {
            auto const& array = requireArray(resource.res.array.array);
            return {static_cast<char const*>(array.texels.get()), array.format, array.shape, array.rowBytes()};
        }
        if(resource.resType == cudaResourceTypeLinear)
        {
            auto const& [memory, format, bytes] = resource.res.linear;
            auto const texelBytes = texelBytesOf(format);
            require(bytes / texelBytes <= mostLinearTexels);
            return {static_cast<char const*>(memory), format, {min(bytes, roomAt(memory)) / texelBytes}, 0};
        }
        require(resource.resType == cudaResourceTypePitch2D);
        auto const& [memory, format, width, height, pitch] = resource.res.pitch2D;
        texelBytesOf(format);
        roomAt(memory);
        require(pitch % 32 == 0 && pitch <= 2097120 && width <= 131072 && height <= 65000);
        return {static_cast<char const*>(memory), format, {height == 0 ? 0 : width, height}, pitch};
    }

    sampling::Descriptor describe(Image const& image, cudaTextureDesc const& reading)
    {
        sampling::Modes modes{convert(reading.filterMode, TextureFilter::Linear), {}, reading.normalizedCoords != 0};
        bool const isSeamless = image.shape.isCubemap && reading.seamlessCubemap != 0;
        for(int d = 0; d != 3; ++d)
        {
            auto const wanted = convert(reading.addressMode[d], TextureAddress::Border);
            modes.address[d] = image.shape.width == 0 ? TextureAddress::Border
                             : isSeamless             ? TextureAddress::Clamp
                                                      : wanted;
        }
        modes.isNormalised &= image.shape.width != 0;

        bool const isNormalised = convert(reading.readMode, true);
        bool const isFloat = image.format.f == cudaChannelFormatKindFloat;
        bool const givesFractions = isNormalised && !isFloat && image.format.x != 32;
        require(modes.filter == TextureFilter::Point || isFloat || givesFractions, cudaErrorInvalidFilterSetting);
        require(isNormalised == givesFractions, cudaErrorInvalidNormSetting);
        if(reading.sRGB != 0)
        {
            std::fputs("alpaka-cc does not support sRGB textures\n", stderr);
            throw Refusal{cudaErrorNotSupported};
        }

        auto texture
            = sampling::describe(image.texels, image.shape, texelBytesOf(image.format), image.rowPitch, modes, {});
        texture.isSeamless = isSeamless;
        setterFor(image.format, isNormalised)(texture, image.format, reading.borderColor);
        return texture;
    }

    void destroyTextureObjects()
    {
        Handles<TextureObject>::instance().clear();
        Handles<SurfaceObject>::instance().clear();
    }

    void failAccess(cudaError_t error, char const* cause)
    {
        std::fprintf(stderr, "alpaka: %s%s\n", cause, whereInKernel().c_str());
        throw Refusal{error};
    }
}

using namespace alpaka::detail::dialect;

cudaError_t cudaCreateTextureObject(
    cudaTextureObject_t* object,
    cudaResourceDesc const* resource,
    cudaTextureDesc const* reading,
    std::nullptr_t /* view */)
{
    return call(
        [&]
        {
            auto const image = imageOf(out(resource));
            require(object != nullptr);
            *object = create(TextureObject{describe(image, out(reading)), *resource, *reading});
        });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object)
{
    return destroy<TextureObject>(object);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t object)
{
    return call([&] { out(resource) = lookUp<TextureObject>(object).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* reading, cudaTextureObject_t object)
{
    return call([&] { out(reading) = lookUp<TextureObject>(object).reading; });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, cudaResourceDesc const* resource)
{
    return call(
        [&]
        {
            require(object != nullptr && out(resource).resType == cudaResourceTypeArray);
            auto const& array = requireArray(resource->res.array.array);
            auto const& shape = array.shape;
            alpaka::detail::sampling::Surface const surface{
                .bytes = static_cast<char*>(array.texels.get()),
                .rowBytes = static_cast<int>(array.rowBytes()),
                .rows = static_cast<int>(shape.rows()),
                .slices = static_cast<int>(shape.slices()),
                .isVolume = !shape.isLayered && !shape.isCubemap};
            *object = create(SurfaceObject{surface, *resource});
        });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object)
{
    return destroy<SurfaceObject>(object);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t object)
{
    return call([&] { out(resource) = lookUp<SurfaceObject>(object).resource; });
}
