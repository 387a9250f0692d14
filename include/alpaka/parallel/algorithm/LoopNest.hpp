// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the algorithms on arrays of any rank and layout have in common: their arguments, and the order of their loops.

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Tuples.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>

#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Whether an array is one run of elements whatever its extents, so that only the 1-D code is compiled for it.
    template<typename TView>
    inline constexpr bool isSequence = Dim<TView>::value <= 1 && isRowMajor<std::remove_cvref_t<TView>>;

    template<typename TTag, typename TView>
    auto stridedArray(AlgorithmCall<TTag>& call, TView&& view)
    {
        static_assert(isBitwiseCopyable<ElementOf<TView>>, "alpaka: an algorithm needs trivially copyable elements");
        auto const elements = [&]
        {
            if constexpr(isRowMajor<std::remove_cvref_t<TView>>)
                return call.array(std::forward<TView>(view));
            else
                return call.argument(std::forward<TView>(view));
        }();
        return Span<typename decltype(elements)::element_type, Dim<TView>::value, Strided>{elements};
    }

    template<typename TTag, typename TView>
    Span<ElementOf<TView> const, Dim<TView>::value, Strided> stridedInput(AlgorithmCall<TTag>& call, TView&& view)
    {
        return stridedArray(call, std::forward<TView>(view));
    }

    template<typename TTag, typename TView>
    auto stridedOutput(AlgorithmCall<TTag>& call, TView&& view)
    {
        auto const elements = stridedArray(call, std::forward<TView>(view));
        static_assert(
            !std::is_const_v<typename decltype(elements)::element_type>,
            "alpaka: an algorithm's destination comes first, and must not be const");
        return elements;
    }

    //! Whether the arrays have one rank. If not, the compiler says so.
    template<typename TFirst, typename... TOthers>
    consteval bool checkSameRank()
    {
        constexpr bool isSame = ((Dim<TFirst>::value == Dim<TOthers>::value) && ...);
        static_assert(isSame, "alpaka: the arrays of this call must have the same number of dimensions");
        return isSame;
    }

    template<typename TDim>
    void checkSameExtents(char const* call, char const* what, Sizes<TDim> const& wanted, Sizes<TDim> const& input)
    {
        if(input != wanted)
            fail<std::invalid_argument>(
                {"alpaka::", call, ": ", what, " has extents ", wanted, ", but an input has ", input, "; slice one"});
    }

    //! `N` nested loops, the outermost first, which step through `TArrays` arrays together.
    template<std::size_t N, std::size_t TArrays>
    class LoopNest
    {
    public:
        //! The loops are the dimensions of the first array. If it has fewer than `N`, the outer ones have one step.
        template<typename TFirst, typename... TOthers>
        explicit LoopNest(TFirst const& first, TOthers const&... others)
        {
            for(std::size_t d = 0; d != TFirst::rank(); ++d)
                m_loops[N - TFirst::rank() + d] = {first.extent(d), {first.pitches()[d], others.pitches()[d]...}};
        }

        //! A marked loop is never fused, and can be found after the loops have moved.
        void mark(std::size_t d)
        {
            m_loops[d].isMarked = true;
        }

        [[nodiscard]] std::size_t marked() const
        {
            std::size_t d = 0;
            while(d + 1 != N && !m_loops[d].isMarked)
                ++d;
            return d;
        }

        //! Orders the loops so that the inner ones take the shortest steps through that array.
        void follow(std::size_t array)
        {
            for(std::size_t sorted = 1; sorted < N; ++sorted)
                for(auto d = sorted; d != 0 && stepOf(d - 1, array) < stepOf(d, array); --d)
                    std::swap(m_loops[d - 1], m_loops[d]);
        }

        //! Joins each loop with the one inside it, if it continues that in every array. The order of the elements
        //! stays.
        void fuse()
        {
            std::size_t inner = N;
            for(std::size_t d = N; d-- != 0;)
            {
                Loop const loop = std::exchange(m_loops[d], Loop{});
                if(inner != N && continues(loop, m_loops[inner]))
                    m_loops[inner].extent *= loop.extent;
                else if(loop.extent != 1 || loop.isMarked)
                    m_loops[--inner] = loop;
            }
        }

        //! If some array has its shortest step in an outer loop, this makes that the second innermost, and says so.
        bool pairWithCrossingLoop()
        {
            for(std::size_t array = 0; array != TArrays; ++array)
            {
                std::size_t shortest = N - 1;
                for(std::size_t d = 0; d + 1 != N; ++d)
                    if(stepOf(d, array) < stepOf(shortest, array))
                        shortest = d;
                if(shortest != N - 1 && m_loops[N - 1].pitches[array] != 0)
                {
                    std::swap(m_loops[shortest], m_loops[N - 2]);
                    return true;
                }
            }
            return false;
        }

        //! Whether the loops are one, and arrays of these elements have no gaps in it. \pre They have been fused.
        template<typename... TElements>
        [[nodiscard]] bool isContiguous() const
        {
            Loop const& inner = m_loops[N - 1];
            std::size_t array = 0;
            bool const isDense = ((inner.pitches[array++] == std::ptrdiff_t{sizeof(TElements)}) && ...);
            return inner.extent == extents().prod() && (isDense || inner.extent == 1);
        }

        //! Calls `visit(spans...)`, where each span is an array with the loops as its dimensions.
        template<typename TVisit, typename... TElements>
        void withSpans(TVisit const& visit, TElements*... origins) const
        {
            [&]<std::size_t... TIndices>(std::index_sequence<TIndices...>)
            {
                visit(Span<TElements, N, Strided>{origins, extents(), pitchesIn(TIndices)}...);
            }(std::index_sequence_for<TElements...>{});
        }

    private:
        struct Loop
        {
            std::size_t extent = 1;
            std::ptrdiff_t pitches[TArrays] = {};
            bool isMarked = false;
        };

        [[nodiscard]] Sizes<DimInt<N>> extents() const
        {
            return makeVec<DimInt<N>, std::size_t>([&](std::size_t d) { return m_loops[d].extent; });
        }

        [[nodiscard]] Vec<DimInt<N>, std::ptrdiff_t> pitchesIn(std::size_t array) const
        {
            return makeVec<DimInt<N>, std::ptrdiff_t>([&](std::size_t d) { return m_loops[d].pitches[array]; });
        }

        //! The bytes of a step. A loop that does not move through the array counts as the longest.
        [[nodiscard]] std::ptrdiff_t stepOf(std::size_t d, std::size_t array) const
        {
            auto const pitch = m_loops[d].pitches[array];
            return pitch == 0 || m_loops[d].extent == 1 ? highest<std::ptrdiff_t> : max(pitch, -pitch);
        }

        static bool continues(Loop const& outer, Loop const& inner)
        {
            for(std::size_t array = 0; array != TArrays; ++array)
                if(outer.pitches[array] != inner.pitches[array] * static_cast<std::ptrdiff_t>(inner.extent))
                    return false;
            return !outer.isMarked && !inner.isMarked;
        }

        Loop m_loops[N];
    };

    //! Elements at equal distances, such as those of one loop.
    template<typename T>
    struct Line
    {
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T& operator[](std::size_t i) const
        {
            return *advanced(first, i * pitch);
        }

        [[nodiscard]] bool isContiguous() const
        {
            return pitch == sizeof(T);
        }

        T* first;
        std::size_t pitch; //!< A negative one has wrapped around.
    };

    //! `vec[d]`, in a form that lets the Vec stay in registers although `d` is no constant.
    template<typename TDim, typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T componentOf(Vec<TDim, T> const& vec, std::size_t d)
    {
        return makeVec<TDim, T>([&](std::size_t other) { return other == d ? vec[other] : T{}; }).sum();
    }

    template<typename TDim, typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Vec<TDim, T> withComponent(
        Vec<TDim, T> const& vec,
        std::size_t d,
        std::type_identity_t<T> value)
    {
        return makeVec<TDim, T>([&](std::size_t other) { return other == d ? value : vec[other]; });
    }

    //! Every `step`th element along dimension `d`, from `start` on.
    template<typename T, std::size_t N>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Line<T> lineOf(
        Span<T, N, Strided> const& array,
        Vec<DimInt<N>, std::size_t> const& start,
        std::size_t d,
        std::size_t step = 1)
    {
        return {&array[start], static_cast<std::size_t>(componentOf(array.pitches(), d)) * step};
    }
}
