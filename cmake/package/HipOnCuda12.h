// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Included ahead of every source that uses HIP's NVIDIA platform, to fill the gaps in the headers of HIP 5.

#include <cuda_runtime.h>
#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 6 && CUDART_VERSION >= 13'000
#    error "alpaka: the headers of HIP 5 do not compile with CUDA 13; use CUDA 12"
#elif HIP_VERSION_MAJOR < 6 && CUDART_VERSION >= 12'000
// HIP wraps texture references, which CUDA 12 removed. These stand-ins let the wrappers parse.
template<typename TElement, int TDimensions, cudaTextureReadMode TReadMode>
struct texture;

#    define cudaBindTexture(...) cudaErrorNotSupported
#    define cudaBindTexture2D(...) cudaErrorNotSupported
#    define cudaBindTextureToArray(...) cudaErrorNotSupported
#    define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#    define cudaUnbindTexture(...) cudaErrorNotSupported
#endif

// HIP 5.2 wraps the memory pool's functions, but not the constants that they take.
#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR <= 2
#    define hipMemAllocationTypePinned cudaMemAllocationTypePinned
#    define hipMemLocationTypeDevice cudaMemLocationTypeDevice
#    define hipMemPoolAttrReleaseThreshold cudaMemPoolAttrReleaseThreshold
#endif
