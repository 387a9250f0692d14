// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! exp, log, sin and cos in vector registers. Each reduces its argument to a short interval, and sums a Taylor series
//! there. The lanes that this does not suit are marked, for the caller to give to the scalar function.

#include <alpaka/core/Half.hpp>
#include <alpaka/simd/Operations.hpp>
#include <alpaka/simd/Pack.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::pack
{
    //! The argument reductions below are exact only if the compiler does not regroup sums.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
    inline constexpr bool keepsOrderOfSums = false;
#else
    inline constexpr bool keepsOrderOfSums = true;
#endif

    template<typename T, std::size_t N>
    inline constexpr bool usesSeries = keepsOrderOfSums && lanesPerRegister<T, N> > 1;

    //! ln 2 and pi/2 are given as sums, whose leading terms are so short that their multiples are exact.
    template<typename T>
    struct Series;

    template<>
    struct Series<float>
    {
        static constexpr float ln2High = 0x1.62e4p-1F;
        static constexpr float ln2Low = 0x1.7f7d1cp-20F;
        static constexpr float halfPiHigh = 0x1.922p+0F;
        static constexpr float halfPiMiddle = -0x1.2aep-18F;
        static constexpr float halfPiLow = -0x1.de973ep-31F;
        static constexpr float largestAngle = 6000;
        static constexpr float leastRemainder = 0x1p-21F; //!< Relative to the angle. Below it, pi needs more digits.
        static constexpr float largestExponent = 87;
        static constexpr int expDegree = 7;
        static constexpr int logDegree = 9;
        static constexpr int sinDegree = 9;
    };

    template<>
    struct Series<double>
    {
        static constexpr double ln2High = 0x1.62e42fefa4p-1;
        static constexpr double ln2Low = -0x1.8432a1b0e2634p-43;
        static constexpr double halfPiHigh = 0x1.921fb544p+0;
        static constexpr double halfPiMiddle = 0x1.0b4611a6p-34;
        static constexpr double halfPiLow = 0x1.3198a2e037073p-69;
        static constexpr double largestAngle = 1.5e6;
        static constexpr double leastRemainder = 0x1p-60;
        static constexpr double largestExponent = 708;
        static constexpr int expDegree = 13;
        static constexpr int logDegree = 21;
        static constexpr int sinDegree = 17;
    };

    template<int TDegree>
    inline constexpr double inverseFactorial = inverseFactorial<TDegree - 1> / TDegree;

    template<>
    inline constexpr double inverseFactorial<0> = 1;

    //! `1 / TDegree! + x / (TDegree + TStep)! + ...`, up to `TLast`.
    template<int TDegree, int TStep, int TLast, typename TPack>
    ALPAKA_DETAIL_PACK_FN TPack factorialSeries([[maybe_unused]] TPack const& x)
    {
        if constexpr(TDegree + TStep > TLast)
            return inverseFactorial<TDegree>;
        else
            return factorialSeries<TDegree + TStep, TStep, TLast>(x) * x + inverseFactorial<TDegree>;
    }

    //! `2 / TDegree + 2 x / (TDegree + 2) + ...`, up to `TLast`.
    template<int TDegree, int TLast, typename TPack>
    ALPAKA_DETAIL_PACK_FN TPack atanhSeries([[maybe_unused]] TPack const& x)
    {
        if constexpr(TDegree == TLast)
            return 2.0 / TDegree;
        else
            return atanhSeries<TDegree + 2, TLast>(x) * x + 2.0 / TDegree;
    }

    template<typename T, std::size_t N>
    struct Elementary
    {
        using Pack = Simd<T, N>;
        using Format = FormatOf<T>;
        using Bits = Simd<typename Format::Bits, N>;
        using Numbers = Series<T>;

        struct Result
        {
            Pack value;
            SimdMask<T, N> isValid;
        };

        ALPAKA_DETAIL_PACK_FN static Result exp(Pack const& x)
        {
            // x = n ln 2 + r
            Pack const shifted = x * 1.4426950408889634 + rounder();
            Pack const n = shifted - rounder();
            Pack const r = x - n * Numbers::ln2High - n * Numbers::ln2Low;
            Pack const power = factorialSeries<2, 1, Numbers::expDegree>(r) * (r * r) + r + 1;
            return {
                fromBits(bitsOf(power) + (bitsOf(shifted) << Format::fractionBits)),
                magnitude(x) <= Numbers::largestExponent};
        }

        ALPAKA_DETAIL_PACK_FN static Result log(Pack const& x)
        {
            // x = 2^n (1 + f), with 1 + f between the roots of 1/2 and 2. Then log(1 + f) = 2 atanh(s).
            Bits const one = bitsOf(1);
            Bits const biased = (bitsOf(x) + (one - bitsOf(0.7071067811865476))) >> Format::fractionBits;
            Pack const n = fromBits(biased + bitsOf(rounder())) - (rounder() + Format::bias);
            Pack const f = fromBits(bitsOf(x) + one - (biased << Format::fractionBits)) - 1;
            Pack const s = f / (f + 2);
            Pack const tail = s * (f - s * s * atanhSeries<3, Numbers::logDegree>(s * s));
            return {
                n * Numbers::ln2High + (f - (tail - n * Numbers::ln2Low)),
                x >= fromBits(Format::leadingOne) && x < fromBits(Format::infinity)};
        }

        //! `sin(x + quarterTurns * pi / 2)`
        ALPAKA_DETAIL_PACK_FN static Result sin(Pack const& x, unsigned quarterTurns)
        {
            // x = n pi/2 + r
            Pack const shifted = x * 0.6366197723675814 + rounder();
            Pack const n = shifted - rounder();
            Pack const r = x - n * Numbers::halfPiHigh - n * Numbers::halfPiMiddle - n * Numbers::halfPiLow;
            Pack const square = -(r * r);
            Pack const sine = factorialSeries<3, 2, Numbers::sinDegree>(square) * square * r + r;
            Pack const cosine = factorialSeries<2, 2, Numbers::sinDegree + 1>(square) * square + 1;

            Bits const quadrant = bitsOf(shifted) + quarterTurns;
            Bits const value = bitsOf(simd::blend((quadrant & 1) == 0, sine, cosine));
            Pack const size = magnitude(x);
            return {
                simd::blend(
                    size == 0 && quarterTurns == 0, x, fromBits(value ^ (quadrant >> 1 << (Format::width - 1)))),
                size <= Numbers::largestAngle && magnitude(r) >= size * Numbers::leastRemainder};
        }

    private:
        //! Adding it rounds to an integer, which the lowest bits of the sum then hold.
        ALPAKA_DETAIL_PACK_FN static Pack rounder()
        {
            return 1.5 * Format::leadingOne;
        }

        ALPAKA_DETAIL_PACK_FN static Bits bitsOf(Pack const& x)
        {
            return perRegister<Bits>([](auto lanes) { return bitCast<typename Bits::Register>(lanes); }, x);
        }

        ALPAKA_DETAIL_PACK_FN static Pack fromBits(Bits const& x)
        {
            return perRegister<Pack>([](auto lanes) { return bitCast<typename Pack::Register>(lanes); }, x);
        }

        ALPAKA_DETAIL_PACK_FN static Pack magnitude(Pack const& x)
        {
            return fromBits(bitsOf(x) & (Format::sign - 1));
        }
    };
}
