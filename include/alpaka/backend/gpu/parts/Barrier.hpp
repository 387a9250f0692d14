// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Interface.hpp>

#include <type_traits>

namespace alpaka::detail::gpu
{
    struct Barrier
        : interface::Implements<ConceptBlockSync, Barrier>
        , interface::Implements<ConceptGridSync, Barrier>
        , interface::Implements<ConceptMemFence, Barrier>
    {
        //! Counts the blocks' arrivals at all grid barriers so far. Null outside a cooperative launch.
        unsigned long long* gridArrivals;
    };
}

#if ALPAKA_DETAIL_GPU_LANGUAGE
namespace alpaka::trait
{
    template<>
    struct SyncBlockThreads<detail::gpu::Barrier>
    {
        __device__ static void syncBlockThreads(detail::gpu::Barrier const&)
        {
            __syncthreads();
        }
    };

    template<typename TOp>
    struct SyncBlockThreadsPredicate<TOp, detail::gpu::Barrier>
    {
        __device__ static int syncBlockThreadsPredicate(detail::gpu::Barrier const&, int predicate)
        {
            if constexpr(std::is_same_v<TOp, BlockCount>)
                return __syncthreads_count(predicate);
            else if constexpr(std::is_same_v<TOp, BlockAnd>)
                return __syncthreads_and(predicate);
            else
                return __syncthreads_or(predicate);
        }
    };

    // The vendors' cooperative groups have such a barrier too, but their headers would slow the compilation of every
    // file.
    template<>
    struct SyncGridThreads<detail::gpu::Barrier>
    {
        __device__ static void syncGridThreads(detail::gpu::Barrier const& part)
        {
            if(part.gridArrivals == nullptr)
                return ALPAKA_THROW_ACC("syncGridThreads: the launch is not cooperative; use execCooperative");
            __syncthreads();
            if(threadIdx.x == 0 && threadIdx.y == 0 && threadIdx.z == 0)
            {
                auto const blocks = 1ULL * gridDim.x * gridDim.y * gridDim.z;
                __threadfence();
                auto const complete = (::atomicAdd(part.gridArrivals, 1ULL) / blocks + 1) * blocks;
                while(*static_cast<unsigned long long volatile*>(part.gridArrivals) < complete)
                {
                }
                __threadfence();
            }
            __syncthreads();
        }
    };

    //! The builtins are sequentially consistent, which serves every order.
    template<typename TOrder, typename TScope>
    struct MemFence<detail::gpu::Barrier, TOrder, TScope>
    {
        __device__ static void mem_fence(detail::gpu::Barrier const&)
        {
            if constexpr(std::is_same_v<TScope, memory_scope::Block>)
                __threadfence_block();
            else
                __threadfence();
        }
    };
}
#endif
