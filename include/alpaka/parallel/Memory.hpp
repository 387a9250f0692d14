// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Buffers of an executor. They are classic buffers with std::size_t indices, released in queue order.

#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/api/host/memory/Transfer.hpp>
#include <alpaka/api/host/memory/Views.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Span.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace alpaka
{
    //! Uninitialised elements on the executor's device. `extent` is an integer or a Vec.
    template<typename T, typename TTag, typename TExtent>
    auto alloc(Executor<TTag> const& executor, TExtent const& extent)
    {
        return allocAsyncBuf<T, std::size_t>(executor.queue(), extent);
    }
}

namespace alpaka::detail
{
    //! A one-dimensional buffer of uninitialised elements that only work in this executor's queue may touch.
    //! Pass it to that work as an argument, and drop it at any time.
    template<typename T, typename TTag>
    auto scratch(Executor<TTag> const& executor, std::size_t count)
    {
        return alloc<T>(executor, count);
    }

    //! A classic view of the same elements. A span is taken to lie on the executor's device.
    template<typename TTag, Spannable TView>
    decltype(auto) asView([[maybe_unused]] Executor<TTag> const& executor, TView& view)
    {
        if constexpr(isSpan<std::remove_const_t<TView>>)
            return createView(executor.device(), view.data(), view.extents(), view.pitches());
        else
            return (view);
    }
}

namespace alpaka
{
    //! A buffer with a copy of a range of the host, or of a classic view in any number of dimensions.
    //! The source may be dropped as soon as the call returns.
    template<typename TTag, typename TRange>
    auto upload(Executor<TTag> const& executor, TRange const& range)
    {
        if constexpr(std::is_base_of_v<detail::OwnView, TRange>)
        {
            auto buffer = alloc<std::remove_const_t<Elem<TRange>>>(executor, getExtents(range));
            memcpy(executor, buffer, range);
            wait(executor);
            return buffer;
        }
        else
        {
            using T = std::remove_cvref_t<decltype(*std::data(range))>;
            auto buffer = alloc<T>(executor, std::size(range));
            memcpy(executor, buffer, std::span<T const>{std::data(range), std::size(range)});
            wait(executor);
            return buffer;
        }
    }

    //! Waits, and returns the elements of a buffer, view or span in row-major order.
    template<typename TTag, detail::Spannable TView>
    auto download(Executor<TTag> const& executor, TView const& view)
    {
        using T = std::remove_const_t<Elem<TView>>;
        auto const extent = detail::sizesOf("download", view);
        auto const copyTo = [&](T* target)
        {
            memcpy(
                executor,
                createView(detail::PlatformOps<PlatformCpu>::device(), target, extent),
                detail::asView(executor, view));
            wait(executor);
        };
        if constexpr(std::is_same_v<T, bool>)
        {
            auto const unpacked = std::make_unique<bool[]>(extent.prod());
            copyTo(unpacked.get());
            return std::vector<bool>(unpacked.get(), unpacked.get() + extent.prod());
        }
        else
        {
            std::vector<T> elements(extent.prod(), std::bit_cast<T>(std::array<std::byte, sizeof(T)>{}));
            copyTo(elements.data());
            return elements;
        }
    }
}
