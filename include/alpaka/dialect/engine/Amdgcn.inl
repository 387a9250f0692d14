// SPDX-License-Identifier: MPL-2.0

//! \file
//! AMD's part of Gpu.hpp.

// The hardware counts a grid in threads.
#define ALPAKA_DETAIL_IN_BLOCKS(axis) / __builtin_amdgcn_workgroup_size_##axis()

ALPAKA_DETAIL_COORDINATES(threadIdx, __builtin_amdgcn_workitem_id_, ALPAKA_DETAIL_AS_IS)
ALPAKA_DETAIL_COORDINATES(blockIdx, __builtin_amdgcn_workgroup_id_, ALPAKA_DETAIL_AS_IS)
ALPAKA_DETAIL_COORDINATES(blockDim, __builtin_amdgcn_workgroup_size_, ALPAKA_DETAIL_AS_IS)
ALPAKA_DETAIL_COORDINATES(gridDim, __builtin_amdgcn_grid_size_, ALPAKA_DETAIL_IN_BLOCKS)

#undef ALPAKA_DETAIL_IN_BLOCKS

#ifdef __GFX9__
inline constexpr int warpSize = 64;
#else
inline constexpr int warpSize = 32;
#endif

namespace alpaka::detail::dialect
{
    __device__ inline void barrier(Site)
    {
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
        __builtin_amdgcn_s_barrier();
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    }

    __device__ inline int countTrue(bool predicate, Site site)
    {
        __shared__ int votes;
        votes = 0;
        barrier(site);
        __atomic_fetch_add(&votes, predicate ? 1 : 0, __ATOMIC_RELAXED);
        barrier(site);
        int const result = votes;
        barrier(site);
        return result;
    }

    //! A wavefront's lanes run in step, so no operation has to wait.
    __device__ inline std::uint64_t warpCollective(WarpCall const& call, Site)
    {
        constexpr int notEqual = 33; // LLVM's number for the comparison
        auto const value = static_cast<unsigned>(call.value);
        if(call.kind == WarpCall::Shuffle)
            return static_cast<unsigned>(__builtin_amdgcn_ds_bpermute(4 * call.source, static_cast<int>(value)));
        if(call.kind == WarpCall::Ballot)
            return __builtin_amdgcn_uicmp(value, 0, notEqual) & call.lanes;
        if(call.kind == WarpCall::ActiveMask)
            return __builtin_amdgcn_uicmp(1, 0, notEqual);
        __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
        __builtin_amdgcn_wave_barrier();
        return 0;
    }

    __device__ inline void fence(Scope scope, Site)
    {
        if(scope == Scope::Block)
            __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
        else if(scope == Scope::Device)
            __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
        else
            __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    }

    __device__ inline void pause(Site)
    {
        __builtin_amdgcn_s_sleep(1);
    }
}
