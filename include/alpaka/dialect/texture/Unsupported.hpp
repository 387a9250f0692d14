// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The names with which a program enters a part of the texture interface that we lack.

#include <alpaka/dialect/Qualifiers.hpp>

#define cudaMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define cudaMipmappedArray_t ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define cudaMallocMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define cudaGetMipmappedArrayLevel ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define cudaBindTextureToMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define cudaResourceTypeMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define hipMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define hipMipmappedArray_t ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define hipMallocMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define hipGetMipmappedArrayLevel ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define hipBindTextureToMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define hipResourceTypeMipmappedArray ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex1DLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex2DLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex3DLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex1DLayeredLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex2DLayeredLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define texCubemapLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define texCubemapLayeredLod ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex1DGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex2DGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex3DGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex1DLayeredGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define tex2DLayeredGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define texCubemapGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)
#define texCubemapLayeredGrad ALPAKA_DETAIL_UNSUPPORTED(mipmaps)

#define cudaResourceViewDesc ALPAKA_DETAIL_UNSUPPORTED(resource views)
#define hipResourceViewDesc ALPAKA_DETAIL_UNSUPPORTED(resource views)

#define cudaArraySparse ALPAKA_DETAIL_UNSUPPORTED(sparse arrays)
#define cudaArrayDeferredMapping ALPAKA_DETAIL_UNSUPPORTED(sparse arrays)

#define cudaChannelFormatKindNV12 ALPAKA_DETAIL_UNSUPPORTED(planar formats)
#define cudaCreateChannelDescNV12 ALPAKA_DETAIL_UNSUPPORTED(planar formats)
#define cudaArrayGetPlane ALPAKA_DETAIL_UNSUPPORTED(planar formats)
