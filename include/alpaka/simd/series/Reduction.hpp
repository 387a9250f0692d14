// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The steps that the series for scalars and those for packs have in common.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Half.hpp>
#include <alpaka/simd/series/Scalars.hpp>

ALPAKA_DETAIL_EXACT_BEGIN

namespace alpaka::detail::pack
{
    //! `TReal` is `T` or a pack of it.
    template<typename T, typename TReal>
    struct Reduction
    {
        using Format = FormatOf<T>;
        using Word = typename Format::Bits;

        //! Adding it rounds to an integer, which the lowest bits of the sum then hold.
        static constexpr T rounder = T{1.5} * Format::leadingOne;
        static constexpr T log2e = T(1.4426950408889634);

        //! ln 2 as a sum, whose leading term is so short that its multiples are exact.
        static constexpr T ln2High = T(sizeof(T) == 4 ? 0x1.62e4p-1 : 0x1.62e42fefa4p-1);
        static constexpr T ln2Low = T(sizeof(T) == 4 ? 0x1.7f7d1cp-20 : -0x1.8432a1b0e2634p-43);

        //! The logarithm of 2^n (1 + f), where log(1 + f) = f - tail.
        struct Logarithm
        {
            TReal n;
            TReal f;
            TReal tail;

            [[nodiscard]] ALPAKA_DETAIL_SERIES_FN TReal natural() const
            {
                return n * ln2High + (f - (tail - n * ln2Low));
            }
        };

        //! `bits` are those of a positive normal number, except that the exponent's field may have gone below zero.
        template<typename TBits>
        ALPAKA_DETAIL_SERIES_FN static Logarithm splitLogarithm(TBits const& bits)
        {
            // 1 + f lies between the roots of 1/2 and 2. Then log(1 + f) = 2 atanh(s).
            constexpr int bias = Format::bias + 64;
            constexpr Word offset = Word{bias} << Format::fractionBits;
            TBits const biased = (bits + (offset - bitsOf(T(0.7071067811865476)))) >> Format::fractionBits;
            TReal const n = realOf(biased + bitsOf(rounder)) - (rounder + bias);
            TReal const f = realOf(bits + offset - (biased << Format::fractionBits)) - T{1};
            TReal const s = f / (f + T{2});
            return {n, f, s * (f - s * s * atanhSeries<3>(s * s))};
        }

        //! `x - n * TStep * ln 2`
        template<int TStep = 1>
        ALPAKA_DETAIL_SERIES_FN static TReal minusLn2Times(TReal const& x, TReal const& n)
        {
            return x - n * (TStep * ln2High) - n * (TStep * ln2Low);
        }

    private:
        //! `2 / TDegree + 2 x / (TDegree + 2) + ...`
        template<int TDegree>
        ALPAKA_DETAIL_SERIES_FN static TReal atanhSeries([[maybe_unused]] TReal const& x)
        {
            if constexpr(TDegree == (sizeof(T) == 4 ? 9 : 21))
                return T(2.0 / TDegree);
            else
                return atanhSeries<TDegree + 2>(x) * x + T(2.0 / TDegree);
        }
    };
}

ALPAKA_DETAIL_EXACT_END
