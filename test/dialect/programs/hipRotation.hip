// SPDX-License-Identifier: MPL-2.0

// Rotates a colour image through a texture, in HIP's spelling.

#include "hipSupport.h"

constexpr int width = 64;
constexpr int height = 32;

__global__ void rotate(hipTextureObject_t image, float cosine, float sine, float4* rotated)
{
    int const x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    int const y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    float const u = (static_cast<float>(x) + 0.5F) / width - 0.5F;
    float const v = (static_cast<float>(y) + 0.5F) / height - 0.5F;
    rotated[y * width + x] = tex2D<float4>(image, u * cosine - v * sine + 0.5F, v * cosine + u * sine + 0.5F);
}

int main()
{
    std::vector<uchar4> pixels;
    for(int y = 0; y != height; ++y)
        for(int x = 0; x != width; ++x)
            pixels.push_back(make_uchar4(4 * x, 8 * y, (x / 8 + y / 8) % 2 * 255, x * y % 256));

    hipChannelFormatDesc const format = hipCreateChannelDesc<uchar4>();
    hipArray_t array = nullptr;
    CHECK(hipMallocArray(&array, &format, width, height, hipArrayDefault));
    size_t const rowBytes = width * sizeof(uchar4);
    CHECK(hipMemcpy2DToArray(array, 0, 0, pixels.data(), rowBytes, rowBytes, height, hipMemcpyHostToDevice));
    hipResourceDesc resource{};
    resource.resType = hipResourceTypeArray;
    resource.res.array.array = array;

    std::vector<float4> result(pixels.size());
    float4* rotated = nullptr;
    CHECK(hipMalloc(&rotated, result.size() * sizeof(float4)));
    for(auto const filter : {hipFilterModePoint, hipFilterModeLinear})
        for(auto const address : {hipAddressModeWrap, hipAddressModeClamp, hipAddressModeMirror, hipAddressModeBorder})
        {
            hipTextureDesc reading{};
            reading.addressMode[0] = reading.addressMode[1] = address;
            reading.filterMode = filter;
            reading.readMode = hipReadModeNormalizedFloat;
            reading.normalizedCoords = 1;
            hipTextureObject_t image{};
            CHECK(hipCreateTextureObject(&image, &resource, &reading, nullptr));

            // About 29 degrees. With such short fractions the coordinates are exact on every processor.
            dim3 const blocks(width / 16, height / 8);
            hipLaunchKernelGGL(rotate, blocks, dim3(16, 8), 0, nullptr, image, 896 / 1024.F, 495 / 1024.F, rotated);
            CHECK(hipMemcpy(result.data(), rotated, result.size() * sizeof(float4), hipMemcpyDeviceToHost));
            CHECK(hipDestroyTextureObject(image));

            double sum = 0;
            for(size_t i = 0; i != result.size(); ++i)
                sum += (0.0 + result[i].x + 2.0 * result[i].y + 3.0 * result[i].z + result[i].w) * double(i % 7);
            float4 const corner = result[1];
            std::printf("filter %d, address %d: sum %.4f, ", filter, address, sum);
            std::printf("corner %.5f %.5f %.5f %.5f\n", corner.x, corner.y, corner.z, corner.w);
        }

    for(int y = 0; y < height; y += 2)
    {
        for(int x = 0; x != width; ++x)
            std::putchar(" .+#"[static_cast<int>(result[y * width + x].z * 3.9F)]);
        std::puts("|");
    }
    CHECK(hipFree(rotated));
    CHECK(hipFreeArray(array));
}
