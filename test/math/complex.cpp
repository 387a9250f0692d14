// SPDX-License-Identifier: MPL-2.0

#include "Evaluate.hpp"

#include <cmath>
#include <complex>
#include <cstring>
#include <limits>
#include <random>
#include <sstream>
#include <type_traits>
#include <vector>

namespace mathTest::complex
{
    namespace math = alpaka::math;
    using alpaka::Complex;
    using Reference = std::complex<long double>;

    //! In epsilons of the result's magnitude. The longest formula, that of tanh, squares a tan and a sinh, which
    //! CUDA gives to 4 and 3 ulp.
    constexpr int tolerance = 32;

    //! The reference is the C library's: in clang's GPU modes, std::complex turns to textbook formulas.
    __extension__ using CComplex = _Complex long double;

    CComplex toC(Reference z)
    {
        CComplex result;
        std::memcpy(&result, &z, sizeof(z));
        return result;
    }

    Reference fromC(CComplex z)
    {
        return {__builtin_creall(z), __builtin_cimagl(z)};
    }

#define IN_C(f) fromC(__builtin_c##f##l(toC(z)))

// CASE(condition, ours, the standard library's), in terms of `z`, `w` and the real number `x`.
#define FUNCTION(CASE, f) CASE(true, math::f(acc, z), IN_C(f))
#define OPERATOR(CASE, condition, expression) CASE(condition, expression, expression)
    // clang-format off
#define COMPLEX_CASES(CASE) \
    FUNCTION(CASE, abs) FUNCTION(CASE, arg) FUNCTION(CASE, sqrt) FUNCTION(CASE, exp) FUNCTION(CASE, log) \
    FUNCTION(CASE, sin) FUNCTION(CASE, cos) FUNCTION(CASE, tan) \
    FUNCTION(CASE, asin) FUNCTION(CASE, acos) FUNCTION(CASE, atan) \
    FUNCTION(CASE, sinh) FUNCTION(CASE, cosh) FUNCTION(CASE, tanh) \
    FUNCTION(CASE, asinh) FUNCTION(CASE, acosh) FUNCTION(CASE, atanh) \
    CASE(true, math::conj(acc, z), std::conj(z)) \
    CASE(true, math::log10(acc, z), IN_C(log) / std::log(10.L)) \
    CASE(moderate, math::exp2(z), std::exp(z * std::log(2.L))) \
    CASE(std::abs(z) > 1e-2F, math::expm1(z), IN_C(exp) - 1.L) \
    CASE(std::abs(z) > 1e-2F, math::log1p(z), fromC(__builtin_clogl(toC(z + 1.L)))) \
    CASE(true, math::log2(acc, z), IN_C(log) / std::log(2.L)) \
    CASE(std::abs(z) > 0, math::rsqrt(acc, z), 1.L / IN_C(sqrt)) \
    CASE(moderate, math::pow(acc, z, w), std::pow(z, w)) \
    CASE(moderate, math::pow(acc, z, x), std::pow(z, x)) \
    CASE(moderate, math::pow(acc, x, z), std::pow(Reference(x), z)) \
    OPERATOR(CASE, std::abs(w) > 0, z / w) OPERATOR(CASE, std::abs(z) > 0, x / z) \
    OPERATOR(CASE, moderate, z / x) \
    OPERATOR(CASE, moderate, z * w) OPERATOR(CASE, true, z * x) OPERATOR(CASE, true, x * z) \
    OPERATOR(CASE, true, z + w) OPERATOR(CASE, true, z + x) OPERATOR(CASE, true, x + z) \
    OPERATOR(CASE, true, z - w) OPERATOR(CASE, true, z - x) OPERATOR(CASE, true, x - z) \
    OPERATOR(CASE, true, -z) OPERATOR(CASE, moderate, norm(z))
    // clang-format on

#define COUNT(...) +1
    constexpr int caseCount = COMPLEX_CASES(COUNT);
#undef COUNT

    template<typename T>
    struct Arguments
    {
        Complex<T> z;
        Complex<T> w;
        bool moderate; //!< Near enough to 1 that products stay finite and powers are well conditioned.
    };

    template<typename T>
    struct Results
    {
        Complex<T> values[caseCount];
    };

    struct AllFunctions
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Arguments<T> const& arguments, Results<T>& results) const
        {
            Complex<T> const z = arguments.z;
            Complex<T> const w = arguments.w;
            T const x = w.real();
            Complex<T>* value = results.values;
#define COMPUTE(condition, ours, theirs) \
    static_assert(std::is_same_v<decltype(ours), Complex<T>> || std::is_same_v<decltype(ours), T>); \
    *value++ = ours;
            COMPLEX_CASES(COMPUTE)
#undef COMPUTE
        }
    };

    //! Both sides of each branch cut, the neighbours of the branch points, and parts whose squares leave the range.
    template<typename T>
    std::vector<Complex<T>> makeAwkwardNumbers()
    {
        using Limits = std::numeric_limits<T>;
        T const epsilon = Limits::epsilon();
        T const justOverflowsExp = std::log(Limits::max()) + T{0.125};
        std::vector<T> parts;
        for(T const size : {T{0}, Limits::min() / 64, epsilon, 1 - epsilon, T{1}, T{2.5}, T{15}, justOverflowsExp})
            parts.insert(parts.end(), {size, -size});
        parts.insert(parts.end(), {3 / epsilon, Limits::max() * T{0.75}, Limits::max() * T{-0.75}});

        std::vector<Complex<T>> numbers;
        for(T const real : parts)
            for(T const imag : parts)
                numbers.emplace_back(real, imag);
        return numbers;
    }

    template<typename T>
    std::vector<Arguments<T>> makeArguments()
    {
        std::mt19937 engine(2);
        std::vector<Arguments<T>> arguments;
        auto const awkward = makeAwkwardNumbers<T>();
        for(auto const z : awkward)
        {
            arguments.push_back({z, awkward[engine() % awkward.size()], false});
            arguments.push_back({z, conj(z), false});
        }

        std::uniform_real_distribution<T> size(T{0.5}, T{1.25});
        std::uniform_real_distribution<T> angle(-3, 3);
        for(int i = 0; i != 200; ++i)
        {
            T const sizeOfZ = size(engine);
            T const sizeOfW = size(engine);
            arguments.push_back({std::polar(sizeOfZ, angle(engine)), std::polar(sizeOfW, angle(engine)), true});
        }
        return arguments;
    }

    template<typename T>
    bool agrees(T part, long double expected, long double allowed)
    {
        T const nearest = static_cast<T>(expected);
        return std::isinf(nearest) ? part == nearest : std::abs(part - expected) <= allowed;
    }

    template<typename T>
    void checkValue(char const* call, Arguments<T> const& arguments, Complex<T> actual, Reference expected)
    {
        using Limits = std::numeric_limits<T>;
        long double const magnitude = std::hypot(expected.real(), expected.imag());
        long double const allowed = tolerance * Limits::epsilon() * std::fmax(magnitude, Limits::min());
        bool const bothAgree
            = agrees(actual.real(), expected.real(), allowed) && agrees(actual.imag(), expected.imag(), allowed);
        if(!bothAgree)
            UNSCOPED_INFO(describe<T>(call, arguments.z, arguments.w, actual, expected));
        CHECK(bothAgree);
    }

    template<typename T>
    void checkResults(Arguments<T> const& arguments, Results<T> const& results)
    {
        Reference const z = std::complex<T>(arguments.z.real(), arguments.z.imag());
        Reference const w = std::complex<T>(arguments.w.real(), arguments.w.imag());
        long double const x = w.real();
        bool const moderate = arguments.moderate;
        Complex<T> const* value = results.values;
#define COMPARE(condition, ours, theirs) \
    if(condition) \
        checkValue(#ours, arguments, *value, theirs); \
    ++value;
        COMPLEX_CASES(COMPARE)
#undef COMPARE
    }

#undef COMPLEX_CASES
#undef OPERATOR
#undef FUNCTION
#undef IN_C

    TEMPLATE_LIST_TEST_CASE("Complex agrees with the standard library over the whole range", "[complex]", test::Accs1D)
    {
        auto const arguments = zip(makeArguments<float>(), makeArguments<double>());
        auto const results = evaluate<TestType, BothPrecisions<Results>>(InBothPrecisions<AllFunctions>{}, arguments);
        for(std::size_t i = 0; i != arguments.size(); ++i)
        {
            checkResults(arguments[i].inFloat, results[i].inFloat);
            checkResults(arguments[i].inDouble, results[i].inDouble);
        }
    }

    using Z = Complex<double>;

    struct SineAndCosine
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Z const& z, alpaka::Vec<alpaka::DimInt<2>, Z>& results) const
        {
            results[0] = z;
            math::sincos(acc, results[0], results[0], results[1]);
        }
    };

    TEMPLATE_LIST_TEST_CASE("sincos takes a Complex, also in place", "[complex]", test::Accs1D)
    {
        std::complex const z{-2.0, 0.75};
        auto const results = evaluate<TestType, alpaka::Vec<alpaka::DimInt<2>, Z>>(SineAndCosine{}, std::vector<Z>{z});
        CHECK(abs(results[0][0] - Z(std::sin(z))) < 1e-14);
        CHECK(abs(results[0][1] - Z(std::cos(z))) < 1e-14);
    }

    TEST_CASE("rsqrt and sincos serve a type that has only sqrt, sin and cos", "[complex]")
    {
        math::MathStdLib const context;
        CHECK(math::rsqrt(context, std::complex(-4.0)) == std::complex(0.0, -0.5));
        std::complex<double> sine;
        std::complex<double> cosine;
        math::sincos(context, std::complex(0.0, 1.0), sine, cosine);
        CHECK(std::abs(sine.imag() - std::sinh(1.0)) + std::abs(cosine.real() - std::cosh(1.0)) < 1e-14);
    }

    TEST_CASE("Complex has the layout of std::complex and converts to and from it", "[complex]")
    {
        STATIC_REQUIRE(std::is_trivially_copyable_v<Z> && std::is_standard_layout_v<Z>);
        STATIC_REQUIRE(sizeof(Complex<float>) == 2 * sizeof(float));
        STATIC_REQUIRE(std::is_same_v<Z::value_type, double>);

        Z const z = std::complex(1.0, 2.0);
        std::complex<double> const converted = z;
        double parts[2];
        std::memcpy(parts, &z, sizeof(z));
        CHECK(converted == std::complex(1.0, 2.0));
        CHECK(std::complex(parts[0], parts[1]) == converted);
        CHECK(Complex<float>(z) == Complex(1.F, 2.F));
    }

    constexpr Z updateInPlace(Z z)
    {
        z.real(3);
        z.imag(1);
        z *= z; // (8, 6)
        z += Complex(1.F, 1.F);
        z -= Z(3, 5); // (6, 2)
        z /= Z(1, 1); // (4, -2)
        z *= 3;
        z += 5;
        z -= 1;
        return z /= 2;
    }

    TEST_CASE("Complex updates in place and compares, at compile time too", "[complex]")
    {
        STATIC_REQUIRE(updateInPlace({}) == Z(8, -3));
        STATIC_REQUIRE(Z{} == 0 && 2 == Z(2) && Z(2, 1) != 2 && Z(2, 1) != Z(1, 1));
        STATIC_REQUIRE(real(+Z(1, 2)) == 1 && imag(2 * Z(1, 2)) == 4);
    }

    TEST_CASE("Complex is written and read like std::complex", "[complex]")
    {
        std::stringstream stream;
        stream << Z(1.5, -2) << " 7 oops";
        CHECK(stream.str() == "(1.5,-2) 7 oops");

        Z first;
        Z second;
        CHECK(stream >> first >> second);
        CHECK(first == Z(1.5, -2));
        CHECK(second == 7);
        CHECK_FALSE(stream >> first);
        CHECK(first == Z(1.5, -2));
    }

    TEST_CASE("Complex gives the conventional results at zero and infinity", "[complex]")
    {
        double const infinity = std::numeric_limits<double>::infinity();
        math::MathStdLib const context;
        CHECK(math::pow(context, Z(0), 0) == 1);
        CHECK(math::pow(context, Z(0), Z(2, 1)) == 0);
        CHECK(math::rsqrt(context, Z(0)) == infinity);
        CHECK(math::sqrt(context, Z(-infinity, 1)) == Z(0, infinity));
        CHECK(math::exp(context, Z(infinity, 0)) == infinity);
        CHECK(Z(1, -1) / Z(0) == Z(infinity, -infinity));
        CHECK(Z(1, 1) / Z(1, infinity) == 0);
        CHECK(proj(Z(1, -infinity)) == infinity);
        CHECK(proj(Z(1, 2)) == Z(1, 2));
        STATIC_REQUIRE(std::is_same_v<decltype(math::pow(context, Complex<float>{}, Z{})), Z>);
    }
}
