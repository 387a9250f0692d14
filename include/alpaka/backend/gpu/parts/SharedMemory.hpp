// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Interface.hpp>

#include <cstddef>

namespace alpaka::detail::gpu
{
    struct SharedMemory : interface::Implements<ConceptBlockShared, SharedMemory>
    {
    };
}

#if ALPAKA_DETAIL_GPU_LANGUAGE
namespace alpaka::trait
{
    template<typename T, std::size_t TId>
    struct DeclareSharedVar<T, TId, detail::gpu::SharedMemory>
    {
        __device__ static T& declareVar(detail::gpu::SharedMemory const&)
        {
            // The storage is raw bytes, because a __shared__ variable may have no constructor.
            __shared__ __attribute__((aligned(alignof(T)))) unsigned char storage[sizeof(T)];
            return *reinterpret_cast<T*>(storage);
        }
    };

    template<typename T>
    struct GetDynSharedMem<T, detail::gpu::SharedMemory>
    {
        __device__ static T* getMem(detail::gpu::SharedMemory const&)
        {
            extern __shared__
                __attribute__((aligned(detail::dynamicSharedAlignment))) unsigned char alpakaDynamicArea[];
            return reinterpret_cast<T*>(alpakaDynamicArea);
        }
    };
}
#endif
