// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Element types that make life hard for an algorithm, and seeded inputs.

#include <alpaka/core/Common.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace test
{
    //! The map x -> scale * x + shift, once for each shift. It has no default constructor, and no neutral zero.
    template<std::size_t TShifts>
    struct Affine
    {
        //! The scale is odd, so a chain of any length depends on each of its links.
        ALPAKA_FN_HOST_ACC explicit Affine(std::uint32_t seed) : scale(seed | 1U)
        {
            for(auto& shift : shifts)
                shift = seed = seed * 747'796'405U + 1U;
        }

        //! On a CPU, refuses a value that no constructor made.
        ALPAKA_FN_HOST_ACC void check() const
        {
#if !ALPAKA_DETAIL_DEVICE_PASS
            if(scale % 2 == 0)
                throw std::domain_error("the scale is even");
#endif
        }

        bool operator==(Affine const&) const = default;

        std::uint32_t scale;
        std::uint32_t shifts[TShifts];
    };

    //! Associative, and does not commute.
    struct Compose
    {
        template<std::size_t TShifts>
        ALPAKA_FN_HOST_ACC Affine<TShifts> operator()(Affine<TShifts> first, Affine<TShifts> const& then) const
        {
            first.check();
            then.check();
            first.scale *= then.scale;
            for(std::size_t i = 0; i != TShifts; ++i)
                first.shifts[i] = first.shifts[i] * then.scale + then.shifts[i];
            return first;
        }
    };

    //! The same values for the same `count` and `seed`.
    template<typename T>
    std::vector<T> randomValues(std::size_t count, std::uint64_t seed = 0)
    {
        std::vector<T> values;
        values.reserve(count);
        for(std::uint64_t state = count + (seed << 40); values.size() != count;)
        {
            state = state * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
            values.push_back(static_cast<T>(static_cast<std::uint32_t>(state >> 32)));
        }
        return values;
    }
}
