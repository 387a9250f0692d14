// SPDX-License-Identifier: MPL-2.0

#include "parallel/Parallel.hpp"

using namespace alpaka;

namespace
{
    //! Reverses each block's part of `values` through dynamic shared memory.
    struct ReverseInBlocks
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Span<int const> in, Span<int> out) const
        {
            auto const threads = getWorkDiv<Block, Threads>(acc)[0];
            auto const thread = getIdx<Block, Threads>(acc)[0];
            auto const i = getIdx<Grid, Threads>(acc)[0];
            auto* const shared = getDynSharedMem<int>(acc);
            shared[thread] = in[i];
            syncBlockThreads(acc);
            out[i] = shared[threads - 1 - thread];
        }
    };
}

TEMPLATE_LIST_TEST_CASE("launch passes buffers as spans and takes options", "[executor]", test::Tags)
{
    Executor<TestType> const ex;
    int const threads = test::threadsOn<TestType>(2);
    auto out = alloc<int>(ex, 3 * threads);
    launch(
        ex, 3, threads, SharedBytes{8}, LaunchBounds<64, 2>{}, ReverseInBlocks{}, upload(ex, test::ascending(6)), out);
    CHECK(download(ex, out) == (threads == 1 ? std::vector{0, 1, 2} : std::vector{1, 0, 3, 2, 5, 4}));
    CHECK(download(ex, span(out).slice(2, 1)) == std::vector{threads + 1});
    if constexpr(detail::isHostTag<TestType>)
    {
        auto const number = [](Span<int> s)
        {
            detail::inParallel<TestType>(
                3,
                [&](auto part)
                {
                    for(auto i = part.first; i != part.last; ++i)
                        s[i] = 7;
                });
        };
        auto scratch = detail::scratch<int>(ex, 3);
        detail::enqueueOnHost(ex, number, scratch);
        CHECK(download(ex, scratch) == std::vector{7, 7, 7});
    }
}

TEST_CASE("an executor shares a classic queue", "[executor]")
{
    Executor const first;
    Queue<Executor<>, Blocking> queue{first.device()};
    Executor const second{queue};
    auto matrix = alloc<int>(second, Vec{2, 3});
    fill(second, matrix, 4);
    CHECK(download(Executor{queue}, span(matrix)[1]) == std::vector{4, 4, 4});
    CHECK(Executor{second.queue()} == second);
    CHECK(first != second);
}
