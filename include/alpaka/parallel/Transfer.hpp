// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! upload and download, and the classic transfers for spans.

#include <alpaka/api/host/memory/Transfer.hpp>
#include <alpaka/api/host/memory/Views.hpp>
#include <alpaka/core/Tuples.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/Memory.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace alpaka::detail
{
    //! A classic view of the same elements. A span is taken to lie on the executor's device.
    template<typename TTag, Spannable TView>
    decltype(auto) asView([[maybe_unused]] Executor<TTag> const& executor, TView& view)
    {
        if constexpr(isSpan<std::remove_const_t<TView>>)
            return createView(executor.device(), view.data(), view.extents(), view.pitches());
        else
            return (view);
    }

    //! Each worker copies, and so first touches, about the part that it will later work on.
    template<typename TTag>
    [[gnu::noinline]] void copyInParallel(char* target, char const* source, std::size_t bytes)
    {
        constexpr std::size_t piece = 256 << 10;
        auto const copyPieces = [=](IndexRange pieces)
        {
            auto const first = pieces.first * piece;
            std::memcpy(target + first, source + first, min<std::size_t>(pieces.last * piece, bytes) - first);
        };
        inParallel<TTag>((bytes + piece - 1) / piece, copyPieces);
    }

    //! Reads `source` now. `target` is a new buffer's, which holds the bytes by the time that later work runs.
    template<typename TTag>
    void uploadBytes(Executor<TTag> const& executor, char* target, char const* source, std::size_t bytes)
    {
        auto& queue = backEndOf(executor);
        if constexpr(isHostTag<TTag>)
        {
            if(!queue.isRecording())
                return copyInParallel<TTag>(target, source, bytes);
            auto* const kept = static_cast<char*>(FromCache<TTag>{executor, MemoryKind::Pinned}(bytes, 1)->data());
            copyInParallel<TTag>(kept, source, bytes);
            queue.runOnHost(NonBlocking{}, [=] { copyInParallel<TTag>(target, kept, bytes); });
        }
        else if(constexpr std::size_t maxStaged = 64 << 20; bytes > maxStaged && !queue.isCapturing())
            memcpy(executor, createView(executor.device(), target, bytes), std::span{source, bytes});
        else // through pinned pieces, so that the call waits for nothing
            for(std::size_t done = 0, piece = 2 << 20; done < bytes; done += piece)
            {
                auto staged = allocPinned<char>(executor, min(piece, bytes - done));
                std::memcpy(staged.data(), source + done, staged.size());
                memcpy(executor, createView(executor.device(), target + done, staged.size()), staged);
            }
    }

    template<typename T, typename TTag>
    auto uploadArray(Executor<TTag> const& executor, T const* elements, std::size_t count)
    {
        static_assert(isBitwiseCopyable<T>, "alpaka::upload: the elements must be trivially copyable");
        auto buffer = alloc<T>(executor, count);
        auto const* const source = reinterpret_cast<char const*>(elements);
        uploadBytes(executor, reinterpret_cast<char*>(buffer.data()), source, count * sizeof(T));
        if constexpr(!isHostTag<TTag>)
            orderUsersBehind(executor, ViewInternals::owner(buffer));
        return buffer;
    }
}

namespace alpaka
{
    //! A span is taken to lie on the executor's device, here and in `memset` and `fill`.
    template<typename TTag, detail::Spannable TTarget, detail::Spannable TSource>
    requires detail::isSpan<std::remove_cvref_t<TTarget>> || detail::isSpan<TSource>
    void memcpy(Executor<TTag> const& executor, TTarget&& target, TSource const& source)
    {
        memcpy(executor, detail::asView(executor, target), detail::asView(executor, source));
    }

    template<typename TTag, typename T, std::size_t N>
    void memset(Executor<TTag> const& executor, Span<T, N> elements, std::uint8_t byte)
    {
        memset(executor, detail::asView(executor, elements), byte);
    }

    template<typename TTag, typename T, std::size_t N>
    void fill(Executor<TTag> const& executor, Span<T, N> elements, std::type_identity_t<T> const& value)
    {
        fill(executor, detail::asView(executor, elements), value);
    }

    //! A buffer with a copy of a range on the host, which is read before the call returns.
    //! A classic buffer or view, of any device and dimension, is instead read in queue order, as by `memcpy`.
    template<typename TTag, typename TRange>
    auto upload(Executor<TTag> const& executor, TRange&& range)
    {
        using Plain = std::remove_cvref_t<TRange>;
        if constexpr(std::is_base_of_v<detail::OwnView, Plain>)
        {
            auto buffer = alloc<std::remove_const_t<Elem<Plain>>>(executor, getExtents(range));
            memcpy(executor, buffer, range);
            detail::orderUsersBehind(executor, detail::ViewInternals::owner(buffer));
            return buffer;
        }
        else if constexpr(detail::isSpan<Plain> && !requires { range.begin(); })
        {
            auto const waiting = detail::beginWaitingCall("upload", executor);
            auto const host = detail::hostDevice();
            auto buffer = upload(executor, createView(host, range.data(), range.extents(), range.pitches()));
            wait(executor);
            return buffer;
        }
        else if constexpr(requires { std::data(range) + std::size(range); })
            return detail::uploadArray(executor, std::data(range), std::size(range));
        else
        {
            // Wrapped, since a std::vector<bool> is no array.
            using T = std::iter_value_t<decltype(std::begin(range))>;
            std::vector<std::array<T, 1>> gathered;
            for(auto&& element : range)
                gathered.push_back({element}); // NOLINT(performance-inefficient-vector-operation): size unknown
            return detail::uploadArray(executor, reinterpret_cast<T const*>(gathered.data()), gathered.size());
        }
    }

    template<typename TTag, typename T>
    auto upload(Executor<TTag> const& executor, std::initializer_list<T> elements)
    {
        return detail::uploadArray(executor, elements.begin(), elements.size());
    }

    //! Waits, and returns the elements of a buffer, view or span in row-major order.
    template<typename TTag, detail::Spannable TView>
    auto download(Executor<TTag> const& executor, TView const& view)
    {
        using T = std::remove_const_t<Elem<TView>>;
        auto const waiting = detail::beginWaitingCall("download", executor);
        auto const extent = detail::sizesOf("download", view);
        auto const copyTo = [&](T* target)
        {
            auto const host = detail::hostDevice();
            memcpy(executor, createView(host, target, extent), detail::asView(executor, view));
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
            std::vector<T> elements(extent.prod(), detail::zeroed<T>());
            copyTo(elements.data());
            return elements;
        }
    }
}
