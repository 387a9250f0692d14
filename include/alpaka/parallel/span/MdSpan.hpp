// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Between Span and `std::experimental::mdspan`. Empty unless ALPAKA_USE_MDSPAN is defined.

#ifdef ALPAKA_USE_MDSPAN

#    include <alpaka/api/host/memory/MdSpan.hpp>
#    include <alpaka/core/Common.hpp>
#    include <alpaka/core/Error.hpp>
#    include <alpaka/parallel/Span.hpp>
#    include <alpaka/parallel/span/Subspan.hpp>

#    include <array>
#    include <cstddef>
#    include <stdexcept>
#    include <type_traits>

namespace alpaka::detail
{
    template<typename TPolicy>
    struct LayoutOfPolicy : std::type_identity<Strided>
    {
    };

    template<>
    struct LayoutOfPolicy<experimental::layout_right> : std::type_identity<RowMajor>
    {
    };

    template<>
    struct LayoutOfPolicy<experimental::layout_left> : std::type_identity<ColumnMajor>
    {
    };

    template<std::size_t TElementBytes, bool TTransposed>
    struct LayoutOfPolicy<PitchedLayout<TElementBytes, TTransposed>>
        : std::conditional<TTransposed, ColumnMajor, RowMajor>
    {
    };
}

namespace alpaka
{
    //! The elements of an mdspan. `layout_right` gives RowMajor, `layout_left` ColumnMajor, and the others Strided.
    template<typename T, typename TExtents, typename TPolicy, typename TAccessor>
    ALPAKA_FN_HOST_ACC auto span(experimental::mdspan<T, TExtents, TPolicy, TAccessor> const& elements)
    {
        constexpr bool countsBytes = std::is_same_v<TAccessor, detail::ByteOffsetAccessor<T>>;
        static_assert(
            TPolicy::template mapping<TExtents>::is_always_strided()
                && (countsBytes || std::is_same_v<TAccessor, experimental::default_accessor<T>>),
            "alpaka::span: the mdspan must have strides and the default accessor");
        constexpr std::size_t rank = TExtents::rank();
        Vec<DimInt<rank>, std::size_t> extents;
        Vec<DimInt<rank>, std::size_t> pitches;
        if constexpr(rank != 0)
            for(std::size_t d = 0; d != rank; ++d)
            {
                extents[d] = static_cast<std::size_t>(elements.extent(d));
                pitches[d] = static_cast<std::size_t>(elements.stride(d)) * (countsBytes ? 1 : sizeof(T));
            }
        using Layout = detail::PlainLayout<typename detail::LayoutOfPolicy<TPolicy>::type, rank>;
        return Span<T, rank, Layout>{elements.data_handle(), extents, pitches};
    }

    //! A span, buffer or view as an mdspan with `layout_stride` and the default accessor, which other libraries take.
    //! It keeps nothing alive. Its strides count elements, so each pitch must be a positive multiple of their size.
    template<detail::Spannable TView>
    auto toMdSpan(TView&& view)
    {
        auto const elements = detail::lastingSpan(std::forward<TView>(view));
        using T = typename decltype(elements)::element_type;
        constexpr std::size_t rank = Dim<TView>::value;
        using Extents = experimental::dextents<std::size_t, rank>;
        auto const pitches = castVec<std::ptrdiff_t>(elements.pitches());
        std::array<std::size_t, rank> strides{};
        for(std::size_t d = 0; d != rank; ++d)
        {
            bool const suits = pitches[d] > 0 && pitches[d] % std::ptrdiff_t{sizeof(T)} == 0;
            if(!suits && elements.extent(d) > 1 && !elements.empty())
                detail::fail<std::invalid_argument>(
                    {"alpaka::toMdSpan: pitches ",
                     pitches,
                     " are not all positive multiples of the element's ",
                     sizeof(T),
                     " bytes; memcpy the span to a buffer first"});
            strides[d] = suits ? static_cast<std::size_t>(pitches[d]) / sizeof(T) : 1;
        }
        experimental::layout_stride::mapping<Extents> const mapping{Extents{toArray(elements.extents())}, strides};
        return experimental::mdspan<T, Extents, experimental::layout_stride>{elements.data(), mapping};
    }
}

#endif
