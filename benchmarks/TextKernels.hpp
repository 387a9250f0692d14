// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The same kernels, written by hand in OpenCL C and in CUDA C++.

namespace bench
{
    inline constexpr char const* openClKernels = R"(
__kernel void nothing(__global float* x, float a, int n) {}

__kernel void axpy(int n, float a, __global const float4* restrict x, __global float4* restrict y)
{
    const int i = get_global_id(0);
    if(i < n)
        y[i] += a * x[i];
}

__kernel void transpose(int n, __global const float* restrict in, __global float* restrict out)
{
    __local float tile[32][33];
    const int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for(int row = 0; row < 32; row += 8)
        tile[y + row][x] = in[(top + y + row) * n + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for(int row = 0; row < 32; row += 8)
        out[(left + y + row) * n + top + x] = tile[x][y + row];
}

__kernel void gemv(int n, __global const float4* restrict a, __global const float4* restrict v,
                   __global float* restrict out, __local float* sums)
{
    const int item = get_local_id(0), row = get_group_id(0);
    float sum = 0;
    for(int i = item; i < n / 4; i += get_local_size(0))
        sum += dot(a[row * (n / 4) + i], v[i]);
    sums[item] = sum;
    for(int step = get_local_size(0) / 2; step > 0; step /= 2)
    {
        barrier(CLK_LOCAL_MEM_FENCE);
        if(item < step)
            sums[item] += sums[item + step];
    }
    if(item == 0)
        out[row] = sums[0];
}

#ifdef BOUNDED
__attribute__((reqd_work_group_size(16, 16, 1)))
#endif
__kernel void gemm(int m, int n, int k, float alpha, __global const float4* restrict a,
                   __global const float4* restrict b, float beta, __global float4* restrict c)
{
    __local float tileA[8][132];
    __local float4 tileB[8][32];
    const int x = get_local_id(0), y = get_local_id(1), item = y * 16 + x;
    const uint groupX = get_group_id(0), groupY = get_group_id(1);
    a += (groupY * 128 + item / 2) * (k / 4) + item % 2;
    b += item / 32 * (n / 4) + groupX * 32 + item % 32;
    c += (groupY * 128 + y * 8) * (n / 4) + groupX * 32 + x;

    float4 sums[8][2] = {0};
    float4 nextA = *a, nextB = *b;
    for(int depth = 0; depth < k; depth += 8)
    {
        tileA[item % 2 * 4][item / 2] = nextA.x;
        tileA[item % 2 * 4 + 1][item / 2] = nextA.y;
        tileA[item % 2 * 4 + 2][item / 2] = nextA.z;
        tileA[item % 2 * 4 + 3][item / 2] = nextA.w;
        tileB[item / 32][item % 32] = nextB;
        barrier(CLK_LOCAL_MEM_FENCE);
        if(depth + 8 < k)
            nextA = a[(depth + 8) / 4], nextB = b[(depth + 8) * (n / 4)];
#pragma unroll
        for(int step = 0; step < 8; ++step)
#pragma unroll
            for(int row = 0; row < 8; ++row)
#pragma unroll
                for(int side = 0; side < 2; ++side)
                    sums[row][side] += tileA[step][y * 8 + row] * tileB[step][side * 16 + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for(int row = 0; row < 8; ++row)
#pragma unroll
        for(int side = 0; side < 2; ++side)
        {
            __global float4* target = c + row * (n / 4) + side * 16;
            *target = alpha * sums[row][side] + beta * *target;
        }
})";

    inline constexpr char const* cudaKernels = R"(
__device__ inline float4 addScaled(float4 sum, float a, float4 x)
{
    return {sum.x + a * x.x, sum.y + a * x.y, sum.z + a * x.z, sum.w + a * x.w};
}

__global__ void axpy(int n, float a, float4 const* __restrict__ x, float4* __restrict__ y)
{
    int const i = blockIdx.x * blockDim.x + threadIdx.x;
    if(i < n)
        y[i] = addScaled(y[i], a, x[i]);
}

__global__ void transpose(int n, float const* __restrict__ in, float* __restrict__ out)
{
    __shared__ float tile[32][33];
    int const x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for(int row = 0; row < 32; row += 8)
        tile[y + row][x] = in[(top + y + row) * n + left + x];
    __syncthreads();
    for(int row = 0; row < 32; row += 8)
        out[(left + y + row) * n + top + x] = tile[x][y + row];
}

__global__ void gemv(int n, float4 const* __restrict__ a, float4 const* __restrict__ v, float* __restrict__ out)
{
    extern __shared__ float sums[];
    int const item = threadIdx.x, row = blockIdx.x;
    float sum = 0;
    for(int i = item; i < n / 4; i += blockDim.x)
    {
        float4 const p = a[row * (n / 4) + i], q = v[i];
        sum += p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w;
    }
    sums[item] = sum;
    for(int step = blockDim.x / 2; step > 0; step /= 2)
    {
        __syncthreads();
        if(item < step)
            sums[item] += sums[item + step];
    }
    if(item == 0)
        out[row] = sums[0];
}

// Tiles of 128 x 128 x 8, and 8 x 8 elements a thread.
__global__ void
#ifdef BOUNDED
__launch_bounds__(256)
#endif
gemm(int m, int n, int k, float alpha, float4 const* __restrict__ a, float4 const* __restrict__ b, float beta,
     float4* __restrict__ c)
{
    __shared__ __align__(16) float tileA[8][132];
    __shared__ float4 tileB[8][32];
    int const x = threadIdx.x, y = threadIdx.y, item = y * 16 + x;
    a += (blockIdx.y * 128 + item / 2) * (k / 4) + item % 2;
    b += item / 32 * (n / 4) + blockIdx.x * 32 + item % 32;
    c += (blockIdx.y * 128 + y * 8) * (n / 4) + blockIdx.x * 32 + x;

    float4 sums[8][2] = {};
    float4 nextA = *a, nextB = *b;
    for(int depth = 0; depth < k; depth += 8)
    {
        tileA[item % 2 * 4][item / 2] = nextA.x;
        tileA[item % 2 * 4 + 1][item / 2] = nextA.y;
        tileA[item % 2 * 4 + 2][item / 2] = nextA.z;
        tileA[item % 2 * 4 + 3][item / 2] = nextA.w;
        tileB[item / 32][item % 32] = nextB;
        __syncthreads();
        if(depth + 8 < k)
            nextA = a[(depth + 8) / 4], nextB = b[(depth + 8) * (n / 4)];
#pragma unroll
        for(int step = 0; step < 8; ++step)
#pragma unroll
            for(int row = 0; row < 8; ++row)
#pragma unroll
                for(int side = 0; side < 2; ++side)
                    sums[row][side] = addScaled(sums[row][side], tileA[step][y * 8 + row], tileB[step][side * 16 + x]);
        __syncthreads();
    }
#pragma unroll
    for(int row = 0; row < 8; ++row)
#pragma unroll
        for(int side = 0; side < 2; ++side)
        {
            float4& target = c[row * (n / 4) + side * 16];
            target = addScaled(addScaled({}, alpha, sums[row][side]), beta, target);
        }
})";
}
