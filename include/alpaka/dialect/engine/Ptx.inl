// SPDX-License-Identifier: MPL-2.0

//! \file
//! NVIDIA's part of Gpu.hpp.

ALPAKA_DETAIL_COORDINATES(threadIdx, __nvvm_read_ptx_sreg_tid_, ALPAKA_DETAIL_AS_IS)
ALPAKA_DETAIL_COORDINATES(blockIdx, __nvvm_read_ptx_sreg_ctaid_, ALPAKA_DETAIL_AS_IS)
ALPAKA_DETAIL_COORDINATES(blockDim, __nvvm_read_ptx_sreg_ntid_, ALPAKA_DETAIL_AS_IS)
ALPAKA_DETAIL_COORDINATES(gridDim, __nvvm_read_ptx_sreg_nctaid_, ALPAKA_DETAIL_AS_IS)

inline constexpr int warpSize = 32;

// The warp's instructions are in assembly: clang has their builtins only once an SDK has told it a PTX version.
namespace alpaka::detail::dialect
{
    __device__ inline void barrier(Site)
    {
        __nvvm_bar_sync(0);
    }

    __device__ inline int countTrue(bool predicate, Site)
    {
        return __nvvm_bar0_popc(predicate ? 1 : 0);
    }

    __device__ inline std::uint64_t warpCollective(WarpCall const& call, Site)
    {
        auto const lanes = static_cast<unsigned>(call.lanes);
        auto const value = static_cast<unsigned>(call.value);
        unsigned const source = call.source;
        unsigned result = 0;
        if(call.kind == WarpCall::Shuffle)
            asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;" : "=r"(result) : "r"(value), "r"(source), "r"(lanes));
        else if(call.kind == WarpCall::Ballot)
            asm volatile("{.reg .pred isSet; setp.ne.u32 isSet, %1, 0; vote.sync.ballot.b32 %0, isSet, %2;}"
                         : "=r"(result)
                         : "r"(value), "r"(lanes));
        else if(call.kind == WarpCall::Sync)
            asm volatile("bar.warp.sync %0;" : : "r"(lanes) : "memory");
        else
            asm volatile("activemask.b32 %0;" : "=r"(result));
        return result;
    }

    __device__ inline void fence(Scope scope, Site)
    {
        if(scope == Scope::Block)
            __nvvm_membar_cta();
        else if(scope == Scope::Device)
            __nvvm_membar_gl();
        else
            __nvvm_membar_sys();
    }

    __device__ inline void pause(Site)
    {
        __nvvm_membar_cta();
    }
}
