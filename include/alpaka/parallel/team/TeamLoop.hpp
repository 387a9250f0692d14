// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Turns a team's loop over an integer or a Vec into the 1-D loops that its members run.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/IndexedCall.hpp>
#include <alpaka/parallel/team/Failures.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Vec.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<std::integral TIdx>
    ALPAKA_FN_HOST_ACC constexpr TIdx atLeastZero(TIdx extent)
    {
        return isNegative(extent) ? TIdx{0} : extent;
    }

    template<typename TDim, typename TIdx>
    ALPAKA_FN_HOST_ACC constexpr Vec<TDim, TIdx> atLeastZero(Vec<TDim, TIdx> const& extent)
    {
        return makeVec<TDim, TIdx>([&](std::size_t d) { return atLeastZero(extent[d]); });
    }

    //! The number of indices below `extent`, or about 2^63 if there are more.
    template<typename TExtent>
    ALPAKA_FN_HOST_ACC constexpr std::uint64_t saturatedVolume(TExtent const& extent)
    {
        constexpr std::uint64_t most = highest<std::int64_t>;
        if constexpr(std::is_integral_v<TExtent>)
            return min(static_cast<std::uint64_t>(atLeastZero(extent)), most);
        else
        {
            std::uint64_t volume = 1;
            for(std::size_t d = 0; d != Dim<TExtent>::value; ++d)
            {
                auto const side = saturatedVolume(extent[d]);
                volume = (volume | side) >> 31 != 0 && side != 0 && volume > most / side ? most : volume * side;
            }
            return volume;
        }
    }

    template<typename TExtent, typename TFunction>
    class TeamLoop
    {
        static_assert(
            (isVec<TExtent> || std::is_integral_v<TExtent>) && !std::is_same_v<TExtent, bool>,
            "alpaka::Team: the extent must be an integer or a Vec");

        using Call = IndexedCall<TFunction, TExtent>;

        static_assert(
            Call::isPossible,
            "alpaka::Team: the function must be const and take an index, or one integer for each dimension");

        static constexpr std::size_t rank = Dim<TExtent>::value;

    public:
        using Result = std::remove_cvref_t<decltype(Call::invoke(std::declval<TFunction>(), std::declval<TExtent>()))>;

        //! The extent along `TD`. It has the function's index type if that is narrower, so that loops count in it.
        template<std::size_t TD = 0>
        ALPAKA_FN_HOST_ACC static auto lengthOf(Idx<TExtent> extent)
        {
            using Component = typename Call::template Component<TD>;
            if constexpr(Call::template maxIndices<TD> == 0)
                return atLeastZero(+extent);
            else
            {
                constexpr auto most = Call::template maxIndices<TD> - (sizeof(Component) >= sizeof(int) ? 1 : 0);
                if(saturatedVolume(extent) > most)
                    failTeamLimit(
                        "a loop's extent is ",
                        static_cast<long long>(extent),
                        ", but its function's index type ends at ",
                        static_cast<long long>(Call::template maxIndices<TD> - 1),
                        "; give the index the extent's type");
                using Narrow = std::conditional_t<std::is_integral_v<Component>, decltype(+Component{}), int>;
                return static_cast<std::conditional_t<(most > highest<Narrow>), Idx<TExtent>, Narrow>>(
                    atLeastZero(extent));
            }
        }

        //! Calls `visit(count, at)` for each 1-D loop, where `at(i)` calls `function`. One core takes a loop for each
        //! row, which it can vectorise. Threads take a single loop over all indices, which keeps them all busy.
        template<bool TByRows, typename TVisit>
        ALPAKA_FN_ACC ALPAKA_DETAIL_CALLS_KERNEL static void forEachLine(
            TExtent const& extent,
            TFunction const& function,
            TVisit const& visit)
        {
            if constexpr(std::is_integral_v<TExtent>)
                visit(
                    lengthOf(extent),
                    [&](auto i) ALPAKA_DETAIL_CALLS_KERNEL { return Call::invoke(function, static_cast<TExtent>(i)); });
            else
            {
                checkLengths(extent, std::make_index_sequence<rank>{});
                if constexpr(TByRows && rank != 0)
                {
                    TExtent row;
                    for(bool more = (row < extent).all(); more;
                        more = advance<Dim<TExtent>, Idx<TExtent>, rank - 1>(row, extent))
                        visit(
                            lengthOf<rank - 1>(extent.back()),
                            [&](auto x) ALPAKA_DETAIL_CALLS_KERNEL
                            {
                                TExtent index = row;
                                index.back() = static_cast<Idx<TExtent>>(x);
                                return Call::invoke(function, index);
                            });
                }
                else
                    visit(
                        saturatedVolume(extent),
                        [&](std::uint64_t i) { return Call::invoke(function, unflatten(i, extent)); });
            }
        }

    private:
        template<std::size_t... TDims>
        ALPAKA_FN_HOST_ACC static void checkLengths(
            [[maybe_unused]] TExtent const& extent,
            std::index_sequence<TDims...>)
        {
            (static_cast<void>(lengthOf<TDims>(extent[TDims])), ...);
        }
    };
}
