// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A GPU holds many blocks at once, and programs let those wait for each other.

#include "Grid.hpp"

#include <alpaka/backend/cpu/blocks/Pool.hpp>
#include <alpaka/core/thread/Background.hpp>
#include <alpaka/core/thread/Clock.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

namespace alpaka::detail::dialect
{
    //! Starts a grid's blocks in order. While threads wait and no block finishes, it gives the next block a system
    //! thread of its own.
    class WaitingBlocks
    {
    public:
        //! `body` gets a first block, and must `take` further ones itself.
        void run(std::uint64_t count, cpu::BlockBody body)
        {
            m_count = count;
            m_body = body;
            m_context = LaunchContext::current();
            auto const work = [this](IndexRange) { takeBlocks(); };
            cpu::PoolBlocks::run(std::min(count, cpu::PoolBlocks::workers()), cpu::BlockBody::of(work), {});

            // No block is left now, so nobody adds a helper once the lock is free.
            m_mutex.lock();
            m_mutex.unlock();
            for(pthread_t const helper : m_helpers)
                pthread_join(helper, nullptr);
        }

        std::optional<std::uint64_t> take()
        {
            auto const block = m_next++;
            return block < m_count && !m_hasFailed ? std::optional{block} : std::nullopt;
        }

        //! A waiting thread calls this now and then. It ends that thread if another has failed, as what it waits for
        //! may then never come.
        void noteWait()
        {
            if(m_hasFailed.load(std::memory_order_relaxed))
                trap();
            if(auto const next = m_next.load(std::memory_order_relaxed); next < m_count)
                helpIfStuck(next);
        }

        //! Call it from a catch block.
        void noteFailure() noexcept
        {
            m_failure.capture();
            m_hasFailed = true;
        }

        void rethrowFailure()
        {
            m_failure.rethrow();
        }

    private:
        static constexpr Clock::duration patience = std::chrono::microseconds{200};

        void takeBlocks()
        {
            try
            {
                if(auto const first = take())
                    m_body({*first, m_count});
            }
            catch(...)
            {
                noteFailure();
            }
            m_next = std::max(m_count, m_next.load());
        }

        void helpIfStuck(std::uint64_t next)
        {
            std::unique_lock const lock{m_mutex, std::try_to_lock};
            if(!lock || m_next >= m_count || m_helpers.size() == mostResidentBlocks())
                return;
            auto const now = Clock::now();
            if(std::exchange(m_nextWhenLastSeen, next) != next)
                m_stuckSince = now;
            if(now - m_stuckSince < patience)
                return;

            auto const help = [](void* erased) -> void*
            {
                auto& self = *static_cast<WaitingBlocks*>(erased);
                WorkerScope const scope{self.m_context};
                self.takeBlocks();
                return nullptr;
            };
            m_helpers.reserve(mostResidentBlocks());
            m_helpers.push_back(startThread(help, this));
            m_stuckSince = now;
        }

        std::uint64_t m_count = 0;
        cpu::BlockBody m_body;
        LaunchContext m_context;
        std::atomic<std::uint64_t> m_next{0};
        std::atomic<bool> m_hasFailed{false};
        FirstFailure m_failure;

        std::mutex m_mutex;
        std::vector<pthread_t> m_helpers;
        std::uint64_t m_nextWhenLastSeen = 0;
        Clock::time_point m_stuckSince;
    };
}
