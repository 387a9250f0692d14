// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions and scans over a tile or a coalesced group.

#include <alpaka/dialect/kernel/Groups.hpp>

#include <type_traits>

#define ALPAKA_DETAIL_OPERATOR(name, ...) \
    template<typename T> \
    struct name \
    { \
        __device__ T operator()(T a, T b) const \
        { \
            return __VA_ARGS__; \
        } \
    };

namespace cooperative_groups
{
    ALPAKA_DETAIL_OPERATOR(plus, a + b)
    ALPAKA_DETAIL_OPERATOR(less, b < a ? b : a)
    ALPAKA_DETAIL_OPERATOR(greater, a < b ? b : a)
    ALPAKA_DETAIL_OPERATOR(bit_and, (a & b))
    ALPAKA_DETAIL_OPERATOR(bit_or, a | b)
    ALPAKA_DETAIL_OPERATOR(bit_xor, a ^ b)

    template<typename TGroup, typename T, typename TOp = plus<T>>
    __device__ T inclusive_scan(TGroup const& group, T value, TOp op = {}, ALPAKA_DETAIL_AT_SITE)
    {
        for(unsigned delta = 1; delta < group.size(); delta *= 2)
            if(T const before = group.shfl_up(value, delta, site); delta <= group.thread_rank())
                value = op(before, value);
        return value;
    }

    //! The first thread gets `T{}`.
    template<typename TGroup, typename T, typename TOp = plus<T>>
    __device__ T exclusive_scan(TGroup const& group, T value, TOp op = {}, ALPAKA_DETAIL_AT_SITE)
    {
        T const before = group.shfl_up(inclusive_scan(group, value, op, site), 1, site);
        return group.thread_rank() == 0 ? T{} : before;
    }

    //! Every thread gets the result.
    template<typename TGroup, typename T, typename TOp>
    __device__ T reduce(TGroup const& group, T value, TOp op, ALPAKA_DETAIL_AT_SITE)
    {
        if constexpr(requires { group.shfl_xor(value, 1); })
        {
            for(unsigned distance = group.size() / 2; distance != 0; distance /= 2)
                value = op(value, group.shfl_xor(value, distance, site));
            return value;
        }
        else
            return group.shfl(inclusive_scan(group, value, op, site), group.size() - 1, site);
    }
}

#undef ALPAKA_DETAIL_OPERATOR
