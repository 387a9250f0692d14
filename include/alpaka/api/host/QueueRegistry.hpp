// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace alpaka::detail
{
    //! A set of queues that does not keep them alive.
    template<typename TState>
    class QueueRegistry
    {
    public:
        [[gnu::cold]] void add(std::weak_ptr<TState> queue)
        {
            std::lock_guard const lock{m_mutex};
            for(auto& slot : m_queues)
                if(slot.expired())
                    return slot.swap(queue);
            m_queues.push_back(std::move(queue));
        }

        [[nodiscard]] std::vector<std::shared_ptr<TState>> living() const
        {
            std::vector<std::shared_ptr<TState>> queues;
            std::lock_guard const lock{m_mutex};
            for(auto const& slot : m_queues)
                if(auto queue = slot.lock())
                    queues.push_back(std::move(queue));
            return queues;
        }

    private:
        mutable std::mutex m_mutex;
        std::vector<std::weak_ptr<TState>> m_queues;
    };
}
