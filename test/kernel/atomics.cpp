// SPDX-License-Identifier: MPL-2.0

#include "support/Test.hpp"

#include <cmath>
#include <limits>
#include <sstream>
#include <type_traits>
#include <vector>

namespace atomicsTest
{
    using namespace alpaka;
    namespace test = ::test;

    enum class Op
    {
        Add,
        Sub,
        Min,
        Max,
        Exch,
        Inc,
        Dec,
        CasHit,
        CasMiss,
        And,
        Or,
        Xor
    };

    //! One update of `memory`, which starts as the value to be returned.
    template<typename T>
    struct Trial
    {
        Op op;
        T memory;
        T operand;
        T returned;
    };

    template<typename TAcc, typename T, typename THierarchy>
    ALPAKA_FN_ACC T apply(TAcc const& acc, Op op, T* p, T value, THierarchy scope)
    {
        if constexpr(std::is_integral_v<T>)
            if(op >= Op::And)
                return op == Op::And ? atomicAnd(acc, p, value, scope)
                     : op == Op::Or  ? atomicOr(acc, p, value, scope)
                                     : atomicXor(acc, p, value, scope);
        // clang-format off
        switch(op)
        {
        case Op::Add: return atomicAdd(acc, p, value, scope);
        case Op::Sub: return atomicSub(acc, p, value, scope);
        case Op::Min: return atomicMin(acc, p, value, scope);
        case Op::Max: return atomicMax(acc, p, value, scope);
        case Op::Exch: return atomicOp<AtomicExch>(acc, p, value, scope);
        case Op::Inc: return atomicInc(acc, p, value, scope);
        case Op::Dec: return atomicDec(acc, p, value, scope);
        case Op::CasHit: return atomicCas(acc, p, *p, value, scope);
        default: return atomicOp<AtomicCas>(acc, p, T{42}, value, scope);
        }
        // clang-format on
    }

    //! Runs each trial in global memory, or at block scope in shared memory.
    struct TrialKernel
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, bool inShared, int count, Trial<T>* trials) const
        {
            T& shared = declareSharedVar<T, 0>(acc);
            for(auto* trial = trials; trial != trials + count; ++trial)
                if(inShared)
                {
                    shared = trial->memory;
                    trial->returned = apply(acc, trial->op, &shared, trial->operand, hierarchy::Threads{});
                    trial->memory = shared;
                }
                else
                    trial->returned = apply(acc, trial->op, &trial->memory, trial->operand, hierarchy::Grids{});
        }
    };

    template<typename T>
    T model(Op op, T old, T value)
    {
        if constexpr(std::is_integral_v<T>)
            if(op >= Op::And)
                return static_cast<T>(op == Op::And ? old & value : op == Op::Or ? old | value : old ^ value);
        // clang-format off
        switch(op)
        {
        case Op::Add: return static_cast<T>(old + value);
        case Op::Sub: return static_cast<T>(old - value);
        case Op::Min: return std::min(old, value);
        case Op::Max: return std::max(old, value);
        case Op::Inc: return static_cast<T>(old >= value ? 0 : old + 1);
        case Op::Dec: return static_cast<T>(old == 0 || old > value ? value : old - 1);
        case Op::CasMiss: return old;
        default: return value;
        }
        // clang-format on
    }

    template<typename T>
    bool isSame(T a, T b)
    {
        return (a == b && std::signbit(a) == std::signbit(b)) || (std::isnan(a) && std::isnan(b));
    }

    template<typename TAcc, typename T>
    void checkEveryOperation()
    {
        std::vector<T> values{0, 1, 5, static_cast<T>(-1), static_cast<T>(-7), std::numeric_limits<T>::max() / 4};
        if constexpr(std::is_floating_point_v<T>)
            values.insert(values.end(), {T{-0.0}, std::numeric_limits<T>::quiet_NaN()});
        std::vector<Trial<T>> trials;
        for(int op = 0; op <= static_cast<int>(std::is_integral_v<T> ? Op::Xor : Op::CasMiss); ++op)
            for(T const old : values)
                for(T const operand : values)
                    trials.push_back({static_cast<Op>(op), old, operand, 99});

        test::Bench<TAcc> bench;
        for(bool const inShared : {false, true})
        {
            auto buffer = bench.upload(trials);
            auto const count = static_cast<int>(trials.size());
            exec<TAcc>(bench.queue, test::WorkDiv<TAcc>{1, 1, 1}, TrialKernel{}, inShared, count, buffer.data());
            auto const results = bench.download(buffer);
            std::ostringstream faults;
            for(std::size_t i = 0; i != trials.size(); ++i)
                if(auto const [op, old, operand, unused] = trials[i];
                   !isSame(results[i].returned, old) || !isSame(results[i].memory, model(op, old, operand)))
                    faults << core::demangled<T> << ": operation " << static_cast<int>(op) << " on " << +old << " and "
                           << +operand << " left " << +results[i].memory << " and returned " << +results[i].returned
                           << '\n';
            INFO(faults.str());
            CHECK(faults.str().empty());
        }
    }

    // The CPU accelerators share one implementation, so the first stands for all in the rarer types.
    TEST_CASE("every atomic stores the right value and returns the old one, in every type", "[atomic]")
    {
        using Acc = meta::Front<test::Accs1D>;
        checkEveryOperation<Acc, unsigned>();
        checkEveryOperation<Acc, long>();
        checkEveryOperation<Acc, unsigned long>();
        checkEveryOperation<Acc, long long>();
        checkEveryOperation<Acc, unsigned long long>();
        checkEveryOperation<Acc, float>();
        [&]<typename TAcc>(TAcc*)
        {
            if constexpr(!test::isGpu<TAcc>)
            {
                checkEveryOperation<TAcc, signed char>();
                checkEveryOperation<TAcc, unsigned short>();
            }
        }(static_cast<Acc*>(nullptr));
    }

    TEMPLATE_LIST_TEST_CASE("every atomic stores the right value and returns the old one", "[atomic]", test::Accs1D)
    {
        checkEveryOperation<TestType, int>();
        checkEveryOperation<TestType, double>();
    }

    struct Totals
    {
        int count, countByBlock, countByCas;
        unsigned wrapping;
        long long least;
        float most;
        double sum;

        bool operator==(Totals const&) const = default;
    };

    struct ContendKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int n, Totals* totals) const
        {
            int& inBlock = declareSharedVar<int, 0>(acc);
            if(oncePerBlock(acc))
                inBlock = 0;
            syncBlockThreads(acc);
            for(int const i : uniformElements(acc, n))
            {
                atomicAdd(acc, &totals->count, 1, hierarchy::Blocks{});
                atomicAdd(acc, &inBlock, 1, hierarchy::Threads{});
                atomicInc(acc, &totals->wrapping, 6U);
                atomicMin(acc, &totals->least, -1LL * i, hierarchy::Blocks{});
                atomicMax(acc, &totals->most, static_cast<float>(i));
                atomicSub(acc, &totals->sum, 0.5);
            }
            syncBlockThreads(acc);
            if(!oncePerBlock(acc))
                return;
            atomicAdd(acc, &totals->countByBlock, inBlock);
            for(int guess = 0, found = 0;
                (found = atomicCas(acc, &totals->countByCas, guess, guess + inBlock)) != guess;)
                guess = found;
        }
    };

    TEMPLATE_LIST_TEST_CASE("atomics lose no update under contention", "[atomic]", test::Accs1D)
    {
        constexpr int n = 50'000;
        test::Bench<TestType> bench;
        for(int const threads : {2, 64})
        {
            auto totals = bench.template zeros<Totals>(1);
            test::WorkDiv<TestType> const workDiv{40, test::threadsOr1<TestType>(threads), 3};
            exec<TestType>(bench.queue, workDiv, ContendKernel{}, n, totals.data());
            CHECK(bench.download(totals)[0] == Totals{n, n, n, n % 7, 1 - n, n - 1, -0.5 * n});
        }
    }

    struct NeighboursKernel
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int n, T* counters) const
        {
            for(int const i : uniformElements(acc, n))
                atomicAdd(acc, &counters[i % 4], T{1});
        }
    };

    TEMPLATE_LIST_TEST_CASE("an atomic on the narrowest type leaves its neighbours alone", "[atomic]", test::Accs1D)
    {
        using Narrowest = std::conditional_t<test::isGpu<TestType>, unsigned, unsigned char>;
        test::Bench<TestType> bench;
        auto counters = bench.template zeros<Narrowest>(5);
        exec<TestType>(bench.queue, test::WorkDiv<TestType>{64, 1, 7}, NeighboursKernel{}, 40'002, counters.data());
        auto const wrapped = [](unsigned count) { return static_cast<Narrowest>(count); };
        CHECK(
            bench.download(counters)
            == std::vector{wrapped(10'001), wrapped(10'001), wrapped(10'000), wrapped(10'000), wrapped(0)});
    }

    //! Each block publishes a value; whichever block is last sums them all.
    struct HandOverKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int* published, int* state) const
        {
            int const block = getIdx<Grid, Blocks>(acc)[0];
            int const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
            atomicExch(acc, &published[block], block + 1);
            mem_fence(acc, memory_scope::Block{});
            mem_fence(acc, mem_order::relaxed, memory_scope::Device{});
            if(block % 2 == 0)
                mem_fence(acc, memory_scope::Device{});
            else
                mem_fence(acc, mem_order::release, memory_scope::Grid{});
            if(atomicAdd(acc, &state[0], 1) != blocks - 1)
                return;
            mem_fence(acc, mem_order::acquire, memory_scope::Grid{});
            for(int other = 0; other != blocks; ++other)
                state[1] += atomicOr(acc, &published[other], 0);
        }
    };

    TEMPLATE_LIST_TEST_CASE("a fence hands values from block to block", "[atomic]", test::Accs1D)
    {
        static_assert(MemoryOrder<mem_order::AcqRel> && !MemoryOrder<memory_scope::Grid>);
        static_assert(MemoryScope<memory_scope::Grid> && !MemoryScope<mem_order::SeqCst>);
        test::Bench<TestType> bench;
        auto published = bench.template zeros<int>(1000);
        auto state = bench.template zeros<int>(2);
        exec<TestType>(
            bench.queue, test::WorkDiv<TestType>{1000, 1, 1}, HandOverKernel{}, published.data(), state.data());
        CHECK(bench.download(state) == std::vector{1000, 500'500});
    }

    TEST_CASE("calling an operation updates without atomicity", "[atomic]")
    {
        int value = std::numeric_limits<int>::max();
        CHECK(AtomicAdd{}(&value, 1) == std::numeric_limits<int>::max());
        CHECK(value == std::numeric_limits<int>::min());
        float zero = 0.F;
        CHECK(AtomicCas{}(&zero, -0.F, 1.F) == 0.F);
        CHECK(AtomicCas{}(&zero, 0.F, 2.F) == 0.F);
        CHECK(zero == 2.F);
    }
}
