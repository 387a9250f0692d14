// SPDX-License-Identifier: MPL-2.0

// A kernel that clang compiles for both vendors with no SDK.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_runtime.h>

__constant__ float weight;

__device__ __forceinline__ float lengthOf(float2 point)
{
    return sqrtf(point.x * point.x + point.y * point.y) + __expf(sqrt(point.x)) + min(point.x, rsqrtf(point.y));
}

extern "C" __global__ void __launch_bounds__(256) sum(float* total, float2 const* __restrict__ points)
{
    __shared__ float parts[256];
    parts[threadIdx.x] = weight * lengthOf(points[blockIdx.x * blockDim.x + threadIdx.x]);
    __syncthreads();
    float const part = parts[255 - threadIdx.x] + __shfl_xor_sync(~0U, parts[threadIdx.x], 1);
    auto const tile = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
    float const ofTile = cooperative_groups::reduce(tile, part, cooperative_groups::plus<float>());
    if(__syncthreads_count(part > 0) > __popcll(__ballot_sync(~0U, gridDim.x > 1)) && tile.thread_rank() == 0)
        atomicAdd(total, ofTile);
}

void launch(float* total, float2 const* points)
{
    sum<<<4, 256>>>(total, points);
}
