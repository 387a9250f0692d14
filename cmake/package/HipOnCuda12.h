// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Included ahead of every source that uses HIP's NVIDIA platform. The headers of HIP 5.2 wrap texture references,
//! which CUDA 12 removed; these stand-ins let the wrappers parse, and a call to one reports that it is unsupported.

#include <cuda_runtime.h>
#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 6 && CUDART_VERSION >= 13'000
#    error "alpaka: the headers of HIP 5 do not compile with CUDA 13; use CUDA 12"
#elif HIP_VERSION_MAJOR < 6 && CUDART_VERSION >= 12'000
template<typename TElement, int TDimensions, cudaTextureReadMode TReadMode>
struct texture;

#    define cudaBindTexture(...) cudaErrorNotSupported
#    define cudaBindTexture2D(...) cudaErrorNotSupported
#    define cudaBindTextureToArray(...) cudaErrorNotSupported
#    define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#    define cudaUnbindTexture(...) cudaErrorNotSupported
#endif
