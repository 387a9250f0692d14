// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! exp, log, sin and cos in vector registers. Each reduces its argument to a short interval, and sums a Taylor series
//! there. The lanes that this does not suit are marked, for the caller to give to the scalar function. A pack can
//! afford that test, which is cheaper than covering the whole range as Series does.

#include <alpaka/core/Half.hpp>
#include <alpaka/simd/Operations.hpp>
#include <alpaka/simd/Pack.hpp>
#include <alpaka/simd/series/Reduction.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::pack
{
    template<typename T, std::size_t N>
    inline constexpr bool usesSeries = keepsOrderOfSums && lanesPerRegister<T, N> > 1;

    //! pi/2 is given as a sum, whose leading terms are so short that their multiples are exact.
    template<typename T>
    struct Reach;

    template<>
    struct Reach<float>
    {
        static constexpr float halfPiHigh = 0x1.922p+0F;
        static constexpr float halfPiMiddle = -0x1.2aep-18F;
        static constexpr float halfPiLow = -0x1.de973ep-31F;
        static constexpr float largestAngle = 6000;
        static constexpr float leastRemainder = 0x1p-21F; //!< Relative to the angle. Below it, pi needs more digits.
        static constexpr float largestExponent = 87;
        static constexpr int expDegree = 7;
        static constexpr int sinDegree = 9;
    };

    template<>
    struct Reach<double>
    {
        static constexpr double halfPiHigh = 0x1.921fb544p+0;
        static constexpr double halfPiMiddle = 0x1.0b4611a6p-34;
        static constexpr double halfPiLow = 0x1.3198a2e037073p-69;
        static constexpr double largestAngle = 1.5e6;
        static constexpr double leastRemainder = 0x1p-60;
        static constexpr double largestExponent = 708;
        static constexpr int expDegree = 13;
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

    // With these two, Reduction takes packs.
    template<std::floating_point T, std::size_t N>
    ALPAKA_DETAIL_PACK_FN auto bitsOf(Simd<T, N> const& x)
    {
        using Bits = Simd<typename FormatOf<T>::Bits, N>;
        return perRegister<Bits>([](auto lanes) { return bitCast<typename Bits::Register>(lanes); }, x);
    }

    template<std::unsigned_integral TBits, std::size_t N>
    ALPAKA_DETAIL_PACK_FN auto realOf(Simd<TBits, N> const& bits)
    {
        using Pack = Simd<decltype(realOf(TBits{})), N>;
        return perRegister<Pack>([](auto lanes) { return bitCast<typename Pack::Register>(lanes); }, bits);
    }

    template<typename T, std::size_t N>
    struct Elementary
    {
        using Base = Reduction<T, Simd<T, N>>;
        using Pack = Simd<T, N>;
        using Format = FormatOf<T>;
        using Bits = Simd<typename Format::Bits, N>;
        using Numbers = Reach<T>;

        struct Result
        {
            Pack value;
            SimdMask<T, N> isValid;
        };

        ALPAKA_DETAIL_PACK_FN static Result exp(Pack const& x)
        {
            // x = n ln 2 + r
            Pack const shifted = x * Base::log2e + Base::rounder;
            Pack const n = shifted - Base::rounder;
            Pack const r = Base::minusLn2Times(x, n);
            Pack const power = factorialSeries<2, 1, Numbers::expDegree>(r) * (r * r) + r + 1;
            return {
                realOf(bitsOf(power) + (bitsOf(shifted) << Format::fractionBits)),
                magnitude(x) <= Numbers::largestExponent};
        }

        ALPAKA_DETAIL_PACK_FN static Result log(Pack const& x)
        {
            return {
                Base::splitLogarithm(bitsOf(x)).natural(),
                x >= realOf(Format::leadingOne) && x < realOf(Format::infinity)};
        }

        //! `sin(x + quarterTurns * pi / 2)`
        ALPAKA_DETAIL_PACK_FN static Result sin(Pack const& x, unsigned quarterTurns)
        {
            // x = n pi/2 + r
            Pack const shifted = x * 0.6366197723675814 + Base::rounder;
            Pack const n = shifted - Base::rounder;
            Pack const r = x - n * Numbers::halfPiHigh - n * Numbers::halfPiMiddle - n * Numbers::halfPiLow;
            Pack const square = -(r * r);
            Pack const sine = factorialSeries<3, 2, Numbers::sinDegree>(square) * square * r + r;
            Pack const cosine = factorialSeries<2, 2, Numbers::sinDegree + 1>(square) * square + 1;

            Bits const quadrant = bitsOf(shifted) + quarterTurns;
            Bits const value = bitsOf(simd::blend((quadrant & 1) == 0, sine, cosine));
            Pack const size = magnitude(x);
            return {
                simd::blend(size == 0 && quarterTurns == 0, x, realOf(value ^ (quadrant >> 1 << (Format::width - 1)))),
                size <= Numbers::largestAngle && magnitude(r) >= size * Numbers::leastRemainder};
        }

    private:
        ALPAKA_DETAIL_PACK_FN static Pack magnitude(Pack const& x)
        {
            return realOf(bitsOf(x) & (Format::sign - 1));
        }
    };
}
