// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The inputs of the sorting benchmarks.

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench
{
    ALPAKA_FN_HOST_ACC inline std::uint64_t randomBits(std::size_t index)
    {
        std::uint64_t bits = index + 1;
        for(int round = 0; round != 3; ++round)
        {
            bits *= 0x9e37'79b9'7f4a'7c15U;
            bits ^= bits >> 32;
        }
        return bits;
    }

    //! Uniformly random: integers over all their bits, floating-point numbers around zero.
    struct RandomKey
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC void operator()(std::size_t i, alpaka::Span<T> keys) const
        {
            keys[i] = static_cast<T>(static_cast<std::int64_t>(randomBits(i)));
        }
    };

    //! Random keys that take only so many values, from 0 up.
    struct RandomKeyBelow
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC void operator()(std::size_t i, alpaka::Span<T> keys) const
        {
            keys[i] = static_cast<T>(randomBits(i) % bound);
        }

        std::uint64_t bound;
    };

    //! The usual order, as a comparator that a sort cannot see through.
    struct OpaqueLess
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T a, T b) const
        {
            return a < b;
        }
    };

    //! A sort uses up its input. The harness runs a contender once to check it, and then alternately to warm up and
    //! to time it; so each warm-up here begins and ends with `refill`, which is never timed.
    inline void compareOnFreshInput(
        Harness& harness,
        std::string const& name,
        int repeats,
        std::function<void()> const& refill,
        std::function<bool()> const& isCorrect,
        std::vector<Contender> contenders)
    {
        for(auto& contender : contenders)
            contender.run = [refill, run = contender.run, calls = 0](int count) mutable
            {
                if(calls++ % 2 == 0)
                    return run(count);
                refill();
                run(count);
                refill();
            };
        harness.compare({name, repeats, 0, refill, isCorrect}, contenders);
    }

    inline std::string caseName(std::string const& what, int exponent)
    {
        return what + ", 2^" + std::to_string(exponent);
    }
}
