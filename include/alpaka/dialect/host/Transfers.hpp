// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/host/Errors.hpp>
#include <alpaka/dialect/host/Memory.hpp>
#include <alpaka/dialect/host/Streams.hpp>

#include <cstddef>

using cudaArray_t = struct cudaArray*;

enum cudaMemcpyKind
{
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};

struct cudaMemcpy3DParms
{
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

// clang-format off
cudaError_t cudaMemcpy(void* to, void const* from, std::size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* to, void const* from, std::size_t bytes, cudaMemcpyKind kind,
    cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2D(void* to, std::size_t toPitch, void const* from, std::size_t fromPitch, std::size_t width,
    std::size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void* to, std::size_t toPitch, void const* from, std::size_t fromPitch, std::size_t width,
    std::size_t height, cudaMemcpyKind kind, cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy3D(cudaMemcpy3DParms const* copy);
cudaError_t cudaMemcpy3DAsync(cudaMemcpy3DParms const* copy, cudaStream_t stream = nullptr);
cudaError_t cudaMemcpyPeer(void* to, int toDevice, void const* from, int fromDevice, std::size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, void const* from, int fromDevice, std::size_t bytes,
    cudaStream_t stream = nullptr);

cudaError_t cudaMemcpyToSymbol(alpaka::detail::dialect::Symbol to, void const* from, std::size_t bytes,
    std::size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice);
cudaError_t cudaMemcpyToSymbolAsync(alpaka::detail::dialect::Symbol to, void const* from, std::size_t bytes,
    std::size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = nullptr);
cudaError_t cudaMemcpyFromSymbol(void* to, alpaka::detail::dialect::Symbol from, std::size_t bytes,
    std::size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
cudaError_t cudaMemcpyFromSymbolAsync(void* to, alpaka::detail::dialect::Symbol from, std::size_t bytes,
    std::size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = nullptr);

cudaError_t cudaMemset(void* memory, int value, std::size_t bytes);
cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t stream = nullptr);
cudaError_t cudaMemset2D(void* memory, std::size_t pitch, int value, std::size_t width, std::size_t height);
cudaError_t cudaMemset2DAsync(void* memory, std::size_t pitch, int value, std::size_t width, std::size_t height,
    cudaStream_t stream = nullptr);
cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent);
cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent, cudaStream_t stream = nullptr);
// clang-format on
