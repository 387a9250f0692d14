// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/thread/Fork.hpp>

#include <cstddef>
#include <forward_list>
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
            m_queues.push_front(queue);
        }

        [[nodiscard]] auto living()
        {
            std::vector<std::shared_ptr<TState>> queues;
            std::lock_guard const lock{m_mutex};
            queues.reserve(prune());
            for(auto const& known : m_queues)
                if(auto queue = known.lock())
                    queues.push_back(std::move(queue));
            return queues;
        }

    private:
        //! Forgets the queues that are gone, and returns how many are left. As many adds pass before the next time.
        [[gnu::noinline]] std::size_t prune()
        {
            m_addsUntilPruning = 0;
            for(auto previous = m_queues.before_begin(), queue = m_queues.begin(); queue != m_queues.end();)
                if(queue->expired())
                    queue = m_queues.erase_after(previous);
                else
                {
                    previous = queue++;
                    ++m_addsUntilPruning;
                }
            return m_addsUntilPruning;
        }

        ForkSafeMutex m_mutex;
        std::forward_list<std::weak_ptr<TState>> m_queues;
        std::size_t m_addsUntilPruning = 0;
    };
}
