// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The GPUs' own instructions for the algorithms' accesses to global memory, and how their blocks wait for each other.

#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/core/Common.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TApi>
    struct ExecutionModel<gpu::Launcher<TApi>> : PortableExecutionModel
    {
        static constexpr bool hasForwardProgress = true;
        //! NVIDIA's own scan, in CUB, relies on this order too.
        static constexpr bool startsBlocksInOrder = !BOOST_COMP_HIP;
        static constexpr bool hasSlowLaneMasks = !BOOST_COMP_HIP;
        static constexpr unsigned minWarpSize = 32;
    };

#if ALPAKA_DETAIL_GPU_LANGUAGE
    template<typename TApi>
    struct GlobalMemoryOps<gpu::Launcher<TApi>> : PortableGlobalMemoryOps
    {
        template<std::size_t TBytes>
        __device__ static ALPAKA_FN_INLINE void loadAligned(void* value, void const* source)
        {
            auto const word = *static_cast<Word<TBytes> const*>(source);
            __builtin_memcpy(value, &word, TBytes);
        }

        template<std::size_t TBytes>
        __device__ static ALPAKA_FN_INLINE void storeAligned(void* destination, void const* value)
        {
            Word<TBytes> word;
            __builtin_memcpy(static_cast<void*>(&word), value, TBytes);
            *static_cast<Word<TBytes>*>(destination) = word;
        }

#    if BOOST_COMP_NVCC
        //! After __builtin_assume_aligned, nvcc 13 would ignore that a pointer is `restrict`.
        template<std::size_t TBytes, typename T>
        __device__ static ALPAKA_FN_INLINE T* assumeAligned(T* address)
        {
            return static_cast<T*>(__cvta_global_to_generic(__cvta_generic_to_global(address) / TBytes * TBytes));
        }
#    endif

        template<typename TWord>
        __device__ static ALPAKA_FN_INLINE TWord loadRelaxed(TWord* address)
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
            auto const global = __cvta_generic_to_global(address);
            TWord value;
            if constexpr(sizeof(TWord) == 4)
                asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(global));
            else
                asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(global));
            return value;
#    elif BOOST_COMP_HIP
            return __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#    else
            return *static_cast<TWord volatile*>(address);
#    endif
        }

        template<typename TWord>
        __device__ static ALPAKA_FN_INLINE void storeRelaxed(TWord* address, TWord value)
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
            auto const global = __cvta_generic_to_global(address);
            if constexpr(sizeof(TWord) == 4)
                asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(global), "r"(value));
            else
                asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(global), "l"(value));
#    elif BOOST_COMP_HIP
            __hip_atomic_store(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#    else
            *static_cast<TWord volatile*>(address) = value;
#    endif
        }

        //! Before sm_90 the L2 cache may be too small to keep the line until it is needed.
        __device__ static ALPAKA_FN_INLINE void prefetch([[maybe_unused]] void const* address)
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
            asm volatile("prefetch.L2 [%0];" : : "l"(address));
#    endif
        }

        //! The next kernel starts once each block of this one has called this function or ended.
        __device__ static ALPAKA_FN_INLINE void launchDependents()
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
            asm volatile("griddepcontrol.launch_dependents;");
#    endif
        }

        //! The hardware schedules the other warps, and a pause here slows the radix sort.
        __device__ static ALPAKA_FN_INLINE void yield(auto const& /* acc */)
        {
        }

        __device__ static ALPAKA_FN_INLINE void backOff(
            auto const& /* acc */,
            unsigned /* lane */,
            [[maybe_unused]] unsigned nanoseconds)
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
            __nanosleep(nanoseconds);
#    elif BOOST_ARCH_HSA
            __builtin_amdgcn_s_sleep(2);
#    endif
        }

    private:
        template<std::size_t TBytes>
        using Word = std::conditional_t<
            TBytes <= 4,
            std::
                conditional_t<TBytes == 1, std::uint8_t, std::conditional_t<TBytes == 2, std::uint16_t, std::uint32_t>>,
            std::conditional_t<TBytes == 8, uint2, uint4>>;
    };
#endif
}
