// SPDX-License-Identifier: MPL-2.0

//! \file
//! Kernels through the pass that compiles barriers away: those that it takes, and those that it must leave to fibers.

#include "Elsewhere.hpp"
#include "Probe.hpp"
#include "RandomRuns.hpp"
#include "support/Catch.hpp"

#include <alpaka/alpaka.hpp>
#include <alpaka/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace loopsTest
{
    using namespace alpaka;
    using Catch::Matchers::ContainsSubstring;
    using Ints = std::vector<int>;

    constexpr int threads = 64;
    using Acc = AccCpuSimt<DimInt<1>, int>;

    //! Gives each thread what `TBody` returns for it. The element after those says whether the kernel ran as loops.
    template<typename TBody>
    struct Collect
    {
        void operator()(Acc const& acc, Span<int> out) const
        {
            int const t = getIdx<Block, Threads>(acc).x();
            if(t == 0)
                out[threads] = ::test::runsAsLoops() ? 1 : 0;
            out[t] = TBody{}(acc, t);
        }
    };

    template<typename TBody>
    void run(Ints& out)
    {
        Executor<TagCpuSimt> const ex;
        launch(ex, 1, threads, Collect<TBody>{}, out);
        wait(ex);
    }

    enum class Way
    {
        Fibers,
        Loops
    };

    template<typename TBody>
    void check(Way way, auto const& expectedOf)
    {
        Ints expected(threads + 1, way == Way::Loops ? 1 : 0);
        for(int t = 0; t != threads; ++t)
            expected[static_cast<std::size_t>(t)] = expectedOf(t);
        Ints out(threads + 1, -1);
        run<TBody>(out);
        CHECK(out == expected);
    }

    int reversed(int t)
    {
        return threads - 1 - t;
    }

    int reverse(Acc const& acc, int value)
    {
        auto& values = declareSharedVar<int[threads], 0>(acc);
        int const t = getIdx<Block, Threads>(acc).x();
        values[t] = value;
        syncBlockThreads(acc);
        int const result = values[reversed(t)];
        syncBlockThreads(acc);
        return result;
    }

    TEST_CASE("random kernels give the same bits as loops and on fibers", "[loops]")
    {
        auto const loops = ::test::random::runKernels<::test::random::WithPass>();
        auto const fibers = ::test::random::runKernels<::test::random::WithoutPass>();
        REQUIRE(loops.size() == fibers.size());
        for(std::size_t i = 0; i != loops.size(); ++i)
        {
            INFO(loops[i].name);
            CHECK(!fibers[i].asLoops);
            CHECK((loops[i].digests == fibers[i].digests));
        }
        auto const taken = std::ranges::count(loops, true, &::test::random::Run::asLoops);
        CHECK(3 * taken > 2 * std::ssize(loops));
    }

    struct ThroughRestrict
    {
        static int swap(Acc const& acc, int* __restrict__ values, int t)
        {
            values[t] = t;
            syncBlockThreads(acc);
            values[reversed(t)] += 100;
            syncBlockThreads(acc);
            return values[t];
        }

        int operator()(Acc const& acc, int t) const
        {
            return swap(acc, declareSharedVar<int[threads], 0>(acc), t);
        }
    };

    struct CountInALoop
    {
        int operator()(Acc const& acc, int t) const
        {
            auto& total = declareSharedVar<int, 0>(acc);
            total = 0;
            syncBlockThreads(acc);
            for(int i = 0; i < t; ++i)
                atomicAdd(acc, &total, 1, hierarchy::Threads{});
            syncBlockThreads(acc);
            return total;
        }
    };

    //! Every thread reads one address, and each gets another value.
    template<bool TLocks>
    struct DrawTickets
    {
        static inline std::mutex mutex;

        static int drawUnderLock(int& next)
        {
            std::lock_guard const lock{mutex};
            return next++;
        }

        int operator()(Acc const& acc, int t) const
        {
            auto& next = declareSharedVar<int, 0>(acc);
            auto& drawn = declareSharedVar<int[threads], 1>(acc);
            next = 0;
            drawn[t] = 0;
            syncBlockThreads(acc);
            int const ticket = TLocks ? drawUnderLock(next) : atomicAdd(acc, &next, 1, hierarchy::Threads{});
            syncBlockThreads(acc);
            ++drawn[ticket];
            syncBlockThreads(acc);
            return drawn[t];
        }
    };

    //! Its local array escapes, and has no life across a barrier.
    struct LendOwnArray
    {
        [[gnu::noinline]] static void fill(int* values, int t)
        {
            std::iota(values, values + 8, t);
        }

        int operator()(Acc const& acc, int t) const
        {
            int const other = reverse(acc, t);
            int values[8];
            fill(values, other);
            return values[t % 8];
        }
    };

    TEST_CASE("loops keep apart what threads have of their own, and show each what the others wrote", "[loops]")
    {
        check<ThroughRestrict>(Way::Loops, [](int t) { return t + 100; });
        check<CountInALoop>(Way::Loops, [](int) { return threads * (threads - 1) / 2; });
        check<DrawTickets<false>>(Way::Loops, [](int) { return 1; });
        check<DrawTickets<true>>(Way::Loops, [](int) { return 1; });
        check<LendOwnArray>(Way::Loops, [](int t) { return reversed(t) + t % 8; });
    }

    struct WaitForLast
    {
        int operator()(Acc const& acc, int t) const
        {
            auto& flag = declareSharedVar<int, 0>(acc);
            flag = 0;
            syncBlockThreads(acc);
            if(t == threads - 1)
                atomicExch(acc, &flag, 7, hierarchy::Threads{});
            int seen = 0;
            while(seen == 0)
                seen = atomicAdd(acc, &flag, 0, hierarchy::Threads{});
            return seen;
        }
    };

    int (*volatile hiddenReverse)(Acc const&, int) = reverse;

    struct HiddenBarrier
    {
        int operator()(Acc const& acc, int t) const
        {
            syncBlockThreads(acc);
            return hiddenReverse(acc, t);
        }
    };

    //! Only the compiler's own inliner finds out what it calls, too late for the pass.
    struct LateVariable
    {
        static int* declare(Acc const& acc)
        {
            return declareSharedVar<int[threads], 0>(acc);
        }

        int operator()(Acc const& acc, int t) const
        {
            auto* function = declare;
            function(acc)[t] = t;
            syncBlockThreads(acc);
            return declare(acc)[reversed(t)];
        }
    };

    struct RecursiveBarriers
    {
        static int descend(Acc const& acc, int value, int depth)
        {
            return depth == 0 ? value : reverse(acc, descend(acc, descend(acc, value, depth - 1), depth / 4));
        }

        int operator()(Acc const& acc, int t) const
        {
            return descend(acc, t, getWorkDiv<Block, Threads>(acc).x() / 21);
        }
    };

    struct TwoBarriers
    {
        int operator()(Acc const& acc, int t) const
        {
            auto& values = declareSharedVar<int[threads], 0>(acc);
            values[t] = t;
            if(t % 2 == 0)
                syncBlockThreads(acc);
            else
                syncBlockThreadsPredicate<BlockOr>(acc, t);
            return values[reversed(t)];
        }
    };

    struct HalfAWarp
    {
        int operator()(Acc const& acc, int t) const
        {
            return t % 32 < 16 ? warp::shfl_xor_sync(acc, 0xffffU, t, 1) : t ^ 1;
        }
    };

    struct LargeLocalArray
    {
        int operator()(Acc const& acc, int t) const
        {
            int volatile values[4096];
            values[t] = t;
            syncBlockThreads(acc);
            return values[t];
        }
    };

    TEST_CASE("what loops cannot do runs on fibers", "[loops]")
    {
        check<WaitForLast>(Way::Fibers, [](int) { return 7; });
        check<HiddenBarrier>(Way::Fibers, reversed);
        check<LateVariable>(Way::Fibers, reversed);
        check<RecursiveBarriers>(Way::Fibers, reversed);
        check<TwoBarriers>(Way::Fibers, reversed);
        check<HalfAWarp>(Way::Fibers, [](int t) { return t ^ 1; });
        check<LargeLocalArray>(Way::Fibers, [](int t) { return t; });
    }

    struct ThrowInOneThread
    {
        int operator()(Acc const& acc, int t) const
        {
            struct Guard
            {
                int& count;

                ~Guard()
                {
                    ++count;
                }
            };

            auto& unwound = declareSharedVar<int[threads], 0>(acc);
            unwound[t] = 0;
            {
                Guard const guard{unwound[t]};
                syncBlockThreads(acc);
                if(t == 5)
                    throw std::runtime_error{"thread 5"};
            }
            return syncBlockThreadsPredicate<BlockCount>(acc, 1) + unwound[5];
        }
    };

    TEST_CASE("after an exception in loops, the other threads finish their block", "[loops]")
    {
        Ints out(threads + 1, -1);
        CHECK_THROWS_WITH(run<ThrowInOneThread>(out), "thread 5");
        Ints expected(threads, threads);
        expected[5] = -1;
        expected.push_back(1);
        CHECK(out == expected);
    }

    struct TooMuchShared
    {
        int operator()(Acc const& acc, int t) const
        {
            auto& values = declareSharedVar<int[20'000], 0>(acc);
            values[t] = t;
            syncBlockThreads(acc);
            return values[reversed(t)];
        }
    };

    TEST_CASE("shared variables that do not fit are reported as on fibers", "[loops]")
    {
        Ints out(threads + 1);
        CHECK_THROWS_WITH(run<TooMuchShared>(out), ContainsSubstring("80000 bytes do not fit"));
    }

    struct CountsFreely
    {
        int operator()(Acc const& acc, int t) const
        {
            int& count = declareSharedVar<int, 0>(acc);
            if(t == 0)
                count = 0;
            syncBlockThreads(acc);
            atomicAdd(&count, 1);
            syncBlockThreads(acc);
            return count;
        }
    };

    template<int (*TTakeTurn)(int*, int)>
    struct WaitsInCall
    {
        int operator()(Acc const& acc, int t) const
        {
            int& turn = declareSharedVar<int, 0>(acc);
            if(t == 0)
                turn = 0;
            syncBlockThreads(acc);
            return TTakeTurn(&turn, reversed(t));
        }
    };

    int takeTurnFreely(int* turn, int own)
    {
        while(atomicAdd(turn, 0) != own)
        {
        }
        return atomicAdd(turn, 1);
    }

    TEST_CASE("an atomic without an accelerator needs fibers only in a loop that may wait", "[loops]")
    {
        check<CountsFreely>(Way::Loops, [](int) { return threads; });
        check<WaitsInCall<&takeTurnFreely>>(Way::Fibers, reversed);
    }

    //! It counts its turns, and no barrier precedes it, so only the pass can make it give way.
    struct SpinsOnVolatile
    {
        static inline int turn = 0;

        int operator()(Acc const&, int t) const
        {
            auto& seen = static_cast<int volatile&>(turn);
            long spins = 0;
            while(seen != reversed(t))
                ++spins;
            seen = reversed(t) + 1;
            return spins == 0 ? 0 : 1;
        }
    };

    [[gnu::noinline]] int takeTurnAtomically(int* turn, int own)
    {
        while(std::atomic_ref{*turn}.load() != own)
        {
        }
        return std::atomic_ref{*turn}.fetch_add(1);
    }

    int takeTurnByPointer(int* turn, int own)
    {
        static auto* volatile function = &::test::takeTurnElsewhere;
        return function(turn, own);
    }

    TEST_CASE("a wait that the library does not see runs on fibers", "[loops]")
    {
        check<SpinsOnVolatile>(Way::Fibers, [](int t) { return t == threads - 1 ? 0 : 1; });
        check<WaitsInCall<&::test::takeTurnElsewhere>>(Way::Fibers, reversed);
        check<WaitsInCall<&takeTurnAtomically>>(Way::Fibers, reversed);
        check<WaitsInCall<&takeTurnByPointer>>(Way::Fibers, reversed);
    }

    struct CannotWait
    {
        [[gnu::noinline]] static int widthOf(int number)
        {
            return std::snprintf(nullptr, 0, "%d", number);
        }

        int operator()(Acc const& acc, int t) const
        {
            auto& values = declareSharedVar<int[threads], 0>(acc);
            auto& total = declareSharedVar<double, 1>(acc);
            values[t] = widthOf(t) + static_cast<int>(std::tgamma(t % 2 + 3.0));
            if(t == 0)
                total = 0;
            syncBlockThreads(acc);
            atomicAdd(acc, &total, 1.0);
            syncBlockThreads(acc);
            return static_cast<int volatile&>(values[reversed(t)]) + static_cast<int>(total);
        }
    };

    TEST_CASE("a call into the C library, a retried update and a single volatile read need no fibers", "[loops]")
    {
        check<CannotWait>(
            Way::Loops, [](int t) { return (reversed(t) < 10 ? 1 : 2) + (t % 2 == 0 ? 6 : 2) + threads; });
    }

    struct SumOfElements
    {
        template<typename TAcc>
        void operator()(TAcc const& acc, int* sums, int count) const
        {
            int own = 0;
            for(auto const i : uniformElements(acc, static_cast<std::size_t>(count)))
                own += static_cast<int>(i);
            int const sum = block::reduce(acc, own);
            if(oncePerBlock(acc) && ::test::runsAsLoops())
                sums[getIdx<Grid, Blocks>(acc).x()] = sum;
        }
    };

    TEST_CASE("exec runs as loops too, with several elements a thread", "[loops]")
    {
        QueueCpuBlocking queue{getDevByIdx(PlatformCpu{}, 0)};
        for(std::size_t const elements : {1, 3})
        {
            Ints sums(40);
            WorkDivMembers const workDiv{Vec{sums.size()}, Vec{std::size_t{50}}, Vec{elements}};
            exec<AccCpuThreads<DimInt<1>, std::size_t>>(queue, workDiv, SumOfElements{}, sums.data(), 9001);
            CHECK(std::accumulate(sums.begin(), sums.end(), 0) == 9001 * 9000 / 2);
        }
    }
}
