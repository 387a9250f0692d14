// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Texture and surface references, which CUDA 12 removed. Binding one gives it an object.

#include <alpaka/dialect/texture/Objects.hpp>

#include <cstddef>

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureTypeCubemap 0x0C
#define cudaTextureType1DLayered 0xF1
#define cudaTextureType2DLayered 0xF2
#define cudaTextureTypeCubemapLayered 0xFC

#define cudaSurfaceType1D cudaTextureType1D
#define cudaSurfaceType2D cudaTextureType2D
#define cudaSurfaceType3D cudaTextureType3D
#define cudaSurfaceTypeCubemap cudaTextureTypeCubemap
#define cudaSurfaceType1DLayered cudaTextureType1DLayered
#define cudaSurfaceType2DLayered cudaTextureType2DLayered
#define cudaSurfaceTypeCubemapLayered cudaTextureTypeCubemapLayered

//! A launch uses the modes that the reference has at that time, even if they changed after binding.
struct textureReference
{
    mutable cudaTextureObject_t alpakaObject; //!< Our own addition; 0 unless bound.

    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;

    cudaTextureReadMode alpakaReadMode; //!< Our own addition.
};

struct surfaceReference
{
    mutable cudaSurfaceObject_t alpakaObject = 0; //!< Our own addition; 0 unless bound.

    cudaChannelFormatDesc channelDesc{};
};

// It lets device code name the host's variable. There clang takes the variable for an integer.
#if ALPAKA_DETAIL_DIALECT_LOWERED
#    define ALPAKA_DETAIL_REFERENCE(kind) __attribute__((device_builtin_##kind##_type))
#else
#    define ALPAKA_DETAIL_REFERENCE(kind)
#endif

namespace alpaka::detail::dialect
{
    //! A reference begins with its object, which is all that device code has of it.
    __host__ __device__ unsigned long long objectOf(auto const& reference)
    {
        unsigned long long object = 0;
        __builtin_memcpy(&object, &reference, sizeof(object));
        return object;
    }

    template<typename T, int TType = cudaTextureType1D, cudaTextureReadMode TMode = cudaReadModeElementType>
    struct ALPAKA_DETAIL_REFERENCE(texture) TextureReference : textureReference
    {
        constexpr TextureReference(
            int isNormalised = 0,
            cudaTextureFilterMode filter = cudaFilterModePoint,
            cudaTextureAddressMode address = cudaAddressModeClamp,
            cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
            : textureReference{0, isNormalised, filter, {address, address, address}, format, TMode}
        {
        }
    };

    template<typename T, int TType = cudaSurfaceType1D>
    struct ALPAKA_DETAIL_REFERENCE(surface) SurfaceReference : surfaceReference
    {
        //! This lets the functions on surface objects take references too.
        __host__ __device__ operator cudaSurfaceObject_t() const
        {
            return objectOf(*this);
        }
    };

    //! What the calls below take for a reference or a format: CUDA has one overload by value and one by pointer.
    template<typename T>
    struct ValueOrPointer
    {
        template<typename TValue>
        requires std::is_base_of_v<T, TValue>
        ValueOrPointer(TValue const& value) : pointer(&value)
        {
        }

        ValueOrPointer(T const* address) : pointer(address)
        {
        }

        T const* pointer;
    };

    using TextureArgument = ValueOrPointer<textureReference>;
    using SurfaceArgument = ValueOrPointer<surfaceReference>;
    using FormatArgument = ValueOrPointer<cudaChannelFormatDesc>;

    //! Given as a size, this means the rest of the allocation.
    inline constexpr std::size_t wholeAllocation = 0xffff'ffff;
}

// Since CUDA 12, a program may use these two names for its own globals.
#ifndef ALPAKA_CC_NO_TEXTURE_REFERENCES
template<typename T, int TType = cudaTextureType1D, cudaTextureReadMode TMode = cudaReadModeElementType>
using texture = alpaka::detail::dialect::TextureReference<T, TType, TMode>;

template<typename T, int TType = cudaSurfaceType1D>
using surface = alpaka::detail::dialect::SurfaceReference<T, TType>;
#endif

// Without a format, memory is read in the reference's format, and an array in its own.
// clang-format off
cudaError_t cudaBindTexture(std::size_t* offset, alpaka::detail::dialect::TextureArgument reference, void const* memory,
    alpaka::detail::dialect::FormatArgument format, std::size_t bytes = alpaka::detail::dialect::wholeAllocation);
cudaError_t cudaBindTexture(std::size_t* offset, alpaka::detail::dialect::TextureArgument reference, void const* memory,
    std::size_t bytes = alpaka::detail::dialect::wholeAllocation);
cudaError_t cudaBindTexture2D(std::size_t* offset, alpaka::detail::dialect::TextureArgument reference,
    void const* memory, alpaka::detail::dialect::FormatArgument format, std::size_t width, std::size_t height,
    std::size_t pitch);
cudaError_t cudaBindTexture2D(std::size_t* offset, alpaka::detail::dialect::TextureArgument reference,
    void const* memory, std::size_t width, std::size_t height, std::size_t pitch);
cudaError_t cudaBindTextureToArray(alpaka::detail::dialect::TextureArgument reference, cudaArray_const_t array,
    alpaka::detail::dialect::FormatArgument format = nullptr);
cudaError_t cudaUnbindTexture(alpaka::detail::dialect::TextureArgument reference);
cudaError_t cudaGetTextureAlignmentOffset(std::size_t* offset, alpaka::detail::dialect::TextureArgument reference);
cudaError_t cudaGetTextureReference(textureReference const** reference, textureReference const* symbol);

cudaError_t cudaBindSurfaceToArray(alpaka::detail::dialect::SurfaceArgument reference, cudaArray_const_t array,
    alpaka::detail::dialect::FormatArgument format = nullptr);
cudaError_t cudaGetSurfaceReference(surfaceReference const** reference, surfaceReference const* symbol);
// clang-format on
