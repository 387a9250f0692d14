// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The accesses to global memory that the algorithms need and plain C++ cannot express.

#include <alpaka/core/Common.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::gpu
{
    struct GlobalMemory;

#if ALPAKA_DETAIL_GPU_LANGUAGE
    struct GlobalMemory
    {
        //! Whether all blocks with a lower index have started. NVIDIA's own scan, in CUB, relies on it too.
        static constexpr bool blocksStartInOrder = !BOOST_COMP_HIP;

        //! One instruction. `TBytes` is a power of two up to 16, to which `source` is aligned.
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
            __builtin_memcpy(&word, value, TBytes);
            *static_cast<Word<TBytes>*>(destination) = word;
        }

        //! Atomic among the blocks of the device, and orders nothing. `TWord` is an unsigned one of 32 or 64 bits.
        template<typename TWord>
        __device__ static ALPAKA_FN_INLINE TWord loadRelaxed(TWord* address)
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
            auto const place = __cvta_generic_to_global(address);
            TWord value;
            if constexpr(sizeof(TWord) == 4)
                asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(place));
            else
                asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(place));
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
            auto const place = __cvta_generic_to_global(address);
            if constexpr(sizeof(TWord) == 4)
                asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(place), "r"(value));
            else
                asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(place), "l"(value));
#    elif BOOST_COMP_HIP
            __hip_atomic_store(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#    else
            *static_cast<TWord volatile*>(address) = value;
#    endif
        }

        //! Asks the cache that all blocks share to fetch a line. It does nothing where that cache may be small.
        __device__ static ALPAKA_FN_INLINE void prefetch([[maybe_unused]] void const* address)
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
            asm volatile("prefetch.L2 [%0];" : : "l"(address));
#    endif
        }

        //! Lets the next kernel start, and wait for this one, once each block has called this or ended. Its blocks take
        //! room from other streams, so what is left of this kernel must not depend on those.
        __device__ static ALPAKA_FN_INLINE void admitSuccessor()
        {
#    if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
            asm volatile("griddepcontrol.launch_dependents;");
#    endif
        }

        //! A whole warp calls it, between two looks at what another block is about to write.
        __device__ static ALPAKA_FN_INLINE void pause(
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
