// SPDX-License-Identifier: MPL-2.0

#include "PlainCuda.hpp"

#include <stdexcept>

namespace bench::plainCuda
{
    __global__ void scale(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        int const i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
        if(i < n)
            out[i] = 3.F * in[i];
    }

    __global__ void gridStrideScale(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        int const threads = static_cast<int>(gridDim.x * blockDim.x);
        for(int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); i < n; i += threads)
            out[i] = 3.F * in[i];
    }

    __global__ void stencil(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        int const x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
        int const y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
        int const i = y * n + x;
        if(y > 0 && y < n - 1 && x > 0 && x < n - 1)
            out[i] = 0.25F * (in[i - n] + in[i - 1] + in[i + 1] + in[i + n]);
    }

    __global__ void gemm(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float left[16][16], right[16][16];
        int const tx = threadIdx.x, ty = threadIdx.y;
        int const x = blockIdx.x * blockDim.x + tx, y = blockIdx.y * blockDim.y + ty;
        float sum = 0;
        for(int start = 0; start < n; start += 16)
        {
            left[ty][tx] = in[y * n + start + tx];
            right[ty][tx] = in[(n + start + ty) * n + x];
            __syncthreads();
            for(int k = 0; k < 16; ++k)
                sum += left[ty][k] * right[k][tx];
            __syncthreads();
        }
        out[y * n + x] = sum;
    }

    template<int TTile, int TRows>
    __global__ void transpose(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float square[TTile][TTile + 1];
        int const tx = threadIdx.x, ty = threadIdx.y, bx = blockIdx.x, by = blockIdx.y;
        for(int row = 0; row < TTile; row += TRows)
            square[row + ty][tx] = in[(by * TTile + row + ty) * n + bx * TTile + tx];
        __syncthreads();
        for(int row = 0; row < TTile; row += TRows)
            out[(bx * TTile + row + ty) * n + by * TTile + tx] = square[tx][row + ty];
    }

    __global__ void treeReduction(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float sums[256];
        int const t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
        sums[t] = i < n ? in[i] : 0;
        __syncthreads();
        for(int stride = 128; stride > 0; stride /= 2)
        {
            if(t < stride)
                sums[t] += sums[t + stride];
            __syncthreads();
        }
        if(t == 0)
            out[blockIdx.x] = sums[0];
    }

    __device__ float sumOfWarp(float value)
    {
        for(unsigned delta = 16; delta > 0; delta /= 2)
            value += __shfl_down_sync(0xffffffff, value, delta);
        return value;
    }

    __global__ void shuffleReduction(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float sums[8];
        int const t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
        float const part = sumOfWarp(i < n ? in[i] : 0);
        if(t % 32 == 0)
            sums[t / 32] = part;
        __syncthreads();
        if(t >= 32)
            return;
        float const total = sumOfWarp(t < 8 ? sums[t] : 0);
        if(t == 0)
            out[blockIdx.x] = total;
    }

    __global__ void blockScan(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float sums[256];
        int const t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
        sums[t] = i < n ? in[i] : 0;
        __syncthreads();
        for(int distance = 1; distance < 256; distance *= 2)
        {
            float const earlier = t >= distance ? sums[t - distance] : 0;
            __syncthreads();
            sums[t] += earlier;
            __syncthreads();
        }
        if(i < n)
            out[i] = sums[t];
    }

    __global__ void bitonicSort(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float keys[256];
        int const t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
        keys[t] = i < n ? in[i] : 0;
        __syncthreads();
        for(int size = 2; size <= 256; size *= 2)
            for(int distance = size / 2; distance > 0; distance /= 2)
            {
                int const other = t ^ distance;
                if(other > t && (keys[t] > keys[other]) == ((t & size) == 0))
                {
                    float const key = keys[t];
                    keys[t] = keys[other];
                    keys[other] = key;
                }
                __syncthreads();
            }
        if(i < n)
            out[i] = keys[t];
    }

    __global__ void convolution(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float patch[20][20];
        int const tx = threadIdx.x, ty = threadIdx.y;
        int const x = blockIdx.x * blockDim.x + tx, y = blockIdx.y * blockDim.y + ty;
        for(int row = ty; row < 20; row += 16)
            for(int column = tx; column < 20; column += 16)
                patch[row][column]
                    = in[min(max(y - ty + row - 2, 0), n - 1) * n + min(max(x - tx + column - 2, 0), n - 1)];
        __syncthreads();
        float sum = 0;
        for(int dy = 0; dy < 5; ++dy)
            for(int dx = 0; dx < 5; ++dx)
                sum += in[dy * 5 + dx] * patch[ty + dy][tx + dx];
        out[y * n + x] = sum;
    }

    __global__ void histogram(int n, float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ int bins[256];
        int const t = threadIdx.x, first = blockIdx.x * 4096;
        bins[t] = 0;
        __syncthreads();
        for(int i = first + t; i < min(first + 4096, n); i += 256)
            atomicAdd(&bins[static_cast<int>(in[i])], 1);
        __syncthreads();
        out[blockIdx.x * blockDim.x + t] = static_cast<float>(bins[t]);
    }

    void run(std::string_view kernel, Shape shape, int repeats, int n, float* out, float const* in)
    {
        dim3 const blocks(shape.blocksX, shape.blocksY), threads(shape.threadsX, shape.threadsY);
        for(int repeat = 0; repeat != repeats; ++repeat)
            if(kernel.ends_with("::Scale"))
                scale<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::GridStrideScale"))
                gridStrideScale<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::Stencil"))
                stencil<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::Gemm"))
                gemm<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::Transpose"))
                transpose<16, 16><<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::WideTranspose"))
                transpose<32, 8><<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::TreeReduction"))
                treeReduction<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::ShuffleReduction"))
                shuffleReduction<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::BlockScan"))
                blockScan<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::BitonicSort"))
                bitonicSort<<<blocks, threads>>>(n, out, in);
            else if(kernel.ends_with("::Convolution"))
                convolution<<<blocks, threads>>>(n, out, in);
            else
                histogram<<<blocks, threads>>>(n, out, in);
        if(cudaDeviceSynchronize() != cudaSuccess || cudaPeekAtLastError() != cudaSuccess)
            throw std::runtime_error{cudaGetErrorString(cudaGetLastError())};
    }
}
