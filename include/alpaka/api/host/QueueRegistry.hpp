// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/thread/Fork.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! A set of queues that does not keep them alive. It is never destroyed.
    template<typename TState>
    class QueueRegistry
    {
    public:
        [[gnu::noinline]] void add(std::shared_ptr<TState> const& queue)
        {
            std::lock_guard const lock{m_mutex};
            if(m_addsUntilPruning-- == 0)
                prune();
            m_first = new Slot{queue, m_first};
        }

        [[nodiscard]] auto living()
        {
            std::vector<std::shared_ptr<TState>> queues;
            std::lock_guard const lock{m_mutex};
            queues.reserve(prune());
            for(Slot const* slot = m_first; slot != nullptr; slot = slot->next)
                if(auto queue = slot->queue.lock())
                    queues.push_back(std::move(queue));
            return queues;
        }

    private:
        struct Slot
        {
            std::weak_ptr<TState> queue;
            Slot* next;
        };

        //! Forgets the queues that are gone, and returns how many are left. As many adds pass before the next time.
        [[gnu::noinline]] std::size_t prune()
        {
            m_addsUntilPruning = 0;
            for(Slot** link = &m_first; *link != nullptr;)
                if((*link)->queue.expired())
                    delete std::exchange(*link, (*link)->next);
                else
                {
                    link = &(*link)->next;
                    ++m_addsUntilPruning;
                }
            return m_addsUntilPruning;
        }

        ForkSafeMutex m_mutex;
        Slot* m_first = nullptr;
        std::size_t m_addsUntilPruning = 0;
    };
}
