// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How the arguments of a call reach the work that it submits.

#include <alpaka/api/host/launch/Signature.hpp>
#include <alpaka/api/host/memory/ViewTraits.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Buffer.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Span.hpp>

#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isStdArray = false;

    template<typename T, std::size_t N>
    inline constexpr bool isStdArray<std::array<T, N>> = true;

    //! `span(view)` for work that is about to be submitted to `executor`: it checks that the device can address the
    //! elements, and keeps a buffer alive until that work has ended.
    template<typename TTag, Spannable TView>
    auto lendAnyLayout([[maybe_unused]] Executor<TTag> const& executor, TView&& view)
    {
        if constexpr(!isSpan<std::remove_cvref_t<TView>>)
        {
            auto& storage = storageOf(view);
            using Plain = std::remove_cvref_t<decltype(storage)>;
            static_assert(
                std::is_lvalue_reference_v<TView> || OwnArray<Plain> || std::ranges::enable_borrowed_range<Plain>,
                "alpaka: a temporary container would be gone before the work runs; upload it, or give it a name");
            static_assert(
                DeviceOps<Dev<Plain>>::isHost || std::is_same_v<Dev<Plain>, DevOfTag<TTag>>,
                "alpaka: this executor cannot address that device's memory; copy it with memcpy or download");
            if constexpr(!isHostTag<TTag>)
                if(getPtrNative(storage) != nullptr) // an empty buffer suits every device
                    static_cast<void>(getPtrDev(storage, executor.device()));
            if constexpr(OwnArray<Plain>)
                backEndOf(executor).hold(ViewInternals::owner(storage));
        }
        return span(view);
    }

    //! `lendAnyLayout` for work that needs contiguous rows.
    template<typename TTag, Spannable TView>
    auto lend(Executor<TTag> const& executor, TView&& view)
    {
        requireRowMajor<TView>();
        auto const elements = lendAnyLayout(executor, std::forward<TView>(view));
        return Span<typename decltype(elements)::element_type, Dim<TView>::value>{elements};
    }

    //! Specialised for an owner that is no view. `to(executor, owner)` does for it what `lend` does for a buffer.
    template<typename T>
    struct LoanOf
    {
        static constexpr bool exists = false;
    };

    //! A buffer, view or std::vector becomes a span, and a texture its sampler. All else is copied, a std::array too.
    template<typename TTag, typename TArg>
    auto passTo([[maybe_unused]] Executor<TTag> const& executor, TArg&& argument)
    {
        if constexpr(Spannable<TArg> && !isStdArray<std::remove_cvref_t<TArg>>)
            return lendAnyLayout(executor, std::forward<TArg>(argument));
        else if constexpr(LoanOf<std::remove_cvref_t<TArg>>::exists)
            return LoanOf<std::remove_cvref_t<TArg>>::to(executor, argument);
        else
            return Stored<TArg>(std::forward<TArg>(argument));
    }

    //! Whether a call borrows the elements of a standard container if it does as `passTo` with these arguments.
    template<typename... TArgs>
    inline constexpr bool passesStandardContainer
        = ((hasStandardContainer<TArgs> && !isStdArray<std::remove_cvref_t<TArgs>>) || ...);

    //! The type in which an argument arrives.
    template<typename TTag, typename TArg>
    using Passed = decltype(passTo(std::declval<Executor<TTag> const&>(), std::declval<TArg>()));
}
