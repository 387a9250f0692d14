// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/memory/Layout.hpp>
#include <alpaka/api/host/memory/ViewTraits.hpp>
#include <alpaka/backend/Host.hpp>
#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/vec/Vec.hpp>

#include <concepts>
#include <cstddef>
#include <cstdio>
#include <stdexcept>
#include <type_traits>

namespace alpaka::detail
{
#ifdef ALPAKA_CHECK_BOUNDS
    constexpr bool checksBounds = true;
#else
    constexpr bool checksBounds = false;
#endif

    //! Throws std::out_of_range on a CPU. On a GPU it prints the message and traps.
    ALPAKA_FN_HOST_ACC inline void failOutOfBounds(char const* what, std::size_t at, std::size_t extent, std::size_t d)
    {
        auto const place = static_cast<long long>(at); // a negative index reads as one again
#if ALPAKA_DETAIL_DEVICE_PASS
        printf(
            "alpaka::Span: %s %lld lies outside the extent %llu in dimension %d\n", what, place, 0ULL + extent, int(d));
        trapKernel();
#else
        fail<std::out_of_range>(
            {"alpaka::Span: ", what, " ", place, " lies outside the extent ", extent, " in dimension ", d});
#endif
    }

    //! Throws std::invalid_argument on a CPU. On a GPU it prints the message and traps.
    ALPAKA_FN_HOST_ACC inline void failLastPitch(long long pitch, std::size_t elementBytes)
    {
        char const* const remedy
            = "the last dimension must be contiguous, so reorder the dimensions, or add one of extent 1";
#if ALPAKA_DETAIL_DEVICE_PASS
        printf(
            "alpaka::Span: the last pitch is %lld bytes, not the element's %d; %s\n", pitch, int(elementBytes), remedy);
        trapKernel();
#else
        fail<std::invalid_argument>(
            {"alpaka::Span: the last pitch is ", pitch, " bytes, not the element's ", elementBytes, "; ", remedy});
#endif
    }
}

namespace alpaka
{
    //! Elements in `N` dimensions, for host and device code. It owns nothing, and a const span still gives mutable
    //! elements. Dimension 0 is the slowest, and the last is contiguous.
    //!
    //! `at` always checks its index. The other accessors and `slice` do so if ALPAKA_CHECK_BOUNDS is defined.
    template<typename T, std::size_t N = 1>
    class Span
    {
        using Byte = std::conditional_t<std::is_const_v<T>, char const, char>;

        template<typename TIdx>
        using Index = Vec<DimInt<N>, TIdx>;

    public:
        using element_type = T;
        using value_type = std::remove_cv_t<T>;
        using ElemType = T;
        using DimType = DimInt<N>;
        using IdxType = std::size_t;

        Span() = default;

        template<std::integral TIdx>
        requires(N == 1)
        ALPAKA_FN_HOST_ACC constexpr Span(T* data, TIdx size) : m_data(data)
                                                              , m_shape{static_cast<std::size_t>(size)}
        {
        }

        //! A span without gaps.
        template<std::integral TIdx>
        ALPAKA_FN_HOST_ACC constexpr Span(T* data, Index<TIdx> const& extents) : m_data(data)
        {
            std::size_t bytes = sizeof(T);
            for(std::size_t d = N; d-- != 0; bytes *= m_shape[d])
                setDimension(d, static_cast<std::size_t>(extents[d]), bytes);
        }

        //! `pitches` are the distances in bytes between neighbours. The last must be `sizeof(T)`, unless no element
        //! has a neighbour there; a CPU throws otherwise, and a GPU traps.
        template<std::integral TIdx, std::integral TPitch>
        ALPAKA_FN_HOST_ACC constexpr Span(T* data, Index<TIdx> const& extents, Index<TPitch> const& pitches)
            : m_data(data)
        {
            for(std::size_t d = 0; d != N; ++d)
                setDimension(d, static_cast<std::size_t>(extents[d]), static_cast<std::size_t>(pitches[d]));
            if constexpr(N != 0)
                if(static_cast<std::size_t>(pitches[N - 1]) != sizeof(T) && m_shape[N - 1] > 1 && !empty())
                    detail::failLastPitch(static_cast<long long>(pitches[N - 1]), sizeof(T));
        }

        template<typename TMutable>
        requires(std::is_same_v<TMutable const, T> && !std::is_const_v<TMutable>)
        ALPAKA_FN_HOST_ACC constexpr Span(Span<TMutable, N> const& other) : m_data(other.m_data)
        {
            for(std::size_t k = 0; k != shapeCount; ++k)
                m_shape[k] = other.m_shape[k];
        }

        // clang-format off
        [[nodiscard]] ALPAKA_FN_HOST_ACC static constexpr std::size_t rank() { return N; }
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr T* data() const { return m_data; }
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr bool empty() const { return size() == 0; }
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr std::size_t extent(std::size_t d) const { return m_shape[d]; }
        ALPAKA_FN_HOST_ACC constexpr T* begin() const requires(N == 1) { return m_data; }
        ALPAKA_FN_HOST_ACC constexpr T* end() const requires(N == 1) { return m_data + m_shape[0]; }
        ALPAKA_FN_HOST_ACC constexpr T& operator*() const requires(N == 0) { return *m_data; }

        // clang-format on

        //! The number of elements.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr std::size_t size() const
        {
            std::size_t product = 1;
            for(std::size_t d = 0; d != N; ++d)
                product *= m_shape[d];
            return product;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr Index<std::size_t> extents() const
        {
            return detail::makeVec<DimType, std::size_t>([this](std::size_t d) { return m_shape[d]; });
        }

        //! Component `d` is the distance in bytes between neighbours along dimension `d`.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr Index<std::size_t> pitches() const
        {
            return detail::makeVec<DimType, std::size_t>([this](std::size_t d)
                                                         { return d + 1 != N ? m_shape[N + d] : sizeof(T); });
        }

        //! An element in one dimension. In more, the span of one dimension less: a row of a matrix, say.
        template<std::integral TIdx>
        requires(N != 0)
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr decltype(auto) operator[](TIdx i) const
        {
            if constexpr(detail::checksBounds)
                checkIndex(0, static_cast<std::size_t>(i));
            if constexpr(N == 1)
                return m_data[i];
            else
            {
                Span<T, N - 1> part;
                part.m_data = advanced(m_data, static_cast<std::size_t>(i) * m_shape[N]);
                for(std::size_t d = 1; d != N; ++d)
                    part.setDimension(d - 1, m_shape[d], pitches()[d]);
                return part;
            }
        }

        template<std::integral TIdx>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T& operator[](Index<TIdx> const& index) const
        {
            return *address<detail::checksBounds>(index);
        }

        template<std::integral... TIdx>
        requires(sizeof...(TIdx) == N)
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T& operator()(TIdx... index) const
        {
            return *address<detail::checksBounds>(Index<std::size_t>(index...));
        }

        template<std::integral TIdx>
        ALPAKA_FN_HOST_ACC T& at(Index<TIdx> const& index) const
        {
            return *address<true>(index);
        }

        template<std::integral... TIdx>
        requires(sizeof...(TIdx) == N)
        ALPAKA_FN_HOST_ACC T& at(TIdx... index) const
        {
            return *address<true>(Index<std::size_t>(index...));
        }

        //! The window of `extents` elements that starts at `offset`.
        template<std::integral TOffset, std::integral TIdx>
        [[nodiscard]] ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Span
        slice(Index<TOffset> const& offset, Index<TIdx> const& extents) const
        {
            if constexpr(detail::checksBounds)
                for(std::size_t d = 0; d != N; ++d)
                    checkWindow(d, static_cast<std::size_t>(offset[d]), static_cast<std::size_t>(extents[d]));
            Span window = *this;
            window.m_data = address<false>(offset);
            for(std::size_t d = 0; d != N; ++d)
                window.m_shape[d] = static_cast<std::size_t>(extents[d]);
            return window;
        }

        //! `count` elements, rows or planes along dimension 0, from `first` on.
        template<std::integral TOffset, std::integral TIdx>
        requires(N != 0)
        [[nodiscard]] ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Span slice(TOffset first, TIdx count) const
        {
            Index<std::size_t> offset;
            auto window = extents();
            offset[0] = static_cast<std::size_t>(first);
            window[0] = static_cast<std::size_t>(count);
            return slice(offset, window);
        }

    private:
        template<typename, std::size_t>
        friend class Span;

        static constexpr std::size_t shapeCount = N == 0 ? 1 : 2 * N - 1;

        ALPAKA_FN_HOST_ACC constexpr void setDimension(std::size_t d, std::size_t extent, std::size_t pitch)
        {
            m_shape[d] = extent;
            if(d + 1 != N)
                m_shape[N + d] = pitch;
        }

        ALPAKA_FN_HOST_ACC static T* advanced(T* start, std::size_t bytes)
        {
            return reinterpret_cast<T*>(reinterpret_cast<Byte*>(start) + bytes);
        }

        ALPAKA_FN_HOST_ACC void checkIndex(std::size_t d, std::size_t i) const
        {
            if(i >= m_shape[d])
                detail::failOutOfBounds("index", i, m_shape[d], d);
        }

        ALPAKA_FN_HOST_ACC void checkWindow(std::size_t d, std::size_t first, std::size_t count) const
        {
            if(first > m_shape[d])
                detail::failOutOfBounds("a slice's start", first, m_shape[d], d);
            if(count > m_shape[d] - first)
                detail::failOutOfBounds("a slice's end", first + count, m_shape[d], d);
        }

        //! This recurses, because g++ -O2 would not unroll a loop, and so would not vectorise the caller.
        template<bool TChecked, std::size_t TD = 0, typename TIdx>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T* address(Index<TIdx> const& index, std::size_t bytes = 0) const
        {
            if constexpr(TChecked && N != 0)
                checkIndex(TD, static_cast<std::size_t>(index[TD]));
            if constexpr(N == 0)
                return advanced(m_data, bytes);
            else if constexpr(TD + 1 == N)
                return advanced(m_data, bytes) + index[TD];
            else
                return address<TChecked, TD + 1>(index, bytes + static_cast<std::size_t>(index[TD]) * m_shape[N + TD]);
        }

        T* m_data = nullptr;
        std::size_t m_shape[shapeCount] = {}; //!< The extents, then all pitches but the last.
    };

    template<typename T, std::integral TIdx>
    ALPAKA_DETAIL_GUIDE Span(T*, TIdx) -> Span<T>;

    template<typename T, typename TDim, typename... TIdx>
    ALPAKA_DETAIL_GUIDE Span(T*, Vec<TDim, TIdx>...) -> Span<T, TDim::value>;
}

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isSpan = false;

    template<typename T, std::size_t N>
    inline constexpr bool isSpan<Span<T, N>> = true;

    //! What `span` takes.
    template<typename T>
    concept Spannable = isSpan<std::remove_cvref_t<T>> || View<T>;
}

namespace alpaka
{
    //! The elements of a buffer, view or standard container; const if that is. It keeps nothing alive.
    template<detail::Spannable TView>
    auto span(TView&& view)
    {
        if constexpr(detail::isSpan<std::remove_cvref_t<TView>>)
            return view;
        else
        {
            auto* const data = getPtrNative(view);
            using Result = Span<std::remove_pointer_t<decltype(getPtrNative(view))>, Dim<TView>::value>;
            if constexpr(Result::rank() == 0)
                return Result{data, getExtents(view)};
            else if constexpr(Result::rank() == 1 && !detail::hasOwnPitches<std::remove_cvref_t<TView>>)
                return Result{data, getExtents(view)[0]};
            else
            {
                auto const extents = getExtents(view);
                auto const pitches = detail::pitchesOf(view);
                if(extents.back() > 1 && pitches.back() != sizeof(*data))
                    detail::fail({"alpaka::span: pitches ", pitches, " leave gaps within a row; copy to a buffer"});
                return Result{data, extents, pitches};
            }
        }
    }
}

template<typename T>
inline constexpr bool std::ranges::enable_borrowed_range<alpaka::Span<T, 1>> = true;
