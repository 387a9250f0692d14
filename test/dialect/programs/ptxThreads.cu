// SPDX-License-Identifier: MPL-2.0

// Inline PTX that concerns other threads or memory.

#include "ptx.h"

// clang-format off
#define REGISTERS(X) \
    X(SPECIAL, "laneid") X(SPECIAL, "lanemask_eq") X(SPECIAL, "lanemask_lt") X(SPECIAL, "lanemask_le") \
    X(SPECIAL, "lanemask_gt") X(SPECIAL, "lanemask_ge") X(SPECIAL, "tid.x") X(SPECIAL, "ntid.x") \
    X(SPECIAL, "ctaid.x") X(SPECIAL, "nctaid.y") X(SPECIAL, "dynamic_smem_size") X(LANES, "mov.u32 %0, WARP_SZ;")

#define WARPS(X) \
    X(LANES, "shfl.sync.idx.b32 %0, %1, %2, 0x1f, 0xffffffff;") X(LANES, "shfl.sync.idx.b32 %0, %1, %2, 0x181f, -1;") \
    X(LANES, "shfl.sync.bfly.b32 %0, %1, 5, 31, -1;") \
    X(LANES, "{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 3, 0x1000, -1; @p add.u32 %0, %0, %1; }") \
    X(LANES, "{ .reg .pred p; shfl.sync.down.b32 %0|p, %1, 2, 20, -1; @!p mov.u32 %0, 7; }") \
    X(LANES, "{ .reg .pred p; setp.lt.u32 p, %2, 20; vote.sync.ballot.b32 %0, !p, -1; }") \
    X(LANES, "{ .reg .pred p; setp.eq.u32 p, %2, 3; vote.any.sync.pred p, p, -1; selp.u32 %0, 1, 0, p; }") \
    X(LANES, "{ .reg .pred p; setp.ne.u32 p, %2, 3; vote.sync.all.pred p, p, -1; selp.u32 %0, 1, 0, p; }") \
    X(LANES, "{ .reg .pred p; setp.eq.u32 p, %2, 3; vote.sync.uni.pred p, p, -1; selp.u32 %0, 1, 0, p; }") \
    X(LANES, "bar.warp.sync -1; activemask.b32 %0;") X(LANES, "match.any.sync.b32 %0, %2, -1;") \
    X(LANES, "match.all.sync.b32 %0, %2, -1;") X(LANES, "redux.sync.add.u32 %0, %1, -1;") \
    X(LANES, "redux.sync.min.s32 %0, %1, -1;") X(LANES, "redux.sync.xor.b32 %0, %1, -1;") \
    X(LANES, "{ .reg .pred p; setp.lt.u32 p, %2, 9; bar.red.popc.u32 %0, 0, p; }") \
    X(LANES, "{ .reg .pred p; setp.eq.u32 p, %2, 9; barrier.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p; }")

// %2 is the address of the thread's own 16 bytes, and %3 that of a neighbour's in shared memory.
#define MEMORY(X) \
    X(CELL, "st.global.cg.v4.u32 [%2], {%1, 2, 3, %1}; ld.global.ca.u32 %0, [%2+12];") \
    X(CELL, "st.u8 [%2 + 1], %1; ld.s8 %0, [%2 + 1];") X(CELL, "st.volatile.u16 [%2], %1; ld.volatile.u32 %0, [%2];") \
    X(CELL, "{ .reg .u32 a, b; ld.relaxed.gpu.v2.u32 {a, b}, [%2+8]; add.u32 %0, a, b; }") \
    X(CELL, "st.release.gpu.u32 [%2], %1; fence.acq_rel.gpu; membar.cta; ld.acquire.gpu.u32 %0, [%2];") \
    X(CELL, "{ .reg .u64 a; cvta.to.global.u64 a, %2; prefetch.global.L2 [a]; add.u64 a, a, 8; ld.u32 %0, [a+-4]; }") \
    X(CELL, "red.global.add.u32 [%2], 5; atom.global.exch.b32 %0, [%2], 9;") \
    X(CELL, "atom.cas.b32 %0, [%2], 9, %1; atom.relaxed.gpu.cas.b32 %0, [%2], 9, 0;") \
    X(CELL, "atom.min.s32 %0, [%2], 77; atom.or.b32 %0, [%2], 6; atom.inc.u32 %0, [%2], 99; atom.dec.u32 %0, [%2], 9;") \
    X(CELL, "{ .reg .f32 f; st.f32 [%2], 1.5; red.add.f32 [%2], 2.0; ld.f32 f, [%2]; mov.b32 %0, f; }") \
    X(CELL, "ld.shared.u32 %0, [%3];") X(CELL, "bar.sync 0; atom.shared.add.u32 %0, [%3], %1; barrier.sync 0;") \
    X(CELL, "{ .reg .u64 a; cvt.u64.u32 a, %3; cvta.shared.u64 a, a; nanosleep.u32 1; ld.u32 %0, [a]; }")

#define SPECIAL(name) LANES("mov.u32 %0, %%" name ";")
#define LANES(text) \
    { \
        unsigned result; \
        asm volatile(text : "=r"(result) : "r"(ownValue()), "r"(ownValue() % 41)); \
        results.add(result); \
    }
#define CELL(text) \
    { \
        unsigned result; \
        asm volatile(text : "=r"(result) : "r"(ownValue()), "l"(cell), "r"(neighbour) : "memory"); \
        results.add(result); \
    }
// clang-format on

__device__ uint4 cells[ptxBlocks * ptxThreads];

__device__ unsigned ownValue()
{
    return scrambled(blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void registers(Results results){REGISTERS(RUN)}

__global__ void warps(Results results){WARPS(RUN)}

__global__ void memory(Results results)
{
    __shared__ unsigned values[ptxThreads];
    values[threadIdx.x] = ownValue();
    __syncthreads();
    uint4* const cell = cells + blockIdx.x * blockDim.x + threadIdx.x;
    auto const neighbour = static_cast<unsigned>(__cvta_generic_to_shared(values + (threadIdx.x ^ 33)));
    MEMORY(RUN)
}

__device__ void leaveIfOdd()
{
    if(threadIdx.x % 2 != 0)
        asm volatile("exit;");
}

__global__ void leave(Results results)
{
    leaveIfOdd();
    results.add(ownValue());
}

int main()
{
    show(registers, {REGISTERS(NAME)});
    show(warps, {WARPS(NAME)});
    show(memory, {MEMORY(NAME)});
    show(leave, {"exit"});
}
