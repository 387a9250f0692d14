// SPDX-License-Identifier: MPL-2.0

//! \file
//! The layers above the back ends need nothing but the contract: they run on one that has nothing else.

#include "contract/Offload.hpp"

#include "support/Catch.hpp"

#include <alpaka/alpaka.hpp>
#include <alpaka/parallel.hpp>
#include <alpaka/texture.hpp>

#include <algorithm>
#include <cstddef>
#include <future>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

namespace
{
    namespace contract = alpaka::detail::contract;
    using Executor = alpaka::Executor<offload::Tag>;
    using Ints = alpaka::Span<int>;
    using Acc = offload::Acc<alpaka::DimInt<1>, int>;

    struct QueueWithoutDrain : offload::QueueState
    {
        using QueueState::QueueState;
        void drain() = delete;
    };

    struct LauncherWithoutLimits : offload::Launcher
    {
        static void limits(offload::Device const&);
    };

    template<typename TOps>
    struct Without : TOps
    {
        void deviceCount();
        void synchronize();
        void allocateMapped();
        void fill();
    };

    // Each concept notices one missing piece.
    static_assert(!contract::Queue<QueueWithoutDrain>);
    static_assert(!contract::Launcher<LauncherWithoutLimits, offload::Device>);
    static_assert(!contract::Platform<offload::Platform, Without<alpaka::detail::PlatformOps<offload::Platform>>>);
    static_assert(!contract::Device<offload::Device, Without<alpaka::detail::DeviceOps<offload::Device>>>);
    static_assert(!contract::Allocates<offload::Device, Without<alpaka::detail::MemoryOps<offload::Device>>>);
    static_assert(!contract::Transfers<offload::Device, Without<alpaka::detail::MemoryOps<offload::Device>>>);
    static_assert(!contract::KernelParts<alpaka::WorkDivMembers<alpaka::DimInt<1>, int>>);

    std::vector<int> randomInts(std::size_t count)
    {
        std::mt19937 engine{16}; // NOLINT(bugprone-random-generator-seed)
        std::vector<int> values(count);
        std::ranges::generate(values, [&] { return static_cast<int>(engine() % 2001) - 1000; });
        return values;
    }

    //! Holds up an executor until `open` is called, or the scope ends.
    class Gate
    {
    public:
        explicit Gate(Executor const& executor)
        {
            alpaka::enqueue(executor, [opened = m_promise.get_future().share()] { opened.wait(); });
        }

        void open()
        {
            m_promise.set_value();
        }

    private:
        std::promise<void> m_promise;
    };

    auto const increment = [](int i, Ints values) { ++values[i]; };
}

TEST_CASE("the classic interface runs on a back end that has only the contract", "[contract]")
{
    auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
    alpaka::Queue<Acc, alpaka::Blocking> queue{device};
    auto buffer = alpaka::allocBuf<int, int>(device, 100);
    auto const square = [](Acc const& acc, int* values)
    {
        for(int const i : alpaka::uniformElements(acc, 100))
            values[i] += i * i;
    };

    alpaka::fill(queue, buffer, 1);
    auto const workDiv = alpaka::getValidWorkDiv(alpaka::KernelCfg<Acc>{100, 1}, device, square, buffer.data());
    alpaka::exec<Acc>(queue, workDiv, square, buffer.data());
    std::vector<int> result(100);
    alpaka::memcpy(queue, result, buffer);

    for(int i = 0; i != 100; ++i)
        CHECK(result[static_cast<std::size_t>(i)] == 1 + i * i);
    CHECK_THROWS_WITH(
        alpaka::exec<Acc>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, int>{1001, 1, 1}, square, buffer.data()),
        ContainsSubstring("exceeds the limit of 1000"));
}

TEST_CASE("forEach visits each index once where a grid is too small for the extent", "[contract]")
{
    Executor const ex;
    alpaka::Vec const extent{5, 14, 130}; // the device allows 2 x 3 blocks across the slower dimensions
    auto visits = alpaka::alloc<int>(ex, extent);

    alpaka::memset(ex, visits, 0);
    alpaka::forEach(ex, extent, [](auto i, alpaka::Span<int, 3> counts) { alpaka::atomicAdd(&counts[i], 1); }, visits);

    CHECK(alpaka::download(ex, visits) == std::vector<int>(5UL * 14 * 130, 1));
}

TEST_CASE("the algorithms are right with the portable defaults", "[contract]")
{
    Executor const ex;
    auto const values = randomInts(GENERATE(1UL, 9001UL));
    auto input = alpaka::upload(ex, values);
    auto output = alpaka::alloc<int>(ex, values.size());
    std::vector<int> expected(values.size());

    CHECK(alpaka::reduce(ex, input, 0) == std::accumulate(values.begin(), values.end(), 0));

    // Both rows are the input.
    alpaka::Span const twice{input.data(), alpaka::Vec{2UL, values.size()}, alpaka::Vec{0UL, sizeof(int)}};
    auto sums = alpaka::alloc<int>(ex, 2);
    alpaka::reduceAlong(ex, sums, twice, 1, 0);
    CHECK(alpaka::download(ex, sums) == std::vector<int>(2, std::accumulate(values.begin(), values.end(), 0)));

    alpaka::inclusiveScan(ex, output, input);
    std::partial_sum(values.begin(), values.end(), expected.begin());
    CHECK(alpaka::download(ex, output) == expected);

    alpaka::sort(ex, input);
    std::ranges::partial_sort_copy(values, expected);
    CHECK(alpaka::download(ex, input) == expected);
}

TEST_CASE("the default graph replays its steps, and keeps their buffers", "[contract]")
{
    Executor const ex;
    auto counts = alpaka::upload(ex, {10, 20});
    auto const addTwo = [&]
    {
        auto ones = alpaka::upload(ex, {1, 1});
        alpaka::forEach(ex, 2, increment, ones);
        alpaka::forEach(ex, 2, [](int i, Ints sums, Ints terms) { sums[i] += terms[i]; }, counts, ones);
        CHECK_THROWS_WITH(alpaka::wait(ex), ContainsSubstring("the queue is recording a Graph"));
    };
    alpaka::Graph const graph{ex, addTwo};
    CHECK(alpaka::download(ex, counts) == std::vector{10, 20});

    graph.replay();
    alpaka::Graph{ex, [&] { graph.replay(); }}.replay();

    CHECK(alpaka::download(ex, counts) == std::vector{14, 24});
}

TEST_CASE("by default another queue waits for an upload", "[contract]")
{
    Executor const producer;
    Executor const consumer;
    Gate gate{producer};
    auto values = alpaka::upload(producer, {1, 2, 3});

    alpaka::forEach(consumer, 3, increment, values);
    CHECK_FALSE(alpaka::empty(consumer.queue()));
    gate.open();

    CHECK(alpaka::download(consumer, values) == std::vector{2, 3, 4});
}

TEST_CASE("the default cache keeps nothing, and the default clock follows the queue", "[contract]")
{
    Executor const ex;
    alpaka::TimedEvent const start{ex};
    alpaka::forEach(ex, 3, increment, alpaka::upload(ex, {1, 2, 3}));
    alpaka::TimedEvent const end{ex};

    CHECK(end.secondsSince(start) > 0);
    alpaka::setCacheLimit(ex, 1 << 20);
    CHECK(alpaka::cacheStatistics(ex).cachedBytes == 0);
    CHECK_NOTHROW(alpaka::trimCache(ex));
}

TEST_CASE("textures default to the software sampler", "[contract]")
{
    Executor const ex;
    auto texture = alpaka::allocTexture<float>(ex, 2, {.filter = alpaka::TextureFilter::Linear});
    auto result = alpaka::alloc<float>(ex, 1);

    alpaka::memcpy(ex, texture, std::vector{2.F, 6.F});
    auto const sample = [](int, alpaka::Span<float> out, alpaka::Sampler<float, 1> line) { out[0] = line(1.F); };
    alpaka::forEach(ex, 1, sample, result, texture);

    CHECK(alpaka::download(ex, result) == std::vector{4.F});
}

TEST_CASE("teams run on a back end that has only the contract", "[contract]")
{
    Executor const ex;
    auto const prefixSums = [](alpaka::Team<offload::Tag> const& team, int row, alpaka::Span<int, 2> rows)
    {
        auto const x = rows[row];
        team.exclusiveScan(
            x.size(), 0, alpaka::Plus{}, [&](int j) { return x[j]; }, [&](int j, int sum) { x[j] = sum; });
    };
    for(int const length : {5, 3000})
    {
        auto values = randomInts(static_cast<std::size_t>(length) * 7);
        auto rows = alpaka::upload(ex, values, alpaka::Vec{7, length});
        alpaka::forEachTeam(ex, 7, prefixSums, rows);
        for(auto row = values.begin(); row != values.end(); row += length)
            std::exclusive_scan(row, row + length, row, 0);
        CHECK(alpaka::download(ex, rows) == values);
    }
}
