// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The context of the math functions that take no accelerator.

#include <alpaka/api/kernel/math/FloatEqual.hpp>
#include <alpaka/api/kernel/math/GpuMath.hpp>
#include <alpaka/api/kernel/math/Promotion.hpp>
#include <alpaka/core/Choose.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/simd/series/Series.hpp>
#include <alpaka/simd/series/Sine.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>

namespace alpaka::detail
{
#if ALPAKA_DETAIL_DEVICE_PASS
    struct LocalMath : GpuMath
    {
    };
#else
    //! Numbers that compute as `float` or as `double`.
    template<typename... Ts>
    concept SingleOrDouble
        = (Number<Ts> && ...) && sizeof(Promoted<Ts...>) <= sizeof(double) && sizeof(Promoted<Ts...>) >= sizeof(float);

    template<typename T>
    concept TakesSeries = SingleOrDouble<T> && pack::scalarsUseSeries;

    template<typename TPack>
    concept PackTakingSeries = pack::scalarsUseSeries && requires(TPack const& x) {
        typename TPack::Register;
        { x[0] } -> std::floating_point;
    };

    template<typename T>
    concept TakesSine = TakesSeries<T> && std::same_as<Promoted<T>, float>;

#    if BOOST_COMP_GNUC && !BOOST_COMP_CLANG && !BOOST_COMP_NVCC
    // g++ takes the attribute for this one call, which leaves `errno` to the program's own calls.
    // NOLINTBEGIN(modernize-use-using): an alias drops the attribute
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE float rootWithoutErrno(float x)
    {
        typedef float (*Pure)(float) __attribute__((const));
        return reinterpret_cast<Pure>(::sqrtf)(x);
    }

    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE double rootWithoutErrno(double x)
    {
        typedef double (*Pure)(double) __attribute__((const));
        return reinterpret_cast<Pure>(static_cast<double (*)(double)>(::sqrt))(x);
    }

    // NOLINTEND(modernize-use-using)
#    endif

    //! Inline code in place of calls of <cmath>, which a compiler vectorises only under -ffast-math.
    struct LocalMath
    {
#    define ALPAKA_DETAIL_FROM_SERIES(name) \
        template<TakesSeries T> \
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Promoted<T> name(T const& x) \
        { \
            return pack::Series<Promoted<T>>::name(static_cast<Promoted<T>>(+x)); \
        }

// For the functions that packs have no series of their own for. The compiler vectorises the loop.
#    define ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(name) \
        ALPAKA_DETAIL_FROM_SERIES(name) \
        template<PackTakingSeries TPack> \
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static TPack name(TPack const& x) \
        { \
            TPack result; \
            for(std::size_t i = 0; i != sizeof(x) / sizeof(x[0]); ++i) \
                result[i] = name(x[i]); \
            return result; \
        }

        ALPAKA_DETAIL_FROM_SERIES(exp)
        ALPAKA_DETAIL_FROM_SERIES(log)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(erf)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(erfc)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(exp2)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(expm1)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(log1p)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(log2)
        ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO(tanh)
#    undef ALPAKA_DETAIL_FROM_SERIES_FOR_PACKS_TOO
#    undef ALPAKA_DETAIL_FROM_SERIES

        template<TakesSine T>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static float sin(T const& x)
        {
            return pack::sine<0>(Promoted<T>{+x});
        }

        template<TakesSine T>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static float cos(T const& x)
        {
            return pack::sine<1>(Promoted<T>{+x});
        }

        template<std::floating_point T>
        requires TakesSine<T>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static void sincos(T x, T& sine, T& cosine)
        {
            sine = sin(x);
            cosine = cos(x);
        }

        //! The processor's instruction, without the test that would set `errno`.
        template<SingleOrDouble T>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Promoted<T> sqrt(T const& argument)
        {
            auto const x = static_cast<Promoted<T>>(+argument);
#    if __has_builtin(__builtin_elementwise_sqrt) && !BOOST_COMP_NVCC
            return __builtin_elementwise_sqrt(x);
#    elif BOOST_COMP_GNUC && !BOOST_COMP_CLANG && !BOOST_COMP_NVCC
            return rootWithoutErrno(x);
#    else
            return std::sqrt(x);
#    endif
        }

        template<SingleOrDouble T>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Promoted<T> rsqrt(T const& x)
        {
            return 1 / sqrt(x);
        }

        template<typename TA, typename TB>
        requires SingleOrDouble<TA, TB> && (!WholeNumber<TA> || !WholeNumber<TB>)
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Promoted<TA, TB> min(TA const& first, TB const& second)
        {
            auto const a = static_cast<Promoted<TA, TB>>(+first);
            auto const b = static_cast<Promoted<TA, TB>>(+second);
            return choose(math::floatEqualExactNoWarning(a, a), choose(b < a, b, a), b);
        }

        template<typename TA, typename TB>
        requires SingleOrDouble<TA, TB> && (!WholeNumber<TA> || !WholeNumber<TB>)
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Promoted<TA, TB> max(TA const& first, TB const& second)
        {
            auto const a = static_cast<Promoted<TA, TB>>(+first);
            auto const b = static_cast<Promoted<TA, TB>>(+second);
            return choose(math::floatEqualExactNoWarning(a, a), choose(a < b, b, a), b);
        }
    };
#endif
}
