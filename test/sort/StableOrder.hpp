// SPDX-License-Identifier: MPL-2.0

#pragma once

// Otherwise clang 19 blames this file for a deprecated call inside libstdc++ 12's std::stable_sort.
#ifdef __clang__
#    pragma clang system_header
#endif

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

namespace sortTest
{
    //! `order[i]` is the place before sorting of what ends at `i`. Not a template, which keeps compilation short.
    inline std::vector<std::size_t> stableOrder(std::size_t count, std::function<bool(std::size_t, std::size_t)> less)
    {
        std::vector<std::size_t> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return less(a, b); });
        return order;
    }
}
