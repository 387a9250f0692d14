// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The engine for clang's own CUDA and HIP modes: the hardware, through the compiler's builtins.

#include <alpaka/dialect/Qualifiers.hpp>

#if ALPAKA_DETAIL_DIALECT_ON_GPU
#    include <alpaka/api/kernel/AtomicOperations.hpp>
#    include <alpaka/dialect/VectorTypes.hpp>
#    include <alpaka/dialect/engine/Common.hpp>

#    include <cstddef>
#    include <cstdint>

#    pragma clang force_cuda_host_device begin
#    include <alpaka/api/kernel/WarpCall.hpp>
#    include <alpaka/backend/contract/Atomics.hpp>
#    pragma clang force_cuda_host_device end

#    define ALPAKA_DETAIL_COORDINATES(name, prefix, suffix) \
        struct Alpaka##name \
        { \
            using IsBuiltInVariable = void; \
            __declspec(property(get = getX)) unsigned x; \
            __declspec(property(get = getY)) unsigned y; \
            __declspec(property(get = getZ)) unsigned z; \
            __device__ static unsigned getX() \
            { \
                return prefix##x() suffix(x); \
            } \
            __device__ static unsigned getY() \
            { \
                return prefix##y() suffix(y); \
            } \
            __device__ static unsigned getZ() \
            { \
                return prefix##z() suffix(z); \
            } \
            __device__ operator uint3() const \
            { \
                return {x, y, z}; \
            } \
        }; \
        __device__ static constexpr Alpaka##name name{};
#    define ALPAKA_DETAIL_AS_IS(axis)

#    ifdef __HIP__
#        include <alpaka/dialect/engine/Amdgcn.inl>
#    else
#        include <alpaka/dialect/engine/Ptx.inl>
#    endif

#    undef ALPAKA_DETAIL_COORDINATES
#    undef ALPAKA_DETAIL_AS_IS

// clang parses `<<<>>>` as a call of one of these, in the device's pass too.
extern "C" int __cudaPushCallConfiguration(dim3 blocks, dim3 threads, std::size_t bytes = 0, void* stream = nullptr);
extern "C" int __hipPushCallConfiguration(dim3 blocks, dim3 threads, std::size_t bytes = 0, void* stream = nullptr);

namespace alpaka::detail::dialect
{
    using WarpWord = std::uint32_t;

    __device__ inline unsigned threadRank()
    {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }

    __device__ inline unsigned ownLane()
    {
        return threadRank() % warpSize;
    }

    [[gnu::error("alpaka: a grid barrier on a GPU needs the vendor's headers")]] __device__ void gridBarrier(Site);

    __device__ inline bool isCooperative()
    {
        return false;
    }

    __device__ inline void noteWidth(int, Site)
    {
    }

    __device__ inline long long cycles()
    {
        return static_cast<long long>(__builtin_readcyclecounter());
    }

    [[noreturn]] __device__ inline void trap()
    {
        __builtin_trap();
    }

    template<typename TOp, typename T, typename... TOperands>
    __device__ T update(Scope, Site, T* address, TOperands... operands)
    {
        return portableAtomicOp<TOp, __ATOMIC_RELAXED>(address, operands...);
    }
}
#endif
