// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The built-in functions that work on each component by itself. To add one, add a row.

#include <string_view>

namespace alpaka::detail::opencl
{
    struct Formula
    {
        enum Domain
        {
            Halves,
            Floats,
            Integers
        };

        std::string_view names;
        Domain domain;

        //! The result, then the parameters. With the type that the call is for as `g`:
        //! `u` unsigned, `w` twice as wide, `i` int, `b` truth, `p` pointer to g, `q` pointer to i.
        std::string_view signature;

        //! As `Helpers::eachLane` takes it. `@` is the function's name, without `native_` or `half_`.
        std::string_view code;
    };

    // clang-format off
    //! The first row that fits is taken.
    inline constexpr Formula formulas[] = {
        {"isnormal", Formula::Halves, "bg", "::fabsf(a) >= 0x1p-14f && ::fabsf(a) <= 65504"},
        {"nextafter", Formula::Halves, "ggg",
         "a != a || b != b ? a + b : a == b ? b : a == 0 ? ::copysignf(0x1p-24f, b)"
         " : fromHalf({u16(toHalf(a).bits + ((a < b) == (a > 0) ? 1 : -1))})"},
        {"fract", Formula::Halves, "ggp",
         "*b = ::floorf(a);"
         " return a != a || a == 0 ? a : a - a != 0 ? ::copysignf(0, a) : ::fminf(a - *b, 0x1.ffcp-1f);"},

        // Mathematics
        {"acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp2 exp10 expm1 fabs floor lgamma "
         "log log2 log10 log1p logb rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc",
         Formula::Floats, "gg", "::@$(a)"},
        {"atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder", Formula::Floats, "ggg", "::@$(a, b)"},
        {"fma", Formula::Floats, "gggg", "::fma$(a, b, c)"},
        {"mad", Formula::Floats, "gggg", "a * b + c"},
        {"acospi", Formula::Floats, "gg", "::acos$(a) / T(3.141592653589793238)"},
        {"asinpi", Formula::Floats, "gg", "::asin$(a) / T(3.141592653589793238)"},
        {"atanpi", Formula::Floats, "gg", "::atan$(a) / T(3.141592653589793238)"},
        {"atan2pi", Formula::Floats, "ggg", "::atan2$(a, b) / T(3.141592653589793238)"},
        {"tanpi", Formula::Floats, "gg", "::sinpi$(a) / ::cospi$(a)"},
        {"maxmag", Formula::Floats, "ggg",
         "::fabs$(a) > ::fabs$(b) ? a : ::fabs$(b) > ::fabs$(a) ? b : ::fmax$(a, b)"},
        {"minmag", Formula::Floats, "ggg",
         "::fabs$(a) < ::fabs$(b) ? a : ::fabs$(b) < ::fabs$(a) ? b : ::fmin$(a, b)"},
        {"ldexp", Formula::Floats, "ggi", "::ldexp$(a, b)"},
        {"ilogb", Formula::Floats, "ig", "a == 0 ? -2147483647 - 1 : a - a != 0 ? 2147483647 : ::ilogb$(a)"},
        {"pown", Formula::Floats, "ggi", "f64(T(b)) == b ? ::pow$(a, T(b)) : T(::pow(f64(a), f64(b)))"},
        {"powr", Formula::Floats, "ggg",
         "a >= 0 && b == b && !(b == 0 && (a == 0 || a - a != 0)) && !(a == 1 && b - b != 0)"
         " ? ::pow$(::fabs$(a), b) : T(notANumber())"},
        {"rootn", Formula::Floats, "ggi",
         "if(b == 0 || (a < 0 && b % 2 == 0)) return notANumber();"
         " f64 const x = ::fabs(f64(a)); f64 root = ::pow(x, 1.0 / b);"
         " if(f64 const error = x / ::pow(root, f64(b)) - 1; ::fabs(error) < 1e-9) root += root * error / b;"
         " return b % 2 == 0 ? T(root) : ::copysign$(T(root), a);"},
        {"sincos", Formula::Floats, "ggp", "T sine; ::sincos$(a, &sine, b); return sine;"},
        {"modf", Formula::Floats, "ggp", "::modf$(a, b)"},
        {"frexp", Formula::Floats, "ggq", "::frexp$(a, b)"},
        {"fract", Formula::Floats, "ggp",
         "*b = ::floor$(a); return a != a || a == 0 ? a : a - a != 0 ? ::copysign$(T(0), a)"
         " : ::fmin$(a - *b, T(sizeof a == 4 ? 0x1.fffffep-1 : 0x1.fffffffffffffp-1));"},
        {"lgamma_r", Formula::Floats, "ggq",
         "*b = a <= 0 && a == ::floor$(a) ? 0 : a < 0 && ::fmod$(::floor$(a), T(2)) != 0 ? -1 : 1; return ::lgamma$(a);"},
        {"remquo", Formula::Floats, "gggq",
         "T const x = ::fabs$(a), y = ::fabs$(b);"
         " T const quotient = ::rint$(::fmod$(x, 128 * y) / y - ::remainder$(x, y) / y);"
         " *c = quotient == quotient ? (i32(quotient) & 127) * ((a < 0) == (b < 0) ? 1 : -1) : 0;"
         " return ::remainder$(a, b);"},

        // The quick forms
        {"native_cos native_sin native_tan native_exp native_exp10 native_log native_log2 native_log10",
         Formula::Floats, "gg", "sizeof a == 4 ? T(::__@f(a)) : ::@$(a)"},
        {"native_exp2 native_sqrt native_rsqrt half_cos half_sin half_tan half_exp half_exp2 half_exp10 half_log "
         "half_log2 half_log10 half_sqrt half_rsqrt", Formula::Floats, "gg", "::@$(a)"},
        {"native_divide half_divide", Formula::Floats, "ggg", "sizeof a == 4 ? T(::__fdividef(a, b)) : a / b"},
        {"native_recip half_recip", Formula::Floats, "gg", "sizeof a == 4 ? T(::__fdividef(1, a)) : 1 / a"},
        {"native_powr", Formula::Floats, "ggg", "sizeof a == 4 ? T(::__powf(a, b)) : ::pow$(a, b)"},
        {"half_powr", Formula::Floats, "ggg", "::pow$(a, b)"},

        // Integers
        {"abs", Formula::Integers, "ug", "a < 0 ? 0U - U(a) : U(a)"},
        {"abs_diff", Formula::Integers, "ugg", "a < b ? U(b) - U(a) : U(a) - U(b)"},
        {"add_sat", Formula::Integers, "ggg",
         "T const sum = T(U(a) + U(b));"
         " return (sum < a) == (b < 0) ? sum : b < 0 ? Range<T>::lowest() : Range<T>::highest();"},
        {"sub_sat", Formula::Integers, "ggg",
         "T const rest = T(U(a) - U(b));"
         " return (rest > a) == (b < 0) ? rest : b < 0 ? Range<T>::highest() : Range<T>::lowest();"},
        {"hadd", Formula::Integers, "ggg", "(a >> 1) + (b >> 1) + (a & b & 1)"},
        {"rhadd", Formula::Integers, "ggg", "(a >> 1) + (b >> 1) + ((a | b) & 1)"},
        {"clz", Formula::Integers, "gg", "sizeof a == 8 ? ::__clzll(a) : ::__clz(U(a)) - (32 - 8 * i32(sizeof a))"},
        {"popcount", Formula::Integers, "gg", "sizeof a == 8 ? ::__popcll(a) : ::__popc(U(a))"},
        {"mul_hi", Formula::Integers, "ggg", "highProduct(a, b)"},
        {"mad_hi", Formula::Integers, "gggg", "U(highProduct(a, b)) + U(c)"},
        {"mad_sat", Formula::Integers, "gggg", "madSaturated(a, b, c)"},
        {"mul24", Formula::Integers, "ggg", "1U * U(a) * U(b)"},
        {"mad24", Formula::Integers, "gggg", "1U * U(a) * U(b) + U(c)"},
        {"rotate", Formula::Integers, "ggg",
         "U(a) << (U(b) & (8 * sizeof a - 1)) | U(a) >> ((0U - U(b)) & (8 * sizeof a - 1))"},
        {"upsample", Formula::Integers, "wgu", "u64(a) << 8 * sizeof a | b"},

        // Common
        {"min max", Formula::Floats, "ggg", "::f@$(a, b)"},
        {"min", Formula::Integers, "ggg", "b < a ? b : a"},
        {"max", Formula::Integers, "ggg", "a < b ? b : a"},
        {"clamp", Formula::Floats, "gggg", "::fmin$(::fmax$(a, b), c)"},
        {"clamp", Formula::Integers, "gggg", "T const raised = a < b ? b : a; return c < raised ? c : raised;"},
        {"degrees", Formula::Floats, "gg", "a * T(57.29577951308232088)"},
        {"radians", Formula::Floats, "gg", "a * T(0.01745329251994329577)"},
        {"mix", Formula::Floats, "gggg", "a + (b - a) * c"},
        {"step", Formula::Floats, "ggg", "b < a ? 0 : 1"},
        {"smoothstep", Formula::Floats, "gggg",
         "T const t = ::fmin$(::fmax$((c - a) / (b - a), T(0)), T(1)); return t * t * (3 - 2 * t);"},
        {"sign", Formula::Floats, "gg", "a > 0 ? 1 : a < 0 ? -1 : a == 0 ? a : 0"},

        // Relations
        {"isequal", Formula::Floats, "bgg", "a == b"},
        {"isnotequal", Formula::Floats, "bgg", "a != b"},
        {"isgreater", Formula::Floats, "bgg", "a > b"},
        {"isgreaterequal", Formula::Floats, "bgg", "a >= b"},
        {"isless", Formula::Floats, "bgg", "a < b"},
        {"islessequal", Formula::Floats, "bgg", "a <= b"},
        {"islessgreater", Formula::Floats, "bgg", "a < b || a > b"},
        {"isordered", Formula::Floats, "bgg", "a == a && b == b"},
        {"isunordered", Formula::Floats, "bgg", "a != a || b != b"},
        {"isnan", Formula::Floats, "bg", "a != a"},
        {"isinf", Formula::Floats, "bg", "::fabs$(a) == infinity()"},
        {"isfinite", Formula::Floats, "bg", "::fabs$(a) < infinity()"},
        {"isnormal", Formula::Floats, "bg",
         "::fabs$(a) < infinity() && ::fabs$(a) >= T(sizeof a == 4 ? 0x1p-126 : 0x1p-1022)"},
        {"signbit", Formula::Floats, "bg", "bitsAs<U>(a) >> (8 * sizeof a - 1) != 0"}};
    // clang-format on
}
