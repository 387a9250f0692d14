// SPDX-License-Identifier: MPL-2.0

#include "Evaluate.hpp"

#include <alpaka/rand/RandPhiloxStateless.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <type_traits>
#include <vector>

namespace mathTest::random
{
    namespace rand = alpaka::rand;
    using Stateless = rand::PhiloxStateless4x32x10Vector;
    using Counter = Stateless::Counter;
    using Key = Stateless::Key;
    using Vector = rand::Philox4x32x10Vector;

    static_assert(std::uniform_random_bit_generator<rand::Philox4x32x10>);
    static_assert(std::is_trivially_copyable_v<rand::Philox4x32x10> && std::is_trivially_copyable_v<Vector>);
    static_assert(std::is_same_v<Vector::ResultVec, Vector::ResultContainer<Vector::ResultInt>>);

    struct Start
    {
        Counter counter;
        Key key;
        std::uint64_t seed, subsequence, offset;
        rand::Philox4x32x10 stored;
    };

    struct Draws
    {
        Counter stateless;
        Counter vectors[2];
        std::uint32_t numbers[6];
        std::uint32_t fromStored;
        rand::Philox4x32x10 stored;
    };

    struct DrawFromEngines
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Start const& start, Draws& draws) const
        {
            draws.stateless = Stateless::generate(start.counter, start.key);
            Vector vectorEngine(start.seed, start.subsequence, start.offset);
            for(auto& vector : draws.vectors)
                vector = vectorEngine();
            auto engine = rand::engine::createDefault(acc, start.seed, start.subsequence, start.offset);
            for(auto& number : draws.numbers)
                number = engine();
            draws.stored = start.stored;
            draws.fromStored = draws.stored();
        }
    };

    //! The known answers that Random123 publishes for Philox4x32-10: counter, key, result.
    constexpr std::uint32_t knownAnswers[3][10]
        = {{0, 0, 0, 0, 0, 0, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
           {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
           {0x243f6a88,
            0x85a308d3,
            0x13198a2e,
            0x03707344,
            0xa4093822,
            0x299f31d0,
            0xd16cfe09,
            0x94fdcceb,
            0x5001e420,
            0x24126ea1}};

    constexpr std::uint64_t seed = 0x0000'0002'0000'0001;
    constexpr std::uint64_t subsequence = 0x0000'0004'0000'0003;

    Counter blockAt(std::uint64_t position)
    {
        return Stateless::generate({position % (1ULL << 32), position >> 32, 3, 4}, {1, 2});
    }

    std::uint32_t numberAt(std::uint64_t position)
    {
        return blockAt(position / 4)[position % 4];
    }

    //! Offsets within a block, and where the counter's low word carries in either engine.
    std::vector<Start> makeStarts()
    {
        std::vector<Start> starts;
        for(std::uint64_t const offset : {0ULL, 1ULL, 2ULL, 3ULL, 4ULL, (1ULL << 32) - 1, (1ULL << 34) - 3})
        {
            auto const& known = knownAnswers[starts.size() % 3];
            starts.push_back(
                {{known[0], known[1], known[2], known[3]},
                 {known[4], known[5]},
                 seed,
                 subsequence,
                 offset,
                 {seed, subsequence, offset}});
        }
        return starts;
    }

    void checkDraws(std::vector<Start> const& starts, std::vector<Draws> draws)
    {
        for(std::size_t i = 0; i != starts.size(); ++i)
        {
            auto const offset = starts[i].offset;
            auto const& known = knownAnswers[i % 3];
            CAPTURE(offset);
            CHECK(draws[i].stateless == Counter(known[6], known[7], known[8], known[9]));
            for(unsigned call = 0; call != 2; ++call)
                CHECK(draws[i].vectors[call] == blockAt(offset + call));
            for(unsigned call = 0; call != 6; ++call)
                CHECK(draws[i].numbers[call] == numberAt(offset + call));
            CHECK(draws[i].fromStored == numberAt(offset));
            CHECK(draws[i].stored() == numberAt(offset + 1));
        }
    }

    TEMPLATE_LIST_TEST_CASE("Philox is the published Philox4x32-10, and its engines count up", "[rand]", test::Accs1D)
    {
        auto const starts = makeStarts();
        checkDraws(starts, evaluate<TestType, Draws>(DrawFromEngines{}, starts));
    }

    template<typename T>
    using Subsequence = std::uint32_t;

    template<typename T>
    struct Samples
    {
        using Unsigned = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

        T uniform, normal, bounded[4];
        Vector::ResultContainer<T> boundedAtOnce;
        Unsigned integer;
    };

    struct DrawSamples
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, std::uint32_t stream, Samples<T>& samples) const
        {
            auto engine = rand::engine::createDefault(acc, 7, stream);
            rand::UniformReal<T> const bounded(-3, 5);
            for(T& sample : samples.bounded)
                sample = bounded(engine);
            samples.uniform = rand::distribution::createUniformReal<T>(acc)(engine);
            samples.normal = rand::distribution::createNormalReal<T>(acc)(engine);
            samples.integer = rand::distribution::createUniformUint<typename Samples<T>::Unsigned>(acc)(engine);

            Vector vectorEngine(7, stream);
            samples.boundedAtOnce = rand::UniformReal<Vector::ResultContainer<T>>(-3, 5)(vectorEngine);
        }
    };

    //! The Kolmogorov-Smirnov test of uniformity on [0, 1), at a level that a true sample fails once in 10,000 times.
    void checkUniform(char const* name, std::vector<double> values)
    {
        std::sort(values.begin(), values.end());
        auto const count = static_cast<double>(values.size());
        double distance = 0;
        for(std::size_t i = 0; i != values.size(); ++i)
            distance = std::max(distance, std::abs(values[i] - (static_cast<double>(i) + 0.5) / count) + 0.5 / count);
        CAPTURE(name);
        CHECK(values.front() >= 0);
        CHECK(values.back() < 1);
        CHECK(distance * std::sqrt(count) < 2.23);
    }

    template<typename T>
    void checkSamples(std::vector<BothPrecisions<Samples>> const& all, Samples<T> BothPrecisions<Samples>::* precision)
    {
        std::vector<double> uniform;
        std::vector<double> bounded;
        std::vector<double> normalQuantiles;
        std::vector<double> integers;
        std::vector<double> neighbourDistances; // Uniform modulo 1 unless neighbouring streams are related.
        int vectorMismatches = 0;
        for(auto const& both : all)
        {
            auto const& samples = both.*precision;
            if(!uniform.empty())
                neighbourDistances.push_back(std::fmod(1 + samples.uniform - uniform.back(), 1));
            uniform.push_back(samples.uniform);
            normalQuantiles.push_back(std::erfc(-samples.normal / std::sqrt(2.0)) / 2);
            integers.push_back(std::ldexp(static_cast<double>(samples.integer), -8 * int{sizeof(T)}));
            for(int i = 0; i != 4; ++i)
            {
                bounded.push_back((samples.bounded[i] + 3.0) / 8);
                vectorMismatches += samples.boundedAtOnce[i] != samples.bounded[i];
            }
        }
        CAPTURE(sizeof(T));
        checkUniform("uniform", uniform);
        checkUniform("bounded", bounded);
        checkUniform("normal", normalQuantiles);
        checkUniform("integer", integers);
        checkUniform("neighbours", neighbourDistances);
        CHECK(vectorMismatches == 0);
    }

    TEMPLATE_LIST_TEST_CASE("samples across subsequences follow their distributions", "[rand]", test::Accs1D)
    {
        std::vector<BothPrecisions<Subsequence>> streams;
        for(std::uint32_t stream = 0; stream != 20'000; ++stream)
            streams.push_back({stream, stream + 20'000});
        auto const samples = evaluate<TestType, BothPrecisions<Samples>>(InBothPrecisions<DrawSamples>{}, streams);
        checkSamples(samples, &BothPrecisions<Samples>::inFloat);
        checkSamples(samples, &BothPrecisions<Samples>::inDouble);
    }

    //! Gives two numbers in turn, each with the same 32 bits in both halves.
    struct Scripted : std::mt19937_64
    {
        Scripted(std::uint32_t first, std::uint32_t second) : numbers{first, second}
        {
        }

        result_type operator()()
        {
            return numbers[calls++ % 2] * 0x1'0000'0001;
        }

        std::array<result_type, 2> numbers;
        unsigned calls = 0;
    };

    TEMPLATE_TEST_CASE("UniformReal returns its lower bound but never its upper one", "[rand]", float, double)
    {
        using Limits = std::numeric_limits<TestType>;
        using Bounds = std::array<TestType, 2>;
        for(auto const [min, max] :
            {Bounds{0, 1},
             Bounds{1, 2},
             Bounds{-1001, -1000},
             Bounds{1, 1 + Limits::epsilon()},
             Bounds{0, Limits::denorm_min()},
             Bounds{Limits::lowest(), Limits::max()}})
        {
            CAPTURE(min, max);
            rand::UniformReal<TestType> const draw(min, max);
            Scripted extremes(0, ~0U);
            CHECK(draw(extremes) == min);
            auto const highest = draw(extremes);
            CHECK(highest >= min);
            CHECK(highest < max);
        }

        Scripted top(~0U, 0xC000'0000);
        CHECK(rand::UniformReal<TestType>{}(top) == std::nextafter(TestType{1}, TestType{0}));
        CHECK_THAT(
            rand::UniformReal<TestType>(Limits::lowest(), Limits::max())(top) / Limits::max(), WithinAbs(0.5, 1e-6));
    }

    TEST_CASE("UniformReal refuses reversed and infinite bounds", "[rand]")
    {
        using Uniform = rand::UniformReal<float>;
        auto const complaint = ContainsSubstring("the bounds must be finite, the lower one first");
        CHECK_THROWS_WITH(Uniform(2, 1), complaint);
        CHECK_THROWS_WITH(Uniform(0, std::numeric_limits<float>::infinity()), complaint);
        CHECK_THROWS_WITH(Uniform(std::nanf(""), 1), complaint);
    }

    //! The middle of the part of (0, 1) that `Scripted` picks with these bits.
    template<typename T>
    long double fractionOf(std::uint32_t bits)
    {
        return sizeof(T) == 4 ? (bits + 0.5L) * 0x1p-32L : (bits * 0x1'0000'0001p0L + 0.5L) * 0x1p-64L;
    }

    TEMPLATE_TEST_CASE("normal numbers are the Box-Muller transform, out to the tails", "[rand]", float, double)
    {
        auto const normal = rand::distribution::createNormalReal<TestType>(rand::MersenneTwister{});
        for(std::uint32_t const radiusBits : {0U, 1U, 0x1234'5678U, 0x8000'0000U})
            for(std::uint32_t const angleBits : {0U, 0x2000'0000U, 0x8765'4321U, ~0U})
            {
                long double const radius = std::sqrt(-2 * std::log(fractionOf<TestType>(radiusBits)));
                long double const expected = -radius * std::cos(fractionOf<TestType>(angleBits) * std::acos(-1.L));
                Scripted engine(radiusBits, angleBits);
                CAPTURE(radiusBits, angleBits);
                CHECK(std::abs(normal(engine) - expected) <= 4 * radius * std::numeric_limits<TestType>::epsilon());
            }

        Scripted largest(~0U, 0);
        CHECK(std::abs(normal(largest)) < 1e-4);
    }

    template<typename TEngine>
    std::vector<double> drawUniform(TEngine engine, std::size_t count)
    {
        std::vector<double> values(count);
        for(double& value : values)
            value = rand::UniformReal<double>{}(engine);
        return values;
    }

    TEMPLATE_TEST_CASE(
        "the twisters are reproducible, and heed seed, subsequence and offset",
        "[rand]",
        rand::MersenneTwister,
        rand::TinyMersenneTwister)
    {
        auto const draw = [](std::size_t count, auto... arguments)
        { return drawUniform(rand::engine::createDefault(TestType{}, arguments...), count); };
        checkUniform("twister", draw(5000));
        CHECK(draw(2, 1U, 2U) == draw(2, 1U, 2U));
        CHECK(draw(2, 1U, 2U)[1] == draw(1, 1U, 2U, 2U)[0]);
        CHECK(std::set{draw(1, 0U, 0U), draw(1, 1U, 0U), draw(1, 0U, 1U), draw(1, 1U, 1U)}.size() == 4);
    }

    TEST_CASE("the tiny twister gives the numbers of RFC 8682 for seed 1", "[rand]")
    {
        std::uint32_t state[4] = {1, 0x8f7011ee, 0xfc78ff1f, 0x3793fdff};
        for(std::uint32_t i = 1; i != 8; ++i)
        {
            auto const previous = state[(i - 1) % 4];
            state[i % 4] ^= i + 1'812'433'253 * (previous ^ (previous >> 30));
        }
        decltype(rand::engine::createDefault(rand::TinyMersenneTwister{})) engine(
            state[0], state[1], state[2], state[3]);
        for(int warmUp = 0; warmUp != 8; ++warmUp)
            engine();
        for(std::uint32_t const expected : {2'545'341'989U, 981'918'433U, 3'715'302'833U, 2'387'538'352U})
            CHECK(engine() == expected);
    }

    TEST_CASE("RandomDevice does not repeat itself", "[rand]")
    {
        auto const engine = rand::engine::createDefault(rand::RandomDevice{}, 1);
        CHECK(drawUniform(engine, 4) != drawUniform(engine, 4));
    }
}
