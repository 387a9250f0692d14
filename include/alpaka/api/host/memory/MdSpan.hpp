// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Views as `std::experimental::mdspan`. Empty unless ALPAKA_USE_MDSPAN is defined.

#ifdef ALPAKA_USE_MDSPAN

#    include <alpaka/api/host/memory/ViewTraits.hpp>
#    include <alpaka/core/AssociatedTypes.hpp>
#    include <alpaka/core/Common.hpp>
#    include <alpaka/core/Error.hpp>
#    include <alpaka/vec/Extents.hpp>
#    include <alpaka/vec/Vec.hpp>

#    include <array>
#    include <cstddef>
#    include <experimental/mdspan>
#    include <type_traits>
#    include <utility>

namespace alpaka::detail
{
    //! Reads offsets as bytes, because a pitch need not be a multiple of the element size.
    template<typename T>
    struct ByteOffsetAccessor
    {
        using element_type = T;
        using reference = T&;
        using data_handle_type = T*;
        using offset_policy = ByteOffsetAccessor;

        ByteOffsetAccessor() = default;

        template<typename TOther>
        requires std::is_same_v<TOther const, T>
        ALPAKA_FN_HOST_ACC constexpr ByteOffsetAccessor(ByteOffsetAccessor<TOther>)
        {
        }

        ALPAKA_FN_HOST_ACC T* offset(T* first, std::size_t bytes) const
        {
            using Byte = std::conditional_t<std::is_const_v<T>, char const, char>;
            return reinterpret_cast<T*>(reinterpret_cast<Byte*>(first) + bytes);
        }

        ALPAKA_FN_HOST_ACC T& access(T* first, std::size_t bytes) const
        {
            return *offset(first, bytes);
        }
    };

    //! Strides in bytes. Unlike `layout_stride`, it sums them in `std::size_t`, so a view may have more bytes than its
    //! index type can count, and it knows the element's stride when compiling, so loops along a row vectorise.
    template<std::size_t TElementBytes, bool TTransposed>
    struct PitchedLayout
    {
        template<typename TExtents>
        class mapping
        {
            static constexpr std::size_t rank = TExtents::rank();
            using Strides = Vec<DimInt<rank>, std::size_t>;

        public:
            using extents_type = TExtents;
            using index_type = typename TExtents::index_type;
            using size_type = typename TExtents::size_type;
            using rank_type = typename TExtents::rank_type;
            using layout_type = PitchedLayout;

            mapping() = default;

            ALPAKA_FN_HOST_ACC constexpr mapping(TExtents const& extents, Strides const& strides)
                : m_extents(extents)
                , m_strides(strides)
            {
            }

            template<typename... TIndices>
            ALPAKA_FN_HOST_ACC constexpr std::size_t operator()(TIndices... indices) const
            {
                return offsetOf(std::index_sequence_for<TIndices...>{}, indices...);
            }

            // clang-format off
            ALPAKA_FN_HOST_ACC constexpr TExtents const& extents() const { return m_extents; }
            ALPAKA_FN_HOST_ACC static constexpr bool is_always_strided() { return true; }
            ALPAKA_FN_HOST_ACC static constexpr bool is_strided() { return true; }
            ALPAKA_FN_HOST_ACC static constexpr bool is_always_unique() { return !TTransposed; }
            ALPAKA_FN_HOST_ACC static constexpr bool is_unique() { return !TTransposed; }
            ALPAKA_FN_HOST_ACC static constexpr bool is_always_exhaustive() { return false; }
            ALPAKA_FN_HOST_ACC static constexpr bool is_exhaustive() { return false; }

            // clang-format on

            ALPAKA_FN_HOST_ACC constexpr index_type stride(rank_type d) const
            {
                return static_cast<index_type>(bytesAlong(d));
            }

            ALPAKA_FN_HOST_ACC constexpr std::size_t required_span_size() const
            {
                std::size_t last = 0;
                for(rank_type d = 0; d != rank; ++d)
                {
                    if(m_extents.extent(d) == 0)
                        return 0;
                    last += static_cast<std::size_t>(m_extents.extent(d) - 1) * bytesAlong(d);
                }
                return last + 1;
            }

            ALPAKA_FN_HOST_ACC friend constexpr bool operator==(mapping const& a, mapping const& b)
            {
                return a.m_extents == b.m_extents && a.m_strides == b.m_strides;
            }

            //! Lets `submdspan` slice the equivalent `layout_stride`.
            template<typename... TSlices>
            ALPAKA_FN_HOST_ACC friend constexpr auto submdspan_mapping(mapping const& whole, TSlices... slices)
            {
                using Extents = std::experimental::dextents<std::size_t, rank>;
                std::array<std::size_t, rank> strides{};
                for(rank_type d = 0; d != rank; ++d)
                    strides[d] = whole.bytesAlong(d);
                std::experimental::layout_stride::mapping<Extents> const strided(Extents(whole.m_extents), strides);
                return submdspan_mapping(strided, slices...);
            }

        private:
            ALPAKA_FN_HOST_ACC constexpr std::size_t bytesAlong(rank_type d) const
            {
                return d == (TTransposed ? 0 : rank - 1) ? TElementBytes : m_strides[d];
            }

            template<std::size_t... TDims, typename... TIndices>
            ALPAKA_FN_HOST_ACC constexpr std::size_t offsetOf(std::index_sequence<TDims...>, TIndices... indices) const
            {
                return (std::size_t{0} + ... + (static_cast<std::size_t>(indices) * bytesAlong(TDims)));
            }

            TExtents m_extents;
            Strides m_strides;
        };
    };

    template<typename T, typename TIdx, typename TDim, bool TTransposed>
    using PitchedMdSpan = std::experimental::mdspan<
        T,
        std::experimental::dextents<TIdx, TDim::value>,
        PitchedLayout<sizeof(T), TTransposed>,
        ByteOffsetAccessor<T>>;

    template<bool TTransposed, typename TView, std::size_t... TDims>
    auto makeMdSpan(TView& view, std::index_sequence<TDims...>)
    {
        auto* const first = getPtrNative(view);
        using Span = PitchedMdSpan<std::remove_reference_t<decltype(*first)>, Idx<TView>, Dim<TView>, TTransposed>;
        [[maybe_unused]] auto const extents = getExtents(view);
        [[maybe_unused]] auto const pitches = getPitchesInBytes(view);
        if constexpr(sizeof...(TDims) != 0)
            if(extents.back() > 1 && std::cmp_not_equal(pitches.back(), sizeof(*first)))
                fail(
                    {"alpaka::experimental::getMdSpan: pitches ",
                     pitches,
                     " leave gaps between the ",
                     sizeof(*first),
                     "-byte elements of a row; copy the view to a buffer first"});
        Vec<Dim<TView>, std::size_t> const strides{pitches[TTransposed ? sizeof...(TDims) - 1 - TDims : TDims]...};
        return Span(first, typename Span::mapping_type(typename Span::extents_type{extents[TDims]...}, strides));
    }
}

namespace alpaka::experimental
{
    using std::experimental::default_accessor;
    using std::experimental::dextents;
    using std::experimental::extents;
    using std::experimental::full_extent;
    using std::experimental::layout_left;
    using std::experimental::layout_right;
    using std::experimental::layout_stride;
    using std::experimental::mdspan;
    using std::experimental::submdspan;

    //! What `getMdSpan` returns. Its strides count bytes.
    template<typename T, typename TIdx, typename TDim>
    using MdSpan = detail::PitchedMdSpan<T, TIdx, TDim, false>;

    //! A span that can be passed to kernels. It does not keep the memory alive; a const view gives const elements.
    template<typename TView>
    auto getMdSpan(TView& view)
    {
        return detail::makeMdSpan<false>(view, std::make_index_sequence<Dim<TView>::value>{});
    }

    //! The view's extents with its strides in reverse order: element (i, j) is the view's (j, i).
    //! \pre Only elements whose reversed index lies within the view are accessed.
    template<typename TView>
    auto getMdSpanTransposed(TView& view)
    {
        return detail::makeMdSpan<true>(view, std::make_index_sequence<Dim<TView>::value>{});
    }
}

#endif
