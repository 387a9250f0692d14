// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the tests of the host interface have in common.

#include "host/MockRuntime.hpp"
#include "support/Failure.hpp"
#include "support/Test.hpp"

#include <alpaka/core/Sanitizers.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <thread>
#include <tuple>
#include <type_traits>
#include <vector>

namespace test
{
    inline constexpr bool isSanitized = ALPAKA_DETAIL_ASAN || ALPAKA_DETAIL_TSAN; // NOLINT(misc-redundant-expression)

    //! The enabled devices. A build without a GPU back end runs that back end on the mock runtime.
    using AllDevices = std::conditional_t<
        std::is_same_v<Devices, std::tuple<alpaka::DevCpu>>,
        std::tuple<alpaka::DevCpu, mock::Device>,
        Devices>;

    using AllQueues
        = boost::mp11::mp_product<alpaka::Queue, AllDevices, std::tuple<alpaka::Blocking, alpaka::NonBlocking>>;

    template<typename TDev>
    using AsyncQueue = alpaka::Queue<TDev, alpaka::NonBlocking>;

    template<typename TDev>
    using SyncQueue = alpaka::Queue<TDev, alpaka::Blocking>;

    template<typename TQueue>
    inline constexpr bool isBlocking = std::is_same_v<TQueue, SyncQueue<alpaka::Dev<TQueue>>>;

    //! On a GPU, fill is a kernel, which the mock runtime cannot launch.
    template<typename TEnv>
    inline constexpr bool canFill = !std::is_same_v<alpaka::Dev<TEnv>, mock::Device>;

    template<std::size_t TDimensions, typename T = int>
    using Vec = alpaka::Vec<alpaka::DimInt<TDimensions>, T>;

    //! Where there are several devices, this one is not selected by default.
    template<typename TEnv>
    alpaka::Dev<TEnv> lastDevice()
    {
        return alpaka::getDevs(alpaka::Platform<alpaka::Dev<TEnv>>{}).back();
    }

    //! Host memory that a queue of `TEnv` copies without blocking the caller.
    template<typename TEnv>
    auto pinned(int count, int value)
    {
        auto buffer = alpaka::allocMappedBuf<int, int>(host(), alpaka::Platform<alpaka::Dev<TEnv>>{}, count);
        std::fill(buffer.begin(), buffer.end(), value);
        return buffer;
    }

    template<typename TQueue, typename TView>
    auto download(TQueue& queue, TView const& view)
    {
        std::vector<std::remove_const_t<alpaka::Elem<TView>>> values(static_cast<std::size_t>(view.size()));
        alpaka::memcpy(queue, alpaka::createView(host(), values.data(), view.extents()), view);
        alpaka::wait(queue);
        return values;
    }

    //! Long enough for work that should be held back, and is not, to get ahead.
    inline void dawdle()
    {
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }

    //! Holds up a non-blocking queue with a host task. If that runs out of patience, the test fails.
    //! All host tasks of a GPU runtime may share one thread, so no other can be expected to run meanwhile.
    class Stall
    {
    public:
        template<typename TQueue>
        explicit Stall(TQueue& queue)
        {
            alpaka::enqueue(queue, [state = m_state] { state->hold(); });
            REQUIRE(eventually([&] { return m_state->hasBegun.load(); }));
        }

        Stall(Stall const&) = delete;
        Stall& operator=(Stall const&) = delete;

        ~Stall()
        {
            m_state->isReleased = true;
        }

        void release()
        {
            CHECK_FALSE(m_state->hasEnded);
            m_state->isReleased = true;
        }

    private:
        struct State
        {
            void hold()
            {
                hasBegun = true;
                eventually([this] { return isReleased.load(); });
                hasEnded = true;
            }

            std::atomic<bool> hasBegun{false};
            std::atomic<bool> isReleased{false};
            std::atomic<bool> hasEnded{false};
        };

        std::shared_ptr<State> m_state = std::make_shared<State>();
    };

    //! Calls `function(index)` on `count` threads at once.
    template<typename TFunction>
    void onThreads(int count, TFunction const& function)
    {
        std::vector<std::thread> threads;
        threads.reserve(static_cast<std::size_t>(count));
        for(int index = 0; index != count; ++index)
            threads.emplace_back([&function, index] { function(index); });
        for(auto& thread : threads)
            thread.join();
    }
}

//! Checks that the expression throws a std::runtime_error whose message has `text` in it.
#define CHECK_REFUSED(text, ...) \
    CHECK_THAT(::test::failureOf([&] { static_cast<void>(__VA_ARGS__); }), ContainsSubstring(text))
