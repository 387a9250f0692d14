// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The sine and cosine of any `float`, with no branch or call. They are computed in `double`.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/simd/series/Coefficients.hpp>
#include <alpaka/simd/series/Scalars.hpp>
#include <alpaka/simd/series/Series.hpp>

#include <cmath>
#include <cstddef>

ALPAKA_DETAIL_EXACT_BEGIN

namespace alpaka::detail::pack
{
    //! Row `k` is 1 / pi without its first `k` bits, as a sum. A multiple of 2^(k + 1) times those bits is a number
    //! of whole turns, so that an angle of any size needs only two products.
    struct InversePiTails
    {
        static constexpr int rows = 105;
        static constexpr int highBits = 29; //!< So few that the product with a `float` is exact.

        double high[rows] = {};
        double low[rows] = {};

        constexpr InversePiTails()
        {
            double unit = 1;
            for(int row = 0; row != rows; ++row, unit /= 2)
            {
                high[row] = unit * fraction(row, highBits);
                low[row] = unit * fraction(row + highBits, 60) / (1 << highBits);
            }
        }

    private:
        static constexpr double fraction(int first, int count)
        {
            double sum = 0;
            for(int i = first + count - 1; i >= first; --i)
                sum = (sum + (SineCoefficients::bitsOfInversePi[i / 32] >> (31 - i % 32) & 1)) / 2;
            return sum;
        }
    };

    //! A template, so that only a program that needs the table computes it.
    template<typename TTails>
    inline constexpr TTails tails{};

    //! `sin(x + TQuarterTurns * pi / 2)`, for 0 or 1 quarter turns.
    template<int TQuarterTurns, typename TTails = InversePiTails>
    ALPAKA_DETAIL_SERIES_FN float sine(float x)
    {
        constexpr double rounder = 0x1.8p52;
        constexpr int firstExponent = 151; // from here on, a float is a multiple of 2
        auto const exponent = static_cast<int>(bitsOf(x) >> 23 & 0xff);
        auto const row = static_cast<std::size_t>(detail::max(exponent, firstExponent) - firstExponent);

        // |x| / pi + TQuarterTurns / 2 = n + r. Converted straight from memory, x would wait for the previous result.
        double const size = std::fabs(x);
        double const high = size * tails<TTails>.high[row];
        double const low = size * tails<TTails>.low[row];
        double const shifted = (TQuarterTurns == 0 ? high + low : high + low + 0.5) + rounder;
        double const r = high - (shifted - rounder - 0.5 * TQuarterTurns) + low;
        auto const value
            = static_cast<float>(realOf(bitsOf(polynomial<SineCoefficients::sine>(r * r) * r) ^ bitsOf(shifted) << 63));
        return TQuarterTurns == 0 ? realOf(bitsOf(value) ^ (bitsOf(x) & FormatOf<float>::sign)) : value;
    }
}

ALPAKA_DETAIL_EXACT_END
