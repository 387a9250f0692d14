// SPDX-License-Identifier: MPL-2.0

#pragma once

// What the programs on textures and surfaces share.

#include "support.h"

//! A random coordinate between -0.5 and 1.5 times `extent`, with few enough digits to be exact on every processor.
__device__ inline float coordinate(unsigned seed, int extent = 1)
{
    return (static_cast<float>(scrambled(seed) % 65536) / 32768 - 0.5F) * static_cast<float>(extent);
}

//! An array filled with `T`: whole numbers, so small that linear filtering blends them without rounding.
template<typename T>
cudaArray_t randomArray(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0)
{
    cudaArray_t array = nullptr;
    CHECK(cudaMalloc3DArray(&array, &format, extent, flags));
    cudaMemcpy3DParms copy{};
    copy.extent = make_cudaExtent(extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1);
    size_t const rowBytes = extent.width * (format.x + format.y + format.z + format.w) / 8;
    auto values = randomValues<T>(rowBytes * copy.extent.height * copy.extent.depth / sizeof(T), 251);
    copy.srcPtr = make_cudaPitchedPtr(values.data(), rowBytes, extent.width, copy.extent.height);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
    return array;
}

inline cudaResourceDesc resourceOf(cudaArray_t array)
{
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    return resource;
}

inline cudaTextureDesc modes(int filter, int address, int normalized, int read = cudaReadModeElementType)
{
    cudaTextureDesc reading{};
    for(auto& mode : reading.addressMode)
        mode = static_cast<cudaTextureAddressMode>(address);
    reading.filterMode = static_cast<cudaTextureFilterMode>(filter);
    reading.readMode = static_cast<cudaTextureReadMode>(read);
    reading.normalizedCoords = normalized;
    return reading;
}

template<typename TFetch, typename TObject>
__global__ void fetchMany(TFetch fetch, TObject object, double* results)
{
    unsigned const i = blockIdx.x * blockDim.x + threadIdx.x;
    results[i] = fetch(object, 4 * i);
}

//! Prints the first of 2048 results of `fetch(object, seed)`, and a sum that depends on all.
template<typename TFetch, typename TObject>
void summarise(char const* name, TFetch fetch, TObject object)
{
    DeviceArray<double> const onDevice(2048);
    fetchMany<<<16, 128>>>(fetch, object, onDevice.data());
    auto const results = onDevice.download();
    double sum = 0;
    for(size_t i = 0; i != results.size(); ++i)
        sum += results[i] * static_cast<double>(1 + i % 5);
    std::printf("%-28s %10.4f %10.4f %10.4f  sum %.3f\n", name, results[0], results[1], results[2], sum);
}

template<typename TFetch>
void sample(char const* name, TFetch fetch, cudaResourceDesc const& resource, cudaTextureDesc const& reading)
{
    cudaTextureObject_t object = 0;
    CHECK(cudaCreateTextureObject(&object, &resource, &reading, nullptr));
    std::printf(
        "filter %d, address %d, normalised %d: ", reading.filterMode, reading.addressMode[0], reading.normalizedCoords);
    summarise(name, fetch, object);
    CHECK(cudaDestroyTextureObject(object));
}

template<typename T>
__device__ double mixChannels(T texel)
{
    return 0.0 + texel.x + 2.0 * texel.y + 3.0 * texel.z + 4.0 * texel.w;
}
