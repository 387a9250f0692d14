// SPDX-License-Identifier: MPL-2.0

//! \file
//! Math, random numbers and 16-bit floats in a function of forEach. test/codegen checks the accuracy on a CPU.

#include "support/Catch.hpp"

#include <alpaka/parallel.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace mathTest::withoutAccelerator
{
    namespace math = alpaka::math;
    namespace rand = alpaka::rand;
    using alpaka::BFloat16;
    using alpaka::Half;

    static_assert(std::is_same_v<decltype(math::exp(Half{})), float> && std::is_same_v<decltype(math::exp(1)), double>);
    static_assert(
        std::is_same_v<decltype(math::max(1, 2)), int> && std::is_same_v<decltype(math::max(1, 2.F)), double>);

    struct Record
    {
        float x;
        float ofHalf, ofPack, sine, cosine, powerOfTwo;
        alpaka::Complex<float> nearZero[2];
        Half half;
        BFloat16 bfloat;
        std::uint32_t bits;
        float uniform;
        double normal;
    };

    struct Fill
    {
        ALPAKA_FN_ACC void operator()(int i, alpaka::Span<Record> records) const
        {
            Record& record = records[i];
            float const x = record.x = static_cast<float>(i % 64) / 8 - 4;
            record.ofHalf = math::exp(Half{x});
            record.ofPack = math::tanh(math::exp(alpaka::Simd<float, 4>{0, 0, 0, x}))[3];
            math::sincos(x, record.sine, record.cosine);
            record.powerOfTwo = math::exp2(static_cast<float>(i % 250 - 125));
            record.nearZero[0] = math::expm1(alpaka::Complex(1e-10F, 2e-10F));
            record.nearZero[1] = math::log1p(alpaka::Complex(1e-10F, 2e-10F));

            record.half = x;
            record.half *= Half{4};
            record.half -= 1;
            ++record.half;
            record.bfloat = x;
            record.bfloat /= 0.5;
            record.bfloat += record.bfloat--;

            auto engine = rand::engine::createDefault(7, i);
            record.bits = rand::UniformUint<std::uint32_t>{}(engine);
            record.uniform = rand::distribution::createUniformReal<float>()(engine);
            record.normal = rand::NormalReal<double>{10, 3}(engine);
        }
    };

    TEST_CASE("a function of forEach computes and draws numbers without an accelerator", "[math]")
    {
        int const count = 4000;
        alpaka::Executor const ex;
        auto buffer = alpaka::alloc<Record>(ex, count);
        alpaka::forEach(ex, count, Fill{}, buffer);
        auto const records = alpaka::download(ex, buffer);

        for(int i = 0; i != 250; ++i)
        {
            Record const& record = records[i];
            float const x = record.x;
            CHECK_THAT(record.ofHalf, WithinRel(std::exp(x), 1e-6F));
            CHECK_THAT(record.ofPack, WithinRel(std::tanh(std::exp(x)), 1e-6F));
            CHECK_THAT(record.sine, WithinRel(std::sin(x), 1e-6F));
            CHECK_THAT(record.cosine, WithinRel(std::cos(x), 1e-6F));
            CHECK(record.powerOfTwo == std::ldexp(1.F, i - 125));
            CHECK(record.half == 4 * x);
            CHECK(record.bfloat == 4 * x - 1);

            rand::Philox4x32x10 engine(7, i);
            CHECK(record.bits == engine());
            CHECK(record.uniform == std::ldexp(static_cast<float>(engine() >> 8), -24));
        }
        for(auto const z : records[0].nearZero)
            CHECK(abs(z - alpaka::Complex(1e-10F, 2e-10F)) < 1e-16F);

        double sum = 0;
        double squares = 0;
        for(Record const& record : records)
        {
            sum += record.normal;
            squares += (record.normal - 10) * (record.normal - 10);
        }
        CHECK_THAT(sum / count, WithinAbs(10, 0.2));
        CHECK_THAT(std::sqrt(squares / count), WithinAbs(3, 0.15));
    }

    TEST_CASE("a compound operator rounds its result to 16 bits", "[math]")
    {
        Half x = 2048;
        CHECK(x++ == 2048);
        CHECK(x == 2048);
        CHECK((x += 1.0000001) == 2050); // through a float, this would be a tie
        CHECK(--x == 2048);
        CHECK((x *= 32) == std::numeric_limits<float>::infinity());
    }

    TEST_CASE("NormalReal refuses a negative or infinite parameter", "[math]")
    {
        auto const refusal = ContainsSubstring("NormalReal: the parameters must be finite");
        CHECK_THROWS_WITH(rand::NormalReal<float>(0, -1), refusal);
        CHECK_THROWS_WITH(rand::NormalReal<float>(std::numeric_limits<float>::infinity(), 1), refusal);
    }
}
