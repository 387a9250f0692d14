// SPDX-License-Identifier: MPL-2.0

// A transpose through a padded tile, between pitched allocations.

#include "support.h"

constexpr unsigned tile = 32, rowsAtOnce = 4;

__device__ float* rowOf(float* matrix, size_t pitch, unsigned row)
{
    return (float*)((char*)matrix + row * pitch);
}

__global__ void transpose(float* out, size_t outPitch, float* in, size_t inPitch, unsigned width, unsigned height)
{
    __shared__ float square[tile][tile + 1];
    unsigned const left = blockIdx.x * tile, top = blockIdx.y * tile;
    for(unsigned y = threadIdx.y; y < tile; y += rowsAtOnce)
        if(left + threadIdx.x < width && top + y < height)
            square[y][threadIdx.x] = rowOf(in, inPitch, top + y)[left + threadIdx.x];
    __syncthreads();
    for(unsigned y = threadIdx.y; y < tile; y += rowsAtOnce)
        if(top + threadIdx.x < height && left + y < width)
            rowOf(out, outPitch, left + y)[top + threadIdx.x] = square[threadIdx.x][y];
}

int main()
{
    size_t const width = 70, height = 45, size = sizeof(float);
    auto const values = randomValues<float>(width * height, 10000);
    std::vector<float> expected(values.size()), result(values.size());
    for(size_t i = 0; i < values.size(); ++i)
        expected[i % width * height + i / width] = values[i];

    float *in = nullptr, *out = nullptr;
    size_t inPitch = 0, outPitch = 0;
    CHECK(cudaMallocPitch(&in, &inPitch, width * size, height));
    CHECK(cudaMallocPitch(&out, &outPitch, height * size, width));
    CHECK(cudaMemset2D(out, outPitch, 0xff, height * size, width));
    CHECK(cudaMemcpy2D(in, inPitch, values.data(), width * size, width * size, height, cudaMemcpyHostToDevice));
    transpose<<<dim3(3, 2), dim3(tile, rowsAtOnce)>>>(out, outPitch, in, inPitch, width, height);
    CHECK(cudaMemcpy2D(result.data(), height * size, out, outPitch, height * size, width, cudaMemcpyDeviceToHost));
    compare("transpose", result, expected);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
}
