// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/parallel/Copy.hpp>
#include <alpaka/parallel/Memory.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail::libraries
{
    template<typename T, std::size_t N, typename TLayout>
    Span<T const, N, TLayout> readOnly(Span<T, N, TLayout> const& elements)
    {
        return elements;
    }

    //! A buffer without gaps, with the extents of `elements`.
    template<typename TTag, typename T, std::size_t N, typename TLayout>
    auto denseLike(Executor<TTag> const& executor, Span<T, N, TLayout> const& elements)
    {
        return alloc<std::remove_const_t<T>>(executor, elements.extents(), Dense{});
    }

    //! For an array whose layout a library does not take, or that it would overwrite.
    template<typename TTag, typename T, std::size_t N, typename TLayout>
    auto denseCopy(Executor<TTag> const& executor, Span<T, N, TLayout> const& elements)
    {
        auto copy = denseLike(executor, elements);
        memcpy(executor, copy, elements);
        return copy;
    }
}
