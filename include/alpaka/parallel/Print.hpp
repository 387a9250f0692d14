// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `print` for spans and column-major buffers.

#include <alpaka/api/host/memory/Print.hpp>
#include <alpaka/backend/contract/Memory.hpp>
#include <alpaka/parallel/Copy.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <ostream>

namespace alpaka
{
    //! Waits for the executor, and lists the elements of a buffer, view or span. A span lies on the executor's device.
    template<typename TTag, detail::Spannable TView, typename... TSeparators>
    void print(Executor<TTag> const& executor, TView const& view, std::ostream& out, TSeparators const&... separators)
    {
        auto const waiting = detail::beginWaitingCall("print", executor);
        auto copy = allocBuf<detail::ElementOf<TView>, std::size_t>(detail::hostDevice(), getExtents(view));
        memcpy(executor, copy, view);
        wait(executor);
        print(copy, out, separators...);
    }

    //! Lists the elements as `print` does for a view, and takes the same separators. If they lie on a GPU of the
    //! back end `TTag`, it waits for that device and copies them.
    template<typename TTag = DefaultTag, detail::NoClassicView TView, typename... TSeparators>
    void print(TView const& view, std::ostream& out, TSeparators const&... separators)
    {
        [[maybe_unused]] auto const printFrom = [&](auto const& device)
        {
            wait(device);
            print(Executor{device}, view, out, separators...);
        };
        if constexpr(!detail::isSpan<TView>)
        {
            if constexpr(!detail::DeviceOps<decltype(view.device())>::isHost)
                if(view.size() != 0)
                    return printFrom(view.device());
        }
        else if constexpr(!detail::isHostTag<TTag>)
            if(Platform<detail::DevOfTag<TTag>> const platform; getDevCount(platform) != 0)
                if(int const holder = detail::deviceHolding(getDevByIdx(platform, 0), view.data());
                   holder != detail::noGpu)
                    return printFrom(getDevByIdx(platform, static_cast<std::size_t>(holder)));
        detail::listNested(out, view.extents(), span(view), {separators...});
    }
}
