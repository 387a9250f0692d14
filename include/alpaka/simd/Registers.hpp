// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a pack lies in registers. On a CPU a register is one of the compiler's vector types, and on a GPU a single lane.

#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/simd/RegisterWidth.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

//! Every operation on packs is inlined: a call would cost more than it, and its ABI would depend on `-march`.
#define ALPAKA_DETAIL_PACK_FN ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE

namespace alpaka::detail::pack
{
    //! The widest access of one GPU thread.
    inline constexpr std::size_t gpuAccessBytes = 16;

    //! A pack is aligned to the largest power of two that divides its size, up to a cache line, so no length needs
    //! padding.
    template<typename T, std::size_t N>
    inline constexpr std::size_t alignment = detail::min<std::size_t>((N & (~N + 1)) * sizeof(T), 64);

    template<typename T, std::size_t N>
    inline constexpr std::size_t lanesPerRegister = ALPAKA_DETAIL_DEVICE_PASS || !std::is_arithmetic_v<T>
                                                      ? 1
                                                      : detail::min(alignment<T, N>, cpuRegisterBytes) / sizeof(T);

    template<typename T, std::size_t TLanes>
    struct VectorOf
    {
#if !ALPAKA_DETAIL_DEVICE_PASS
        // NOLINTNEXTLINE(modernize-use-using): an alias drops the attribute
        typedef T type __attribute__((vector_size(TLanes * sizeof(T))));
#endif
    };

    template<typename T>
    struct VectorOf<T, 1>
    {
        using type = T;
    };

    template<typename T, std::size_t TLanes>
    using Vector = typename VectorOf<T, TLanes>::type;

    //! The signed integer as wide as `T`. In a mask it is -1 for true and 0 for false.
    template<typename T>
    using Flag = std::conditional_t<
        sizeof(T) <= 2,
        std::conditional_t<sizeof(T) == 1, std::int8_t, std::int16_t>,
        std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>>;

    //! The base of packs and masks. Its bytes are those of `T[N]` whatever the compiler and the target.
    template<typename T, std::size_t N>
    struct alignas(alignment<T, N>) Registers
    {
        using Register = Vector<T, lanesPerRegister<T, N>>;
        static constexpr std::size_t registerCount = N / lanesPerRegister<T, N>;

        Register registers[registerCount];
    };

    template<std::size_t TIndex, typename TResult, typename TFunction, typename... TPacks>
    ALPAKA_DETAIL_PACK_FN void setRegister(TResult& result, TFunction& function, TPacks const&... packs)
    {
        result.registers[TIndex] = (typename TResult::Register)function(packs.registers[TIndex]...);
    }

    template<typename TResult, std::size_t... TIndices, typename TFunction, typename... TPacks>
    ALPAKA_DETAIL_PACK_FN TResult setRegisters(std::index_sequence<TIndices...>, TFunction& f, TPacks const&... packs)
    {
        TResult result;
        (setRegister<TIndices>(result, f, packs...), ...);
        return result;
    }

    //! Applies `function` register by register. This is no loop, because g++ -O2 would keep a loop, and with it keep
    //! the packs in memory.
    template<typename TResult, typename TFunction, typename... TPacks>
    ALPAKA_DETAIL_PACK_FN TResult perRegister(TFunction function, TPacks const&... packs)
    {
        return setRegisters<TResult>(std::make_index_sequence<TResult::registerCount>{}, function, packs...);
    }

    template<typename TResult, typename TFunction, std::size_t... TLanes>
    ALPAKA_DETAIL_PACK_FN TResult buildRegister(TFunction& laneAt, std::size_t first, std::index_sequence<TLanes...>)
    {
        return TResult{laneAt(first + TLanes)...};
    }

    template<typename TResult, typename TFunction, std::size_t... TIndices>
    ALPAKA_DETAIL_PACK_FN void buildRegisters(TResult& result, TFunction& laneAt, std::index_sequence<TIndices...>)
    {
        using Register = typename TResult::Register;
        constexpr std::size_t laneBytes = sizeof(laneAt(0));
        constexpr std::size_t lanes = sizeof(Register) / laneBytes;
        using Lanes = std::make_index_sequence<lanes>;
        ((result.registers[TIndices] = buildRegister<Register>(laneAt, TIndices * lanes, Lanes{})), ...);
    }

    //! The pack whose lane `i` is `laneAt(i)`, which must have the lanes' type exactly.
    template<typename TResult, typename TFunction>
    ALPAKA_DETAIL_PACK_FN TResult perLane(TFunction laneAt)
    {
        TResult result;
        buildRegisters(result, laneAt, std::make_index_sequence<TResult::registerCount>{});
        return result;
    }

    //! The outcome of comparing two registers, as flags.
    template<typename TOutcome>
    ALPAKA_DETAIL_PACK_FN auto asFlags(TOutcome outcome)
    {
        if constexpr(std::is_same_v<TOutcome, bool>)
            return outcome ? -1 : 0;
        else
            return outcome;
    }
}
