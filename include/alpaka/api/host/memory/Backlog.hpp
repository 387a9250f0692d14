// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Share.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/core/thread/Fork.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace alpaka::detail
{
    //! Counts the bytes that the program has dropped and that cannot be freed, because a queue has yet to use them.
    class Backlog
    {
    public:
        //! Holds `memory`, and counts `bytes`, until the result goes.
        [[nodiscard, gnu::noinline]] std::shared_ptr<void> enter(std::shared_ptr<void> memory, std::size_t bytes)
        {
            auto const leave = [](void* erased) noexcept
            {
                auto const* const entry = static_cast<Entry*>(erased);
                Counter& left = entry->backlog->m_left;
                auto const size = entry->bytes;
                delete entry;
                left.add(size);
            };
            m_entered += bytes;
            return share(new Entry{this, std::move(memory), bytes}, leave);
        }

        //! If it counts more than `allowedBytes`, waits until as many bytes have left. True if it waited.
        bool clearIfAbove(std::size_t allowedBytes)
        {
            auto const entered = m_entered.load();
            if(entered <= allowedBytes || entered - allowedBytes <= m_left.value())
                return false;
            m_left.await(entered);
            return true;
        }

        //! A child has no queue that would work off its parent's backlog.
        void atFork(ForkStep step)
        {
            if(step == ForkStep::InChild)
                m_left.restartAt(m_entered);
        }

    private:
        struct Entry
        {
            Backlog* backlog;
            std::shared_ptr<void> memory;
            std::size_t bytes;
        };

        std::atomic<std::uint64_t> m_entered{0};
        Counter m_left;
        ForkHook m_forkHook{this};
    };
}
