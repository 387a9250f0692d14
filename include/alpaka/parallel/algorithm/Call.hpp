// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the host side of every algorithm does: it checks the arguments, launches kernels and fetches a result.

#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Arguments.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Launch.hpp>
#include <alpaka/parallel/Memory.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/Dispatch.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename TView>
    using ElementOf = std::remove_const_t<Elem<std::remove_cvref_t<TView>>>;

    template<typename TTag, typename TView>
    auto sequenceOf(Executor<TTag> const& executor, TView&& view)
    {
        auto const elements = lend(executor, std::forward<TView>(view));
        using T = typename decltype(elements)::element_type;
        static_assert(
            decltype(elements)::rank() <= 1, "alpaka: an algorithm takes one dimension; pass a row, or use forEach");
        static_assert(std::is_trivially_copyable_v<T>, "alpaka: an algorithm needs trivially copyable elements");
        return Span<T>{elements.data(), elements.size()};
    }

    template<typename TTag, typename TView>
    auto inputOf(Executor<TTag> const& executor, TView&& view)
    {
        auto const elements = sequenceOf(executor, std::forward<TView>(view));
        return Span<typename decltype(elements)::element_type const>{elements};
    }

    template<typename TTag, typename TView>
    auto outputOf(Executor<TTag> const& executor, TView&& view)
    {
        auto const elements = sequenceOf(executor, std::forward<TView>(view));
        static_assert(
            !std::is_const_v<typename decltype(elements)::element_type>,
            "alpaka: an algorithm's destination comes first, and must not be const");
        return elements;
    }

    //! The address of a destination's only element.
    template<typename TTag, typename TView>
    auto* resultOf(char const* call, Executor<TTag> const& executor, TView&& view)
    {
        auto const elements = outputOf(executor, std::forward<TView>(view));
        if(elements.size() != 1)
            fail<std::invalid_argument>(
                {"alpaka::", call, ": the result has ", elements.size(), " elements; pass a slice of one"});
        return elements.data();
    }

    inline void checkSameSize(char const* call, char const* what, std::size_t wanted, std::size_t input)
    {
        if(input != wanted)
            fail<std::invalid_argument>(
                {"alpaka::", call, ": ", what, " has ", wanted, " elements, but an input has ", input, "; slice one"});
    }

    template<typename TOut, typename TIn>
    void checkApart(char const* call, Span<TOut> out, Span<TIn> in, char const* remedy = "use separate memory")
    {
        auto const address = [](void const* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
        if(max(address(out.begin()), address(in.begin())) < min(address(out.end()), address(in.end())))
            fail<std::invalid_argument>({"alpaka::", call, ": the destination overlaps an input; ", remedy});
    }

    //! Checks an input of an algorithm that may work in place.
    template<typename TOut, typename TIn>
    void checkElementwise(char const* call, Span<TOut> out, Span<TIn> in)
    {
        checkSameSize(call, "the destination", out.size(), in.size());
        if(static_cast<void const*>(out.data()) != in.data() || sizeof(TOut) != sizeof(TIn))
            checkApart(call, out, in, "use the very same elements, or separate memory");
    }

    //! Whether kernels can reduce or scan a `T`. It passes through shared memory and a kernel's arguments, and both
    //! have little room.
    template<typename T>
    inline constexpr bool isCombinable = sizeof(T) <= 2048;

    //! One of the library's kernels, in which all the caller's code allows a dependent launch.
    template<typename TKernel>
    struct DependentKernel : TKernel
    {
    };

    //! `TDependent` is `allowDependentLaunch` of every type that brings the caller's code into the kernel.
    template<typename TTile, bool TDependent, typename TTag, typename TKernel, typename... TArgs>
    void launchTiles(
        Executor<TTag> const& executor,
        std::size_t blocks,
        SharedBytes shared,
        TKernel const& kernel,
        TArgs const&... args)
    {
        using Bounds = LaunchBounds<TTile::threads, TTile::blocksPerProcessor>;
        using Marked = std::conditional_t<TDependent, DependentKernel<TKernel>, TKernel>;
        launchWith(
            executor,
            static_cast<unsigned>(blocks),
            +TTile::threads,
            LaunchOptions<Bounds>{shared.count()},
            Marked{kernel},
            args...);
    }

    template<typename TTile, bool TDependent, typename TTag, typename TKernel, typename... TArgs>
    requires(!std::is_same_v<TKernel, SharedBytes>)
    void launchTiles(Executor<TTag> const& executor, std::size_t blocks, TKernel const& kernel, TArgs const&... args)
    {
        launchTiles<TTile, TDependent>(executor, blocks, SharedBytes{0}, kernel, args...);
    }

    //! Calls `submit(address)`, waits, and returns what the submitted work has left at that address.
    template<typename T, typename TTag, typename TSubmit>
    T fetchResult(Executor<TTag> const& executor, TSubmit const& submit)
    {
        auto const waiting = beginWaitingCall("wait", executor);
        auto result = allocPinned<T>(executor, 1); // A kernel writes to it directly, which saves a copy.
        submit(outputOf(executor, result).data());
        wait(executor);
        return *result.data();
    }
}

template<typename TKernel>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::DependentKernel<TKernel>> : std::true_type
{
};
