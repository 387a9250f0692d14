// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A layout says which dimension of a span is known to be contiguous when the program is compiled.

#include <cstddef>
#include <type_traits>

namespace alpaka
{
    //! The last dimension is contiguous, as in C.
    struct RowMajor
    {
    };

    //! The first dimension is contiguous, as in Fortran.
    struct ColumnMajor
    {
    };

    //! Every dimension has its own pitch, which may be zero or negative.
    struct Strided
    {
    };

    template<typename T, std::size_t N = 1, typename TLayout = RowMajor>
    class Span;
}

namespace alpaka::detail
{
    template<typename T>
    concept SpanLayout = std::is_same_v<T, RowMajor> || std::is_same_v<T, ColumnMajor> || std::is_same_v<T, Strided>;

    //! The contiguous one of `N` dimensions, or `N` if there is none.
    template<typename TLayout, std::size_t N>
    inline constexpr std::size_t contiguousDimension = N == 0 || std::is_same_v<TLayout, Strided> ? N
                                                     : std::is_same_v<TLayout, RowMajor>          ? N - 1
                                                                                                  : 0;

    //! Below two dimensions, the layouts that do not differ from RowMajor are called so.
    template<typename TLayout, std::size_t N>
    using PlainLayout
        = std::conditional_t<contiguousDimension<TLayout, N> == contiguousDimension<RowMajor, N>, RowMajor, TLayout>;

    template<typename T>
    inline constexpr bool isSpan = false;

    template<typename T, std::size_t N, typename TLayout>
    inline constexpr bool isSpan<Span<T, N, TLayout>> = true;

    template<typename T>
    inline constexpr bool isColumnMajorBuffer = false;

    //! Whether a span, view or buffer has contiguous rows, as every classic view has.
    template<typename T>
    inline constexpr bool isRowMajor = !isColumnMajorBuffer<T>;

    template<typename T, std::size_t N, typename TLayout>
    inline constexpr bool isRowMajor<Span<T, N, TLayout>> = std::is_same_v<PlainLayout<TLayout, N>, RowMajor>;

    template<typename TView>
    constexpr void requireRowMajor()
    {
        static_assert(
            isRowMajor<std::remove_cvref_t<TView>>,
            "alpaka: this call needs contiguous elements, and takes no strided or column-major array; "
            "memcpy it to a buffer first");
    }
}
