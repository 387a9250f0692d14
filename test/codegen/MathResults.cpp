// SPDX-License-Identifier: MPL-2.0

//! \file
//! Compares the loops of MathLoops.cpp with <cmath> in `long double`. With the argument `fast-math`, it leaves out
//! what that option gives up: infinities, NaN, subnormal numbers, the sign of zero, and the last digit.

#include "MathLoops.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <random>
#include <string_view>
#include <type_traits>
#include <vector>

namespace exact
{
    using std::cos, std::erf, std::erfc, std::exp, std::exp2, std::expm1, std::log, std::log1p, std::log2, std::sin,
        std::sqrt, std::tanh;

    long double rsqrt(long double x)
    {
        return 1 / sqrt(x);
    }

    long double minWithRoot(long double x)
    {
        return std::fmin(sqrt(x), x);
    }

    long double maxWithRoot(long double x)
    {
        return std::fmax(x, sqrt(x));
    }
}

namespace
{
    template<typename T>
    std::vector<T> makeArguments(int samples)
    {
        using Limits = std::numeric_limits<T>;
        std::vector<T> sizes{0, Limits::infinity(), Limits::quiet_NaN(), Limits::max(), Limits::denorm_min()};

        // Where a result overflows, underflows or changes sign, and the floats nearest to a multiple of pi / 2.
        T const edges[]
            = {Limits::min(),
               1,
               Limits::max_exponent,
               Limits::digits - Limits::min_exponent,
               std::log(Limits::max()),
               -std::log(Limits::min()),
               -std::log(Limits::denorm_min()),
               T(3.141592653589793),
               T(0x1.f37c8ap+95),
               T(0x1.f37c8ap+96)};
        for(T const edge : edges)
            for(int step = -4; step <= 4; ++step)
                sizes.push_back(edge * (1 + static_cast<T>(step) * Limits::epsilon() / 2));

        std::mt19937_64 engine(1);
        using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
        for(int i = 0; i != samples; ++i)
        {
            sizes.push_back(std::bit_cast<T>(static_cast<Bits>(engine())));
            sizes.push_back(std::bit_cast<T>(static_cast<Bits>(engine() % (Bits{1} << Limits::digits))));
            for(T const range : {T{1}, T{6}, T{28}, T{1.2} * Limits::max_exponent})
                sizes.push_back(std::uniform_real_distribution<T>(0, range)(engine));
        }

        std::vector<T> arguments;
        for(T const size : sizes)
            arguments.insert(arguments.end(), {size, -size});
        return arguments;
    }

    //! Infinite for a wrong sign, and for NaN on one side only. An infinity counts as the number after the largest.
    template<typename T>
    long double errorInUlps(T actual, long double expected)
    {
        using Limits = std::numeric_limits<T>;
        if(std::isnan(actual) || std::isnan(expected))
            return std::isnan(actual) && std::isnan(expected) ? 0 : Limits::infinity();
        if(std::signbit(actual) != std::signbit(expected))
            return Limits::infinity();
        if(std::isinf(expected))
            return std::isinf(actual) ? 0 : Limits::infinity();

        static long double const beyond = std::ldexp(1.L, Limits::max_exponent);
        long double const size = std::min(std::abs(expected), beyond);
        int const exponent = std::clamp(std::ilogb(size), Limits::min_exponent - 1, Limits::max_exponent - 1);
        return std::ldexp(
            std::abs(std::min<long double>(std::abs(actual), beyond) - size), Limits::digits - 1 - exponent);
    }

    struct Checker
    {
        bool isFastMath;
        int samples;
        bool hasFailed = false;

        template<typename T>
        void check(char const* name, void (*loop)(std::size_t, T*, T const*), auto function, double bound)
        {
            static std::vector<T> const arguments = makeArguments<T>(samples);
            std::vector<T> results(arguments.size());
            loop(arguments.size(), results.data(), arguments.data());

            long double worst = 0;
            T worstArgument = 0;
            for(std::size_t i = 0; i != arguments.size(); ++i)
            {
                T const x = arguments[i];
                long double const expected = function(x);
                bool const isOrdinary = std::isnormal(x) && std::isnormal(static_cast<T>(expected))
                                     && (x > 0 || !std::string_view{name}.ends_with("WithRoot"));
                if(isFastMath && !isOrdinary)
                    continue;

                // A loop of one takes the scalar code.
                T alone = 0;
                loop(1, &alone, &x);
                if(auto const error = std::max(errorInUlps(results[i], expected), errorInUlps(alone, expected));
                   error > worst)
                {
                    worst = error;
                    worstArgument = x;
                }
            }

            bool const holds = worst <= (isFastMath ? std::max(bound, 4.) : bound);
            hasFailed |= !holds;
            std::printf(
                "%s of %zu bytes: %.3Lf ulp at %a%s\n", name, sizeof(T), worst, worstArgument, holds ? "" : ": FAILED");
        }
    };
}

int main(int argc, char** argv)
{
    std::string_view const mode = argc > 1 ? argv[1] : "";
    Checker checker{mode == "fast-math", mode == "thorough" ? 200'000 : 2000};
#define CHECK(name, inFloat, inDouble) \
    checker.check(#name, name##Float, [](long double x) { return exact::name(x); }, inFloat); \
    checker.check(#name, name##Double, [](long double x) { return exact::name(x); }, inDouble);
    VECTORISED_MATH(CHECK)
    return checker.hasFailed ? 1 : 0;
}
