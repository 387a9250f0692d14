// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The fast case of forEachTeam on a GPU: a body that walks aligned rows, and writes nothing that it reads as const.
//!
//! A compiler merges four neighbouring accesses into one only if it knows their alignment, and moves a load ahead of a
//! store only if it knows that the two lie apart. So the host checks both, and starts a kernel that tells the compiler.

#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/collective/Narrowing.hpp>
#include <alpaka/parallel/span/Overlap.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail
{
    inline constexpr std::size_t rowAlignment = 16;

    //! What the fast case needs to know of an argument's type.
    template<typename T>
    struct RowTraits
    {
        static constexpr bool holdsNoPointer = Numeric<T> || std::is_enum_v<T>;
        static constexpr bool isMutableMatrix = false;
        static constexpr std::size_t run = 1; //!< The elements of a row that one access could take.
    };

    template<typename T, std::size_t N>
    requires(N != 0)
    struct RowTraits<Span<T, N>>
    {
        static constexpr bool holdsNoPointer = Numeric<std::remove_const_t<T>>;
        static constexpr bool isMutableMatrix = N > 1 && !std::is_const_v<T>;
        static constexpr std::size_t run = N > 1 ? min<std::size_t>(rowAlignment / sizeof(T), 8) : 1;
    };

    //! The consecutive indices that a member takes in the fast case, or 1 if these types rule it out. The body must
    //! have no way to memory but its spans. With two matrices to write, the stores to one would keep those to the other
    //! apart.
    template<typename TFunction, typename... TArgs>
    consteval unsigned findAlignedRun()
    {
        std::size_t run = 1;
        if(std::is_empty_v<TFunction> && (RowTraits<TArgs>::holdsNoPointer && ...)
           && (int{RowTraits<TArgs>::isMutableMatrix} + ... + 0) <= 1)
            ((run = max(run, RowTraits<TArgs>::run)), ...);
        return static_cast<unsigned>(run);
    }

    //! An argument as the body sees it: a span has const elements if its parameter says so. `TCall` is an IndexedCall.
    template<typename TCall, std::size_t TPosition, typename TArg>
    auto asDeclared(TArg const& argument)
    {
        return argument;
    }

    template<typename TCall, std::size_t TPosition, typename T, std::size_t N>
    requires(TCall::template acceptsAt<TPosition, Span<T const, N>>)
    Span<T const, N> asDeclared(Span<T, N> const& argument)
    {
        return argument;
    }

    template<typename TArg>
    bool isAligned([[maybe_unused]] TArg const& argument)
    {
        std::uintptr_t bits = 0;
        if constexpr(isSpan<TArg>)
        {
            bits = reinterpret_cast<std::uintptr_t>(argument.data());
            for(std::size_t d = 0; d + 1 != TArg::rank(); ++d)
                bits |= static_cast<std::uintptr_t>(argument.pitches()[d]);
        }
        return bits % rowAlignment == 0;
    }

    //! Whether the body could change an element of a const span by writing to a mutable one.
    template<typename TWritten, typename TRead>
    bool mayChange([[maybe_unused]] TWritten const& written, [[maybe_unused]] TRead const& read)
    {
        if constexpr(isSpan<TWritten> && isSpan<TRead>)
            if constexpr(
                !std::is_const_v<typename TWritten::element_type> && std::is_const_v<typename TRead::element_type>)
                return Footprint<TWritten::rank()>{written}.overlaps(Footprint<TRead::rank()>{read});
        return false;
    }

    template<typename... TArgs>
    bool areAlignedAndApart(TArgs const&... args)
    {
        auto const changesAny = [&](auto const& written) { return (mayChange(written, args) || ...); };
        return (isAligned(args) && ...) && !(changesAny(args) || ...);
    }

    //! The length of an argument's rows, or 0 if it is no matrix.
    template<typename TArg>
    std::size_t rowLengthOf([[maybe_unused]] TArg const& argument)
    {
        if constexpr(isSpan<TArg>)
            if constexpr(TArg::rank() > 1)
                return argument.extent(TArg::rank() - 1);
        return 0;
    }

    //! Calls `rest(span)` with an equal span, of which the compiler knows that it is aligned, and if it is const, that
    //! nothing else writes it. nvcc 13 honours `restrict` only on a variable of a function's outermost block.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc, typename T, std::size_t N, typename TRest>
    ALPAKA_FN_ACC void withAligned(Span<T, N> const& span, TRest const& rest)
    {
        using Pointer = std::conditional_t<std::is_const_v<T>, T* __restrict__, T*>;
        Pointer data = GlobalMemoryOf<TAcc>::template assumeAligned<rowAlignment>(span.data());
        auto pitches = span.pitches();
        for(std::size_t d = 0; d + 1 < N; ++d)
            pitches[d] = pitches[d] / rowAlignment * rowAlignment;
        rest(Span<T, N>{data, span.extents(), pitches});
    }

    //! Calls `function(args...)`, and tells the compiler what `areAlignedAndApart` has found.
    template<typename TAcc, typename TFunction>
    ALPAKA_FN_ACC void withAlignedRows(TFunction const& function)
    {
        function();
    }

    template<typename TAcc, typename TFunction, typename TFirst, typename... TRest>
    ALPAKA_FN_ACC void withAlignedRows(TFunction const& function, TFirst const& first, TRest const&... rest)
    {
        auto const next = [&](TFirst const& known)
        { withAlignedRows<TAcc>([&](TRest const&... others) { function(known, others...); }, rest...); };
        if constexpr(isSpan<TFirst>)
            withAligned<TAcc>(first, next);
        else
            next(first);
    }
}
