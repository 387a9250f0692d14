// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Exponentials, logarithms and error functions of scalars, over the whole range. They have no call and no branch
//! around floating-point arithmetic, so a compiler can vectorise a loop that uses them. See test/codegen.

#include <alpaka/core/Choose.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/simd/series/Coefficients.hpp>
#include <alpaka/simd/series/Reduction.hpp>
#include <alpaka/simd/series/Scalars.hpp>

#include <cmath>
#include <cstddef>
#include <type_traits>

ALPAKA_DETAIL_EXACT_BEGIN

namespace alpaka::detail::pack
{
    //! `c[TFirst] + c[TFirst + TStep] x + ...`
    template<auto const& c, std::size_t TFirst, std::size_t TStep, typename T>
    ALPAKA_DETAIL_SERIES_FN T horner([[maybe_unused]] T x)
    {
        constexpr T coefficient = c[TFirst];
        if constexpr(TFirst + TStep >= sizeof(c) / sizeof(T))
            return coefficient;
        else
            return horner<c, TFirst + TStep, TStep>(x) * x + coefficient;
    }

    //! A long one is summed as two chains, which overlap in time.
    template<auto const& c, typename T>
    ALPAKA_DETAIL_SERIES_FN T polynomial(T x)
    {
        constexpr T constant = c[0];
        if constexpr(sizeof(c) / sizeof(T) < 8)
            return horner<c, 0, 1>(x);
        else
            return (horner<c, 2, 2>(x * x) * x + horner<c, 1, 2>(x * x)) * x + constant;
    }

    //! An infinity arises only as a final result, since -ffinite-math-only lets a compiler drop the code around one.
    template<typename T>
    class Series : Reduction<T, T>
    {
    public:
        ALPAKA_DETAIL_SERIES_FN static T exp(T argument)
        {
            // x = 2 n ln 2 + r
            T const x = clamp(argument, expEnd);
            T const shifted = x * (log2e / 2) + powerRounder;
            T const r = Base::template minusLn2Times<2>(x, shifted - powerRounder);
            return expNearZero(r) * powerOfTwo(shifted) * powerOfTwo(shifted);
        }

        ALPAKA_DETAIL_SERIES_FN static T exp2(T argument)
        {
            // Unlike `exp`, it reduces by every integer, so that their powers are exact.
            T const x = clamp(argument, expEnd * log2e);
            T const shifted = x + (powerRounder + Format::bias);
            T const r = (x - (shifted - (powerRounder + Format::bias))) * ln2;
            Word const half = bitsOf(shifted) >> 1 << Format::fractionBits;
            return (expm1NearZero(r) + 1) * realOf(half) * realOf((bitsOf(shifted) << Format::fractionBits) - half);
        }

        ALPAKA_DETAIL_SERIES_FN static T expm1(T argument)
        {
            // Halved, because 2^n overflows a little before the result does.
            T const x = atMost(choose(argument < -40, T{-40}, argument), (Format::bias + T{1.25}) * ln2);
            return choose(std::fabs(x) < negligible, x, 2 * expm1Over<1>(x));
        }

        ALPAKA_DETAIL_SERIES_FN static T tanh(T x)
        {
            T const power = expm1Over<0>(2 * atMost(std::fabs(x), 20));
            return std::copysign(power / (power + 2), x);
        }

        ALPAKA_DETAIL_SERIES_FN static T erf(T x)
        {
            T const size = atMost(std::fabs(x), Fits::erfEnd);
            return std::copysign(expm1Over<0>(-(polynomial<Fits::erf>(size) * size + size)), x);
        }

        ALPAKA_DETAIL_SERIES_FN static T erfc(T x)
        {
            T const size = atMost(std::fabs(x), Fits::erfcEnd);
            T const t = (size - Fits::erfcCentre) / (size + Fits::erfcCentre);
            T const factor = (polynomial<Fits::erfc>(t) + 1) / (2 * size + 1);

            // The exponential would magnify the rounding of x^2. The square of the upper half of x is exact.
            T const high = realOf(bitsOf(size) & (~Word{0} << (Format::fractionBits / 2 + 1)));
            T const shifted = powerRounder - size * size * (log2e / 2);
            T const r
                = Base::template minusLn2Times<2>(-high * high, shifted - powerRounder) - (size - high) * (size + high);
            T const tail = expNearZero(r) * factor * powerOfTwo(shifted) * powerOfTwo(shifted);
            return choose(x < 0, 2 - tail, tail);
        }

        ALPAKA_DETAIL_SERIES_FN static T log(T x)
        {
            return Base::splitLogarithm(normalisedBits(x)).natural() + realOf(isInRange(x) ? 0 : logOfSpecial(x));
        }

        ALPAKA_DETAIL_SERIES_FN static T log2(T x)
        {
            auto const parts = Base::splitLogarithm(normalisedBits(x));
            return (parts.f - parts.tail) * log2e + parts.n + realOf(isInRange(x) ? 0 : logOfSpecial(x));
        }

        ALPAKA_DETAIL_SERIES_FN static T log1p(T x)
        {
            T const sum = x + 1;
            auto parts = Base::splitLogarithm(bitsOf(sum));
            parts.tail -= (x - (sum - 1)) / sum; // what the sum has lost, times the slope
            T const value = choose(std::fabs(x) < negligible, x, parts.natural());
            return realOf(choose(isInRange(sum), bitsOf(value), logOfSpecial(sum)));
        }

    private:
        using Base = Reduction<T, T>;
        using Format = typename Base::Format;
        using Word = typename Base::Word;
        using Fits = Coefficients<T>;

        static constexpr T log2e = Base::log2e;
        static constexpr T ln2 = T(0.6931471805599453);
        static constexpr T negligible = T{0.25} / Format::leadingOne; //!< Beside 1.
        static constexpr T expEnd = sizeof(T) == 4 ? 110 : 760; //!< Beyond it, exp is zero or infinite.
        static constexpr T powerRounder = Base::rounder + Format::bias;

        //! 2^n, given `n + powerRounder`. Used twice, it reaches the subnormal numbers and infinity.
        ALPAKA_DETAIL_SERIES_FN static T powerOfTwo(T shifted)
        {
            return realOf(bitsOf(shifted) << Format::fractionBits);
        }

        //! Keeps a NaN.
        ALPAKA_DETAIL_SERIES_FN static T atMost(T x, T limit)
        {
            return choose(x > limit, limit, x);
        }

        //! To [-limit, limit], by the processor's minimum and maximum. Keeps a NaN.
        ALPAKA_DETAIL_SERIES_FN static T clamp(T x, T limit)
        {
#if BOOST_COMP_CLANG
            return atMost(x < -limit ? -limit : x, limit);
#else
            // The sign hides from g++ that one side of the branch has a constant result.
            T const size = std::fabs(x);
            return std::copysign(limit < size ? limit : size, x);
#endif
        }

        ALPAKA_DETAIL_SERIES_FN static T expNearZero(T r)
        {
            return (polynomial<Fits::exp>(r) * r + 1) * r + 1;
        }

        ALPAKA_DETAIL_SERIES_FN static T expm1NearZero(T r)
        {
            return polynomial<Fits::expm1>(r) * (r * r) + r;
        }

        //! `expm1(x) / 2^TShift`, where `exp(x) / 2^TShift` is well within the normal numbers.
        template<int TShift>
        ALPAKA_DETAIL_SERIES_FN static T expm1Over(T x)
        {
            T const shifted = x * log2e + (powerRounder - TShift);
            T const r = Base::minusLn2Times(x, shifted - (powerRounder - TShift));
            T const power = powerOfTwo(shifted);
            return expm1NearZero(r) * power + (power - T{1} / (1 << TShift));
        }

        //! Gives a subnormal number a leading one, and an exponent to match.
        ALPAKA_DETAIL_SERIES_FN static Word normalisedBits(T x)
        {
            using Signed = std::make_signed_t<Word>;
            T const fraction = realOf((bitsOf(x) & (Format::leadingOne - 1)) | bitsOf(T{1})) - 1;
            Word const normalised = bitsOf(fraction) - (bitsOf(T{1}) - Format::leadingOne);
            return choose(static_cast<Signed>(bitsOf(x)) < Signed{Format::leadingOne}, normalised, bitsOf(x));
        }

        //! Whether `x` is positive and finite.
        ALPAKA_DETAIL_SERIES_FN static bool isInRange(T x)
        {
            return bitsOf(x) - 1 < Format::infinity - 1;
        }

        //! The bits of the logarithm of any other number.
        ALPAKA_DETAIL_SERIES_FN static Word logOfSpecial(T x)
        {
            Word const bits = bitsOf(x);
            Word const unlessZero = choose(bits == Format::infinity, bits, ~Word{0});
            return choose(bits << 1 == 0, Format::sign | Format::infinity, unlessZero);
        }
    };
}

ALPAKA_DETAIL_EXACT_END
