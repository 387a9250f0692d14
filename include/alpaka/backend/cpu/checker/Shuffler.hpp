// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace alpaka::detail::cpu::checker
{
    //! The checker's random choices, by SplitMix64. Unlike with the standard library's distributions, a seed gives the
    //! same choices everywhere.
    class Shuffler
    {
    public:
        explicit Shuffler(std::uint64_t seed) : m_state(seed)
        {
        }

        //! Returns a random number in [0, limit).
        std::uint64_t below(std::uint64_t limit)
        {
            m_state += 0x9e37'79b9'7f4a'7c15;
            auto bits = m_state;
            bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
            bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
            return (bits ^ bits >> 31) % limit;
        }

        //! Returns the numbers in [0, count) in a random order.
        std::vector<std::uint64_t> permutation(std::uint64_t count)
        {
            std::vector<std::uint64_t> numbers(count);
            for(std::uint64_t number = 0; number != count; ++number)
            {
                numbers[number] = number;
                std::swap(numbers[number], numbers[below(number + 1)]);
            }
            return numbers;
        }

    private:
        std::uint64_t m_state;
    };
}
