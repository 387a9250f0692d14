// SPDX-License-Identifier: MPL-2.0

// A text that was written to pass as CUDA too. The test reads it with and without CUDA, which PoCL never gets.

#ifdef CUDA
#define KERNEL(size) extern "C" __global__ __launch_bounds__(size)
#define HELPER __device__ __forceinline__
#define GLOBAL
#define SHARED __shared__
#define LOCAL_POINTER
#define WAIT() __syncthreads()
#define ITEM (blockIdx.x * blockDim.x + threadIdx.x)
#define PAIR make_float2
#define ROOT sqrtf
#define LOAD __ldg
#define COUNT(pointer) atomicAdd(pointer, 1)
typedef struct { float s0, s1, s2, s3, s4, s5, s6, s7; } float8;
HELPER int get_local_id(int dimension) { return dimension == 0 ? threadIdx.x : threadIdx.y; }
#else
#define KERNEL(size) __kernel __attribute__((reqd_work_group_size(size, 1, 1)))
#define HELPER
#define GLOBAL __global
#define SHARED __local
#define LOCAL_POINTER __local
#define WAIT() barrier(CLK_LOCAL_MEM_FENCE)
#define ITEM get_global_id(0)
#define PAIR (float2)
#define ROOT sqrt
#define LOAD(pointer) (*(pointer))
#define COUNT atomic_inc
#endif

HELPER float mirrored(LOCAL_POINTER float* values)
{
    return values[31 - get_local_id(0)];
}

KERNEL(32) void adaptive(const GLOBAL float8* __restrict__ in, GLOBAL float2* out, GLOBAL int* count)
{
    SHARED float values[32];
    values[get_local_id(0)] = in[ITEM].s7 + LOAD((const GLOBAL float*) in + 1);
    WAIT();
    out[ITEM] = PAIR(mirrored(values), ROOT(in[ITEM].s2));
    COUNT(count);
}
