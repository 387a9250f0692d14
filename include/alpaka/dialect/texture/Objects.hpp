// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Texture and surface objects. Each is the address of what the software sampler needs to know.

#include <alpaka/dialect/texture/Arrays.hpp>

#include <cstddef>

using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;

enum cudaTextureAddressMode
{
    cudaAddressModeWrap,
    cudaAddressModeClamp,
    cudaAddressModeMirror,
    cudaAddressModeBorder
};

enum cudaTextureFilterMode
{
    cudaFilterModePoint,
    cudaFilterModeLinear
};

enum cudaTextureReadMode
{
    cudaReadModeElementType,
    cudaReadModeNormalizedFloat
};

enum cudaSurfaceBoundaryMode
{
    cudaBoundaryModeZero,
    cudaBoundaryModeClamp,
    cudaBoundaryModeTrap
};

enum cudaResourceType
{
    cudaResourceTypeArray = 0,
    cudaResourceTypeLinear = 2,
    cudaResourceTypePitch2D = 3
};

struct cudaResourceDesc
{
    cudaResourceType resType;

    union
    {
        // The largest comes first, so that `{}` clears them all.
        struct
        {
            void* devPtr;
            cudaChannelFormatDesc desc;
            std::size_t width, height, pitchInBytes;
        } pitch2D;

        struct
        {
            void* devPtr;
            cudaChannelFormatDesc desc;
            std::size_t sizeInBytes;
        } linear;

        struct
        {
            cudaArray_t array;
        } array;
    } res;
};

struct cudaTextureDesc
{
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB; //!< Any value but 0 is refused.
    float borderColor[4];
    int normalizedCoords;

    // These matter only to mipmaps.
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization;

    int seamlessCubemap;
};

cudaError_t cudaCreateTextureObject(
    cudaTextureObject_t* object,
    cudaResourceDesc const* resource,
    cudaTextureDesc const* reading,
    std::nullptr_t view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* reading, cudaTextureObject_t object);

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, cudaResourceDesc const* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object);
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t object);
