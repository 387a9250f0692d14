// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Interface.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace alpaka::detail::gpu
{
    template<typename TMask>
    struct Warp : interface::Implements<warp::ConceptWarp, Warp<TMask>>
    {
        using mask_type = TMask;
    };

    struct BitOperations : interface::Implements<ConceptIntrinsic, BitOperations>
    {
    };

    //! The lanes of the AMD target, or 0 if unknown: the host pass serves targets of both widths.
#if !BOOST_ARCH_HSA
    inline constexpr std::int32_t wavefrontSize = 0;
#elif defined(__GFX8__) || defined(__GFX9__)
    inline constexpr std::int32_t wavefrontSize = 64;
#else
    // Later targets have both widths. Only this macro tells which, and clang first deprecates it and then drops it.
#    pragma clang diagnostic push
#    pragma clang diagnostic ignored "-Wdeprecated-pragma"
#    ifdef __AMDGCN_WAVEFRONT_SIZE
    inline constexpr std::int32_t wavefrontSize = __AMDGCN_WAVEFRONT_SIZE;
#    else
    inline constexpr std::int32_t wavefrontSize = 0;
#    endif
#    pragma clang diagnostic pop
#endif
}

#if ALPAKA_DETAIL_GPU_LANGUAGE

// NVIDIA's builtins take the lanes that meet, of which those that have returned do not count.
#    if BOOST_COMP_HIP
#        define ALPAKA_DETAIL_WARP(function, ...) function(__VA_ARGS__)
#    else
#        define ALPAKA_DETAIL_WARP(function, ...) function##_sync(static_cast<unsigned>(lanes), __VA_ARGS__)
#    endif

template<typename TMask>
struct alpaka::warp::trait::Operations<alpaka::detail::gpu::Warp<TMask>>
{
    using Part = alpaka::detail::gpu::Warp<TMask>;
    using Shuffle = alpaka::detail::Shuffle;

    static constexpr std::int32_t sizeCompileTime = BOOST_COMP_HIP ? alpaka::detail::gpu::wavefrontSize : 32;
    static constexpr std::int32_t sizeUpperLimit = BOOST_COMP_HIP ? 64 : 32;

    __device__ static std::int32_t getSize(Part const&)
    {
        return sizeCompileTime != 0 ? sizeCompileTime : static_cast<std::int32_t>(warpSize);
    }

    __device__ static TMask activemask(Part const&)
    {
#    if BOOST_COMP_HIP
        return __ballot(1);
#    else
        return __activemask();
#    endif
    }

#    if BOOST_COMP_HIP
    // A wavefront runs in lockstep, so only the compiler and the memory need to be held back.
    __device__ static void sync(Part const&, TMask)
    {
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
        __builtin_amdgcn_wave_barrier();
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
    }

    __device__ static std::int32_t all(Part const& part, TMask lanes, std::int32_t predicate)
    {
        return ballot(part, lanes, predicate == 0) == 0;
    }

    __device__ static std::int32_t any(Part const& part, TMask lanes, std::int32_t predicate)
    {
        return ballot(part, lanes, predicate) != 0;
    }
#    else
    __device__ static void sync(Part const&, TMask lanes)
    {
        __syncwarp(static_cast<unsigned>(lanes));
    }

    __device__ static std::int32_t all(Part const&, TMask lanes, std::int32_t predicate)
    {
        return ALPAKA_DETAIL_WARP(__all, predicate);
    }

    __device__ static std::int32_t any(Part const&, TMask lanes, std::int32_t predicate)
    {
        return ALPAKA_DETAIL_WARP(__any, predicate);
    }
#    endif

    __device__ static TMask ballot(Part const&, TMask lanes, std::int32_t predicate)
    {
        return ALPAKA_DETAIL_WARP(__ballot, predicate) & lanes;
    }

    //! Any trivially copyable type, a word at a time.
    template<Shuffle TKind, typename T>
    __device__ static T shuffle(Part const& part, TMask lanes, T value, std::int32_t selector, std::int32_t width)
    {
        // NVIDIA's hardware reads only the low bits of a distance, and HIP 5 does not wrap a lane into its segment.
        if constexpr(TKind == Shuffle::Indexed)
            selector &= width - 1;
        else if(static_cast<unsigned>(selector) >= static_cast<unsigned>(TKind == Shuffle::Xor ? getSize(part) : width))
            selector = 0;

        constexpr std::size_t words = (sizeof(T) + sizeof(int) - 1) / sizeof(int);
        return shuffleWords<TKind>(lanes, value, selector, width, std::make_index_sequence<words>{});
    }

private:
    //! With a loop, nvcc leaves the words in local memory where it unrolls the caller first.
    template<Shuffle TKind, typename T, std::size_t... TWords>
    __device__ static T shuffleWords(
        TMask lanes,
        T value,
        std::int32_t selector,
        std::int32_t width,
        std::index_sequence<TWords...>)
    {
        int own[sizeof...(TWords)] = {};
        __builtin_memcpy(own, &value, sizeof(T));
        int const received[] = {shuffleWord<TKind>(lanes, own[TWords], selector, width)...};
        __builtin_memcpy(static_cast<void*>(&value), received, sizeof(T));
        return value;
    }

    template<Shuffle TKind>
    __device__ static int shuffleWord([[maybe_unused]] TMask lanes, int word, std::int32_t selector, std::int32_t width)
    {
        if constexpr(TKind == Shuffle::Indexed)
            return ALPAKA_DETAIL_WARP(__shfl, word, selector, width);
        else if constexpr(TKind == Shuffle::Up)
            return ALPAKA_DETAIL_WARP(__shfl_up, word, static_cast<unsigned>(selector), width);
        else if constexpr(TKind == Shuffle::Down)
            return ALPAKA_DETAIL_WARP(__shfl_down, word, static_cast<unsigned>(selector), width);
        else
            return ALPAKA_DETAIL_WARP(__shfl_xor, word, selector, width);
    }
};

#    undef ALPAKA_DETAIL_WARP

template<>
struct alpaka::trait::BitOperations<alpaka::detail::gpu::BitOperations>
{
    // clang-format off
    __device__ static std::int32_t popcount(unsigned bits) { return static_cast<std::int32_t>(__popc(bits)); }
    __device__ static std::int32_t popcount(unsigned long long bits) { return static_cast<std::int32_t>(__popcll(bits)); }
    __device__ static std::int32_t ffs(unsigned bits) { return static_cast<std::int32_t>(__ffs(static_cast<int>(bits))); }
    __device__ static std::int32_t ffs(unsigned long long bits) { return static_cast<std::int32_t>(__ffsll(static_cast<long long>(bits))); }
    // clang-format on
};
#endif
