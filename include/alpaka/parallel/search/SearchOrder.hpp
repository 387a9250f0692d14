// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The order in which argMin, lowerBound and topK compare. It is that of `sort`, in a form that is cheaper for one
//! comparison.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Adapter.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>
#include <alpaka/parallel/collective/StandardOperators.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! The order of floating-point numbers in which every NaN comes last.
    template<bool TDescending>
    struct NanLast
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T a, T b) const
        {
            bool const isNumber = a == a; // NOLINT(misc-redundant-expression)
            bool const isNotBefore = TDescending ? a <= b : a >= b;
            return isNumber > isNotBefore; // with no branch, so that a loop of these is vectorised
        }
    };

    template<typename TLess>
    struct Reversed : Adapter<TLess>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T const& a, T const& b) const
        {
            return static_cast<bool>(this->function(b, a));
        }
    };

    template<typename TLess, typename T>
    inline constexpr bool isStandardOrder = isStandard<std::less, TLess, T> || isStandard<std::greater, TLess, T>;

    //! Under std::less and std::greater, NaNs come last whether or not the order is reversed.
    template<typename T, bool TReversed = false, typename TLess>
    auto searchOrderOf([[maybe_unused]] TLess const& less)
    {
        constexpr bool descends = isStandard<std::greater, TLess, T> != TReversed;
        if constexpr(isStandardOrder<TLess, T> && sorting::RadixKey<T> && !std::is_integral_v<T>)
            return NanLast<descends>{};
        else if constexpr(isStandard<std::less, TLess, T> && TReversed) // `T` need not have a `>`.
            return Reversed<sorting::OperatorOrder<false>>{};
        else if constexpr(isStandardOrder<TLess, T>)
            return sorting::OperatorOrder<descends>{};
        else if constexpr(TReversed)
            return Reversed<TLess>{{less}};
        else
            return less;
    }

    //! Calls `visit(i)` in order for each `i` of [first, last) whose element comes before `bar`, which `visit` may
    //! advance. Few elements usually do, so a loop that the compiler can vectorise rules out whole strips.
    template<typename T, typename TOrder, typename TVisit>
    void forEachBefore(
        T const* in,
        std::size_t first,
        std::size_t last,
        T const& bar,
        TOrder const& order,
        TVisit const& visit)
    {
        constexpr auto strip = HostTuning::searchStrip;
        for(; first < last; first += strip)
        {
            if(sizeof(T) <= 8 && first + strip <= last)
            {
                std::conditional_t<sizeof(T) == 8, long long, int> found = 0;
                for(std::size_t i = 0; i != strip; ++i)
                    found |= order(in[first + i], bar) ? -1 : 0;
                if(found == 0)
                    continue;
            }
            for(auto i = first; i != min(first + strip, last); ++i)
                if(order(in[i], bar))
                    visit(i);
        }
    }
}

template<bool TDescending>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::NanLast<TDescending>> : std::true_type
{
};

template<bool TDescending>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::sorting::OperatorOrder<TDescending>> : std::true_type
{
};
