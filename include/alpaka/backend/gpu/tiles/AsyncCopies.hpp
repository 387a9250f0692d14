// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `cp.async`, from sm_80 on.

#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/backend/gpu/tiles/SharedAddress.hpp>
#include <alpaka/core/Common.hpp>

#if BOOST_ARCH_PTX && __CUDA_ARCH__ >= 800
template<typename TApi>
struct alpaka::detail::tiling::AsyncCopies<alpaka::detail::gpu::Launcher<TApi>>
{
    static constexpr int maxStages = 4;

    __device__ static ALPAKA_FN_INLINE bool reaches(void const* source)
    {
        return __isGlobal(source) != 0;
    }

    template<int TBytes>
    __device__ static ALPAKA_FN_INLINE void start(void* shared, void const* source)
    {
        auto const to = gpu::sharedAddress(shared);
        if constexpr(TBytes == 16)
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(source) : "memory");
        else
            asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(source), "n"(TBytes) : "memory");
    }

    __device__ static ALPAKA_FN_INLINE void commit()
    {
        asm volatile("cp.async.commit_group;" ::: "memory");
    }

    __device__ static ALPAKA_FN_INLINE void wait(int pending)
    {
        if(pending == 0)
            asm volatile("cp.async.wait_group 0;" ::: "memory");
        else if(pending == 1)
            asm volatile("cp.async.wait_group 1;" ::: "memory");
        else
            asm volatile("cp.async.wait_group 2;" ::: "memory");
    }
};
#endif
