// SPDX-License-Identifier: MPL-2.0

//! \file
//! saxpy.cpp in plain CUDA.

#include <cuda_runtime.h>

#include <vector>

__global__ void saxpy(int n, float a, float const* x, float* y)
{
    auto const i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if(i < n)
        y[i] += a * x[i];
}

int main()
{
    int const n = 1000;
    std::vector<float> const x(n, 1.F);
    std::vector<float> y(n, 2.F);

    float* deviceX = nullptr;
    float* deviceY = nullptr;
    cudaMalloc(&deviceX, n * sizeof(float));
    cudaMalloc(&deviceY, n * sizeof(float));
    cudaMemcpy(deviceX, x.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(deviceY, y.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    saxpy<<<(n + 255) / 256, 256>>>(n, 2.F, deviceX, deviceY);
    cudaMemcpy(y.data(), deviceY, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(deviceX);
    cudaFree(deviceY);
    return y[n - 1] == 4.F ? 0 : 1;
}
