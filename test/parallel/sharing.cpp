// SPDX-License-Identifier: MPL-2.0

//! \file
//! Executors that share buffers, threads that share an executor, and a host that runs ahead of its queue.

#include "parallel/Executors.hpp"

#include <alpaka/texture.hpp>

namespace sharingTest
{
    using namespace alpaka;
    namespace test = ::test;
    using test::Fresh;
    using test::mebibyte;
    using Tags = test::DefaultAndMock;

    //! Leaves the cache a block of 100 ints, which the executor is yet to fill with ones.
    void dropBusyBlock(auto const& ex)
    {
        auto earlier = alloc<int>(ex, 100);
        enqueue(ex, test::dawdle);
        memset(ex, earlier, 1);
    }

    TEMPLATE_LIST_TEST_CASE("a new buffer's earlier user cannot overwrite another executor's work", "[cache]", Tags)
    {
        Fresh<TestType> const fresh;
        auto const& ex = fresh.ex;
        Executor<TestType> const other{ex.device()};
        auto const clear = [&](auto& buffer) { memset(other, buffer, 0); };
        auto const check = [&](auto const& use)
        {
            dropBusyBlock(ex);
            auto buffer = alloc<int>(ex, 100);
            use(buffer);
            wait(ex.device());
            CHECK(download(other, buffer) == std::vector(100, 0));
        };
        check(clear);
        dropBusyBlock(ex);
        auto pooled = allocAsyncBuf<int, int>(ex.queue(), 100);
        clear(pooled);
        wait(ex.device());
        CHECK(download(other, pooled) == std::vector(100, 0));
        check([&](auto& buffer) { Graph{other, [&] { clear(buffer); }}.replay(); });
        check([&](auto& buffer) { Graph{ex, [&] { clear(buffer); }}; });
    }

    TEMPLATE_LIST_TEST_CASE("another executor finds an upload complete", "[cache]", Tags)
    {
        Fresh<TestType> const fresh;
        auto const& ex = fresh.ex;
        Executor<TestType> const other{ex.device()};
        auto source = test::pinned<Executor<TestType>>(100, 0);
        for(int const value : {1, 2})
        {
            std::ranges::fill(source, value);
            enqueue(ex, test::dawdle);
            auto const buffer = value == 1 ? upload(ex, source) : upload(ex, std::vector(100, value));
            CHECK(download(other, buffer) == std::vector(100, value));
        }
    }

    TEST_CASE("another executor finds an uploaded texture complete", "[texture]")
    {
        Executor const ex;
        Executor const other{ex.device()};
        enqueue(ex, test::dawdle);
        auto const texture = uploadTexture(ex, std::vector(100, 3.F));
        std::vector texels(100, 0.F);
        memcpy(other, texels, texture);
        CHECK(texels == std::vector(100, 3.F));
    }

    TEMPLATE_LIST_TEST_CASE("a loop of uploads waits for a queue that is far behind", "[cache][large]", Tags)
    {
        constexpr int frames = 40;
        constexpr std::size_t frameBytes = 4 * mebibyte;
        Fresh<TestType> const fresh;
        auto const& ex = fresh.ex;
        Executor<TestType> const consumer = GENERATE(true, false) ? ex : Executor<TestType>{ex.device()};
        std::vector<char> const frame(frameBytes, 1);
        auto latest = alloc<char>(consumer, frameBytes);
        std::atomic<int> submitted{0};
        std::atomic<int> consumed{0};
        auto const holdUntilHostStops = [&]
        {
            for(int seen = -1; seen != submitted;)
            {
                seen = submitted;
                std::this_thread::sleep_for(std::chrono::milliseconds{100});
            }
        };
        enqueue(consumer, holdUntilHostStops);
        int lead = 0;
        for(; submitted != frames; lead = std::max(lead, ++submitted - consumed))
        {
            memcpy(consumer, latest, upload(ex, frame));
            enqueue(consumer, [&] { ++consumed; });
        }
        wait(consumer);
        CHECK(static_cast<std::size_t>(lead) * frameBytes <= (8 + 64) * mebibyte + 2 * frameBytes);
    }

    TEMPLATE_LIST_TEST_CASE("a recording refuses another thread's work", "[graph]", Tags)
    {
        Executor<TestType> const ex;
        auto mine = upload(ex, {1});
        auto theirs = upload(ex, {1});
        Graph const inner{ex, [&] { memset(ex, theirs, 0); }};
        std::function<void()> const intrusions[]
            = {[&] { memset(ex, theirs, 0); }, [&] { enqueue(ex, [] {}); }, [&] { inner.replay(); }};
        auto const work = [&]
        {
            for(auto const& intrude : intrusions)
            {
                std::string refusal;
                std::thread{[&] { refusal = test::failureOf(intrude); }}.join();
                CHECK_THAT(refusal, ContainsSubstring("another thread is recording a Graph"));
            }
            memset(ex, mine, 0);
        };
        Graph{ex, work}.replay();
        CHECK(download(ex, mine)[0] == 0);
        CHECK(download(ex, theirs)[0] == 1);
    }

    TEMPLATE_LIST_TEST_CASE("work that races with recordings runs once, or is refused", "[graph]", Tags)
    {
        Executor<TestType> const ex;
        auto cells = upload(ex, std::vector<char>(2000, 0));
        std::vector<char> expected(cells.size(), 0);
        std::atomic<bool> isDone{false};
        auto const submit = [&]
        {
            for(std::size_t i = 0; i != expected.size(); ++i)
                if(test::failureOf([&] { memset(ex, span(cells).slice(i, 1), 1); }).empty())
                    expected[i] = 1;
            isDone = true;
        };
        std::thread submitter{submit};
        while(!isDone)
            Graph{ex, [] {}};
        submitter.join();
        CHECK((download(ex, cells) == expected));
    }

    TEMPLATE_LIST_TEST_CASE("a copy has finished with a standard container when it returns", "[executor]", Tags)
    {
        Executor<TestType> const ex;
        auto buffer = alloc<int>(ex, 3);
        std::vector vector{1, 2, 3};
        std::array<int, 3> array{};
        auto const behindTask = [&](auto const& call)
        {
            enqueue(ex, test::dawdle);
            call();
        };
        behindTask([&] { memcpy(ex, buffer, vector); });
        behindTask([&] { memset(ex, vector, 0); });
        CHECK(vector == std::vector{0, 0, 0});
        behindTask([&] { memcpy(ex, array, buffer); });
        CHECK(array == std::array{1, 2, 3});
        behindTask([&] { enqueue(ex, createTaskMemcpy(std::span{vector}, array, 3)); });
        CHECK(vector == std::vector{1, 2, 3});
    }

    TEMPLATE_LIST_TEST_CASE("a task's call that would wait for it is refused before it submits", "[executor]", Tags)
    {
        Executor<TestType> const ex;
        auto buffer = upload(ex, {1, 2});
        std::vector vector{0, 0};
        enqueue(ex, [&] { download(ex, buffer); });
        CHECK_REFUSED("download: called by a task of the queue", wait(ex));
        enqueue(ex, [&] { memcpy(ex, vector, buffer); });
        CHECK_REFUSED("a task cannot wait for its own executor", wait(ex));
        wait(ex);
        CHECK(vector == std::vector{0, 0});
    }

    TEMPLATE_LIST_TEST_CASE("a task's failure reaches its submitter, whoever waits first", "[executor]", Tags)
    {
        Executor<TestType> const ex;
        auto const failWith = [&](char const* text) { enqueue(ex, [text] { throw std::runtime_error{text}; }); };
        auto const waitElsewhere = [&]
        {
            std::string refusal;
            std::thread{[&] { refusal = test::failureOf([&] { wait(ex); }); }}.join();
            return refusal;
        };
        failWith("mine");
        CHECK(waitElsewhere() == "mine");
        CHECK(waitElsewhere().empty());
        CHECK_REFUSED("mine", wait(ex));
        CHECK_NOTHROW(wait(ex));

        std::thread{[&] { failWith("theirs"); }}.join();
        failWith("mine");
        CHECK_REFUSED("mine", wait(ex));
        CHECK_REFUSED("theirs", wait(ex));

        // A submitter that never waits does not hide its later failures behind the first.
        for(char const* const text : {"first", "second"})
        {
            failWith(text);
            CHECK(waitElsewhere() == text);
        }
    }
}
