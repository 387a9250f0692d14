// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The intrinsics that name a rounding mode, and those that reinterpret bits.

#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/dialect/Qualifiers.hpp>

#include <cfenv>

namespace alpaka::detail::dialect
{
    //! Keeps the compiler from fusing or moving the operation that gives or takes `value`.
    template<typename T>
    __device__ T opaque(T value)
    {
        T volatile kept = value;
        return kept;
    }

    template<int TMode, typename TOperation, typename... T>
    __device__ auto rounded(TOperation operation, T... operands)
    {
        if constexpr(TMode == FE_TONEAREST)
            return opaque(operation(operands...));
        else
        {
            static_assert(!ALPAKA_DETAIL_DIALECT_ON_GPU || TMode == FE_TONEAREST, "alpaka: needs the vendor's headers");
            std::fesetround(TMode);
            auto const result = opaque(operation(opaque(operands)...));
            std::fesetround(FE_TONEAREST);
            return result;
        }
    }

    //! clang converts an unsigned 64-bit integer by a subtraction, which makes -0.0 of 0 when it rounds down.
    template<typename T, typename TInteger>
    __device__ T converted(TInteger whole)
    {
        return whole == 0 ? T{0} : opaque(static_cast<T>(whole));
    }

    //! Converts as a GPU does: values beyond the range give its ends. A NaN gives 0 when a float becomes a 32-bit
    //! integer, and otherwise the value with only the top bit set.
    template<typename TInteger, typename T>
    __device__ TInteger saturated(T whole)
    {
        if(__builtin_isnan(whole))
            return sizeof(T) + sizeof(TInteger) == 8 ? 0 : static_cast<TInteger>(1ULL << (8 * sizeof(TInteger) - 1));
        if(whole <= static_cast<T>(lowest<TInteger>))
            return lowest<TInteger>;
        return whole >= static_cast<T>(highest<TInteger>) ? highest<TInteger> : static_cast<TInteger>(whole);
    }
}

// They are templates only so that a file which uses none does not compile them.
#define ALPAKA_DETAIL_IN_MODE(mode, Result, name, parameters, operation, ...) \
    template<int TMode = mode> \
    __device__ Result name parameters \
    { \
        return alpaka::detail::dialect::rounded<TMode>([] parameters { return operation; }, __VA_ARGS__); \
    }

#define ALPAKA_DETAIL_ROUNDED(Result, name, ...) \
    ALPAKA_DETAIL_IN_MODE(FE_TONEAREST, Result, name##_rn, __VA_ARGS__) \
    ALPAKA_DETAIL_IN_MODE(FE_TOWARDZERO, Result, name##_rz, __VA_ARGS__) \
    ALPAKA_DETAIL_IN_MODE(FE_UPWARD, Result, name##_ru, __VA_ARGS__) \
    ALPAKA_DETAIL_IN_MODE(FE_DOWNWARD, Result, name##_rd, __VA_ARGS__)

#define ALPAKA_DETAIL_ARITHMETIC(T, prefix, suffix) \
    ALPAKA_DETAIL_ROUNDED(T, prefix##add, (T a, T b), a + b, a, b) \
    ALPAKA_DETAIL_ROUNDED(T, prefix##sub, (T a, T b), a - b, a, b) \
    ALPAKA_DETAIL_ROUNDED(T, prefix##mul, (T a, T b), (a * b), a, b) \
    ALPAKA_DETAIL_ROUNDED(T, prefix##div, (T a, T b), a / b, a, b) \
    ALPAKA_DETAIL_ROUNDED(T, prefix##rcp, (T a), 1 / a, a) \
    ALPAKA_DETAIL_ROUNDED(T, prefix##sqrt, (T a), __builtin_sqrt##suffix(a), a) \
    ALPAKA_DETAIL_ROUNDED(T, __fma##suffix, (T a, T b, T c), __builtin_fma##suffix(a, b, c), a, b, c)

#define ALPAKA_DETAIL_TO_INTEGER(Integer, name, T, toWhole) \
    template<typename TInteger = Integer> \
    __device__ TInteger name(T value) \
    { \
        return alpaka::detail::dialect::saturated<TInteger>(toWhole(value)); \
    }

#define ALPAKA_DETAIL_CONVERSIONS(Integer, stem, T, suffix) \
    ALPAKA_DETAIL_TO_INTEGER(Integer, __##T##2##stem##_rn, T, __builtin_rint##suffix) \
    ALPAKA_DETAIL_TO_INTEGER(Integer, __##T##2##stem##_rz, T, __builtin_trunc##suffix) \
    ALPAKA_DETAIL_TO_INTEGER(Integer, __##T##2##stem##_ru, T, __builtin_ceil##suffix) \
    ALPAKA_DETAIL_TO_INTEGER(Integer, __##T##2##stem##_rd, T, __builtin_floor##suffix) \
    ALPAKA_DETAIL_ROUNDED(T, __##stem##2##T, (Integer a), alpaka::detail::dialect::converted<T>(a), a)

#define ALPAKA_DETAIL_ALL_CONVERSIONS(T, suffix) \
    ALPAKA_DETAIL_CONVERSIONS(int, int, T, suffix) \
    ALPAKA_DETAIL_CONVERSIONS(unsigned, uint, T, suffix) \
    ALPAKA_DETAIL_CONVERSIONS(long long, ll, T, suffix) \
    ALPAKA_DETAIL_CONVERSIONS(unsigned long long, ull, T, suffix)

#define ALPAKA_DETAIL_REINTERPRET(To, name, From) \
    __device__ inline To name(From value) \
    { \
        return alpaka::detail::bitCast<To>(value); \
    }

ALPAKA_DETAIL_ARITHMETIC(float, __f, f)
ALPAKA_DETAIL_ARITHMETIC(double, __d, )
ALPAKA_DETAIL_ALL_CONVERSIONS(float, f)
ALPAKA_DETAIL_ALL_CONVERSIONS(double, )
ALPAKA_DETAIL_ROUNDED(float, __double2float, (double a), static_cast<float>(a), a)

ALPAKA_DETAIL_REINTERPRET(int, __float_as_int, float)
ALPAKA_DETAIL_REINTERPRET(unsigned, __float_as_uint, float)
ALPAKA_DETAIL_REINTERPRET(float, __int_as_float, int)
ALPAKA_DETAIL_REINTERPRET(float, __uint_as_float, unsigned)
ALPAKA_DETAIL_REINTERPRET(long long, __double_as_longlong, double)
ALPAKA_DETAIL_REINTERPRET(double, __longlong_as_double, long long)

#undef ALPAKA_DETAIL_IN_MODE
#undef ALPAKA_DETAIL_ROUNDED
#undef ALPAKA_DETAIL_ARITHMETIC
#undef ALPAKA_DETAIL_TO_INTEGER
#undef ALPAKA_DETAIL_CONVERSIONS
#undef ALPAKA_DETAIL_ALL_CONVERSIONS
#undef ALPAKA_DETAIL_REINTERPRET

__device__ inline int __double2hiint(double value)
{
    return static_cast<int>(__double_as_longlong(value) >> 32);
}

__device__ inline int __double2loint(double value)
{
    return static_cast<int>(__double_as_longlong(value));
}

__device__ inline double __hiloint2double(int high, int low)
{
    return __longlong_as_double(static_cast<long long>(high) << 32 | static_cast<unsigned>(low));
}
