// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Each operation on packs beside a plain loop. Free of Catch2, so that it runs in kernels and under an emulator.

#include <alpaka/api/kernel/math/PackFunctions.hpp>
#include <alpaka/simd/Memory.hpp>
#include <alpaka/simd/Operations.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

//! Notes the line unless lane `i` of `actual` is `expected`, for each `i`.
#define EXPECT_LANES(actual, expected) \
    do \
    { \
        auto const result = actual; \
        for(std::size_t i = 0; i != n; ++i) \
            expect(isSame(simd::lane(result, i), expected), __LINE__); \
    } while(false)

namespace simdTest
{
    namespace simd = alpaka::simd;
    namespace math = alpaka::math;

    //! Tells the zeros apart, and takes all NaNs for one.
    template<typename T, typename TOther>
    ALPAKA_FN_HOST_ACC bool isSame(T actual, TOther other)
    {
        auto const expected = static_cast<T>(other);
        if constexpr(std::is_integral_v<T>)
            return actual == expected;
        else
        {
            double const a = actual;
            double const b = expected;
            return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
        }
    }

    template<typename TPack, typename TContext>
    class Checks
    {
        using T = simd::Scalar<TPack>;
        using Indices = simd::Rebind<int, TPack>;
        static constexpr std::size_t n = simd::lanes<TPack>;

    public:
        ALPAKA_FN_HOST_ACC Checks(TContext const& context, std::uint32_t seed) : m_context(context), m_state(seed)
        {
            // Small, so that integers do not overflow and sums of quarters are exact.
            for(std::size_t i = 0; i != n; ++i)
            {
                x[i] = static_cast<T>(std::is_integral_v<T> ? T(draw(23) - 11) : T(draw(89) - 44) / 4);
                y[i] = static_cast<T>(draw(7) + 1);
            }
        }

        //! The line of the first failure, or 0.
        [[gnu::noinline]] ALPAKA_FN_HOST_ACC int run()
        {
            arithmetic();
            masks();
            memory();
            indirect();
            conversions();
            reductions();
            if constexpr(std::is_integral_v<T>)
                bits();
            else
                functions();
            return m_line;
        }

    private:
        ALPAKA_FN_HOST_ACC int draw(std::uint32_t limit)
        {
            m_state = m_state * 1'664'525U + 1'013'904'223U;
            return static_cast<int>((m_state >> 16) % limit);
        }

        ALPAKA_FN_HOST_ACC void expect(bool holds, int line)
        {
            m_line = m_line == 0 && !holds ? line : m_line;
        }

        ALPAKA_FN_HOST_ACC void arithmetic()
        {
            auto const a = simd::load<TPack>(x);
            auto const b = simd::load<TPack>(y);
            EXPECT_LANES(TPack{}, 0);
            EXPECT_LANES(simd::iota<TPack>(), i);
            EXPECT_LANES(a * b + 3 - b, x[i] * y[i] + 3 - y[i]);
            EXPECT_LANES(a / b, x[i] / y[i]);
            EXPECT_LANES(-a, -x[i]);
            auto sum = a;
            (sum += b) *= 2;
            EXPECT_LANES(sum, (x[i] + y[i]) * 2);
            EXPECT_LANES(math::abs(m_context, a), x[i] > 0 || std::is_unsigned_v<T> ? x[i] : 0 - x[i]);
            EXPECT_LANES(math::min(m_context, a, b), x[i] < y[i] ? x[i] : y[i]);
            EXPECT_LANES(math::max(m_context, a, T{2}), x[i] > 2 ? x[i] : 2);
        }

        ALPAKA_FN_HOST_ACC void bits()
        {
            auto const a = simd::load<TPack>(x);
            auto const b = simd::load<TPack>(y);
            EXPECT_LANES(a % b, x[i] % y[i]);
            EXPECT_LANES((a & b) | (~a ^ 5), (x[i] & y[i]) | (~x[i] ^ 5));
            EXPECT_LANES(b << 3, y[i] << 3);
            EXPECT_LANES(a >> (b - 1), x[i] >> (y[i] - 1));
        }

        ALPAKA_FN_HOST_ACC void masks()
        {
            auto const a = simd::load<TPack>(x);
            auto const b = simd::load<TPack>(y);
            auto const index = simd::iota<Indices>();
            EXPECT_LANES(a < b || a == 5, x[i] < y[i] || x[i] == 5);
            EXPECT_LANES(a >= b && index != 1, x[i] >= y[i] && i != 1);
            EXPECT_LANES(!(a > b) ^ (b <= 4), !(x[i] > y[i]) ^ (y[i] <= 4));
            EXPECT_LANES(simd::blend(a < b, a, T{9}), x[i] < y[i] ? x[i] : 9);
            EXPECT_LANES(simd::blend(a < b, index, -1), x[i] < y[i] ? int(i) : -1);
            for(int only = -1; only != int{n}; ++only)
            {
                simd::Mask<TPack> const mask = index == only;
                expect(simd::any(mask) == (only >= 0) && simd::none(mask) == (only < 0), __LINE__);
                expect(simd::all(!mask) == (only < 0) && simd::count(mask) == (only >= 0 ? 1 : 0), __LINE__);
            }
        }

        ALPAKA_FN_HOST_ACC void memory()
        {
            auto const a = simd::loadAligned<TPack>(x);
            alignas(TPack) T out[n + 2] = {};
            simd::storeAligned(out, a);
            EXPECT_LANES(a, x[i]);
            EXPECT_LANES(a, out[i]);
            simd::store(out + 1, simd::load<TPack>(y));
            EXPECT_LANES(simd::load<TPack>(out + 1), y[i]);
            expect(out[0] == x[0] && out[n + 1] == 0, __LINE__);

            int const count = draw(n + 3) - 1;
            EXPECT_LANES(simd::loadPartial<TPack>(x, count, 77), int(i) < count ? x[i] : 77);
            simd::storePartial(out + 1, a, count);
            EXPECT_LANES(simd::load<TPack>(out + 1), int(i) < count ? x[i] : y[i]);
            expect(out[n + 1] == 0, __LINE__);
        }

        ALPAKA_FN_HOST_ACC void indirect()
        {
            int at[n];
            T expected[n] = {};
            for(std::size_t i = 0; i != n; ++i)
            {
                at[i] = y[i] > 2 ? draw(n) : 1 << 30;
                if(y[i] > 2)
                    expected[at[i]] = x[i];
            }
            auto const indices = simd::load<Indices>(at);
            auto const wanted = simd::load<TPack>(y) > 2;
            EXPECT_LANES(simd::gather(x, indices, wanted, 77), y[i] > 2 ? x[at[i]] : 77);
            EXPECT_LANES(simd::gather(x, int{n - 1} - simd::iota<Indices>()), x[n - 1 - i]);
            T out[n] = {};
            simd::scatter(out, indices, simd::load<TPack>(x), wanted);
            EXPECT_LANES(simd::load<TPack>(out), expected[i]);
        }

        ALPAKA_FN_HOST_ACC void conversions()
        {
            auto const a = simd::load<TPack>(x);
            EXPECT_LANES(simd::convert<std::int8_t>(a), x[i]);
            EXPECT_LANES(simd::convert<int>(a), x[i]);
            EXPECT_LANES(simd::convert<double>(a), x[i]);
            auto const thirds = simd::convert<float>(a) / 3;
            auto const halves = simd::convert<alpaka::Half>(thirds);
            EXPECT_LANES(halves, float(x[i]) / 3);
            EXPECT_LANES(simd::convert<float>(halves), alpaka::Half(float(x[i]) / 3));
        }

        ALPAKA_FN_HOST_ACC void reductions()
        {
            T sum = 0;
            T least = x[0];
            T most = x[0];
            for(T const value : x)
            {
                sum = static_cast<T>(sum + value);
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
            auto const a = simd::load<TPack>(x);
            expect(simd::reduceAdd(a) == sum && simd::reduceMin(a) == least && simd::reduceMax(a) == most, __LINE__);
        }

        ALPAKA_FN_HOST_ACC void functions()
        {
            auto const& c = m_context;
            auto const a = simd::load<TPack>(x);
            auto const b = simd::load<TPack>(y);
            EXPECT_LANES(math::sqrt(c, a), std::sqrt(x[i]));
            EXPECT_LANES(math::rsqrt(c, b), math::rsqrt(c, y[i]));
            EXPECT_LANES(math::floor(c, a), std::floor(x[i]));
            EXPECT_LANES(math::ceil(c, a), std::ceil(x[i]));
            EXPECT_LANES(math::trunc(c, a), std::trunc(x[i]));
            EXPECT_LANES(math::copysign(c, b, a), std::copysign(y[i], x[i]));
            EXPECT_LANES(math::fma(c, 1 / b, b, T{-1}), std::fma(1 / y[i], y[i], T{-1}));
            EXPECT_LANES(math::fmod(c, a, T{3}), std::fmod(x[i], T{3}));

            EXPECT_LANES(math::abs(c, math::log(c, math::exp(c, a)) - a) < T(1e-5), true);

            auto const odd = math::sqrt(c, a) / (b - 1);
            EXPECT_LANES(math::isnan(c, odd), x[i] < 0 || (x[i] == 0 && y[i] == 1));
            EXPECT_LANES(math::isinf(c, odd), x[i] > 0 && y[i] == 1);
            EXPECT_LANES(math::isfinite(c, odd), x[i] >= 0 && y[i] != 1);
            EXPECT_LANES(math::min(c, odd, b), std::fmin(simd::lane(odd, i), y[i]));
            EXPECT_LANES(math::max(c, b, odd), std::fmax(simd::lane(odd, i), y[i]));
        }

        alignas(TPack) T x[n];
        alignas(TPack) T y[n];
        TContext const& m_context;
        std::uint32_t m_state;
        int m_line = 0;
    };

    //! The line of the first failure plus 1000 times the pack's place in the list, or 0.
    template<typename... TPacks, typename TContext>
    ALPAKA_FN_HOST_ACC int firstFailure(TContext const& context, std::uint32_t seed)
    {
        int const lines[] = {Checks<TPacks, TContext>{context, seed}.run()...};
        for(int pack = 0; pack != int{sizeof...(TPacks)}; ++pack)
            if(lines[pack] != 0)
                return 1000 * pack + lines[pack];
        return 0;
    }
}

#undef EXPECT_LANES
