// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The inputs, functions and sizes that the benchmarks of the algorithms share.

#include "Harness.hpp"

#include <alpaka/core/Common.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace bench
{
    inline constexpr int sequencePowers[] = {10, 13, 16, 19, 22, 25, 28};

    struct Triad3
    {
        ALPAKA_FN_HOST_ACC float operator()(float x, float y) const
        {
            return x + 3 * y;
        }
    };

    struct IsOdd
    {
        ALPAKA_FN_HOST_ACC bool operator()(int value) const
        {
            return (value & 1) != 0;
        }
    };

    struct Truncate
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC int operator()(T value) const
        {
            return static_cast<int>(value);
        }
    };

    //! Whole numbers from 0 to `range` - 1, on which a triad is exact.
    template<typename T>
    std::vector<T> randomNumbers(std::size_t count, unsigned range, std::uint64_t state = 1)
    {
        std::vector<T> numbers(count);
        for(auto& number : numbers)
        {
            state = state * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
            number = static_cast<T>((state >> 32) * range >> 32);
        }
        return numbers;
    }

    //! Calls `(benchmarks.*measure)(work, count)` for each size that is wanted. A timing covers about `elements`.
    template<typename TBenchmarks>
    void forEachSize(
        Harness const& harness,
        std::string const& name,
        std::size_t elements,
        TBenchmarks& benchmarks,
        void (TBenchmarks::*measure)(Case, std::size_t))
    {
        for(int const power : sequencePowers)
        {
            auto const count = std::size_t{1} << power;
            auto const repeats = static_cast<int>(std::clamp<std::size_t>(elements / count, 1, 500));
            if(Case const work{name + ", 2^" + std::to_string(power), repeats}; harness.wants(work.name))
                (benchmarks.*measure)(work, count);
        }
    }
}
