// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace alpaka::detail
{
    //! A set of queues that does not keep them alive. It is never destroyed, and reuses the slots of those that go.
    template<typename TState>
    class QueueRegistry
    {
    public:
        [[gnu::noinline]] void add(std::shared_ptr<TState> const& queue)
        {
            std::lock_guard const lock{m_mutex};
            Slot* slot = m_slots;
            while(slot != nullptr && !slot->queue.expired())
                slot = slot->next;
            if(slot == nullptr)
                slot = m_slots = new Slot{{}, m_slots};
            slot->queue = queue;
        }

        [[nodiscard]] auto living() const
        {
            std::vector<std::shared_ptr<TState>> queues;
            std::lock_guard const lock{m_mutex};
            for(Slot const* slot = m_slots; slot != nullptr; slot = slot->next)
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

        mutable std::mutex m_mutex;
        Slot* m_slots = nullptr;
    };
}
