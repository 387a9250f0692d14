// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Softmax and layer normalisation of each row of a matrix, from one source for every back end and row length.

#include <alpaka/parallel.hpp>

#include <utility>

namespace rows
{
    using Matrix = alpaka::Span<float, 2>;
    using ConstMatrix = alpaka::Span<float const, 2>;
    using ConstVector = alpaka::Span<float const>;

    //! A longer row leaves the first cache before the next loop reads it, so it pays to read it once less.
    inline constexpr int cachedLength = 16'384;
    inline constexpr float epsilon = 1e-5F;

    //! As the manual has it: three loops, of which the first finds a shift that keeps every exponential finite.
    struct PlainSoftmax
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int row, Matrix out, ConstMatrix in) const
        {
            using alpaka::math::exp;
            int const n = static_cast<int>(in.extent(1));
            float const top = team.reduce(n, in(row, 0), alpaka::Maximum{}, [&](int j) { return in(row, j); });
            float const scale = 1 / team.reduce(n, 0.F, alpaka::Plus{}, [&](int j) { return exp(in(row, j) - top); });
            team.forEach(n, [&](int j) { out(row, j) = exp(in(row, j) - top) * scale; });
        }
    };

    //! Any element of a row is as good a shift as the largest, unless the sum overflows. That saves a long row one
    //! loop.
    struct Softmax
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int row, Matrix out, ConstMatrix in) const
        {
            if(int const n = static_cast<int>(in.extent(1)); n > cachedLength)
            {
                auto const power = [&, shift = in(row, 0)](int j) { return alpaka::math::exp(in(row, j) - shift); };
                if(float const sum = team.reduce(n, 0.F, alpaka::Plus{}, power); sum < 1e30F)
                    return team.forEach(n, [&, scale = 1 / sum](int j) { out(row, j) = power(j) * scale; });
            }
            PlainSoftmax{}(team, row, out, in);
        }
    };

    struct LayerNorm
    {
        ALPAKA_FN_ACC void operator()(
            auto const& team,
            int row,
            Matrix out,
            ConstMatrix in,
            ConstVector gain,
            ConstVector bias) const
        {
            int const n = static_cast<int>(in.extent(1));
            float const share = 1 / static_cast<float>(n);
            float mean = 0;
            float variance = 0;
            if(n <= cachedLength)
            {
                mean = share * team.reduce(n, 0.F, alpaka::Plus{}, [&](int j) { return in(row, j); });
                variance
                    = share * team.reduce(n, 0.F, alpaka::Plus{}, [&](int j) { return square(in(row, j) - mean); });
            }
            else
            {
                // Doubles have the digits to spare for the difference below.
                auto const powers
                    = [&](int j) { return std::pair<double, double>{in(row, j), square<double>(in(row, j))}; };
                auto const [sum, squares] = team.reduce(n, std::pair<double, double>{}, alpaka::Plus{}, powers);
                mean = static_cast<float>(sum / n);
                variance = static_cast<float>(squares / n - square(sum / n));
            }
            float const scale = alpaka::math::rsqrt(variance + epsilon);
            team.forEach(n, [&](int j) { out(row, j) = (in(row, j) - mean) * scale * gain[j] + bias[j]; });
        }

        template<typename T>
        ALPAKA_FN_HOST_ACC static T square(T x)
        {
            return x * x;
        }
    };
}
