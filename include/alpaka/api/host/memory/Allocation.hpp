// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Share.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    //! The memory behind the handles of one buffer.
    //!
    //! A GPU queue cannot cheaply tell when a copy ends, so it does not hold the buffer: it borrows it. When the last
    //! handle goes, each borrower's `keepUntilDone(memory)` holds the memory for as long as that queue needs it.
    class Allocation
    {
    public:
        //! `releasingQueue`, if any, is the queue in whose order the memory is released anyway.
        explicit Allocation(std::shared_ptr<void> memory, void const* releasingQueue)
            : m_memory(std::move(memory))
            , m_releasingQueue(releasingQueue)
        {
        }

        Allocation(Allocation const&) = delete;
        Allocation& operator=(Allocation const&) = delete;

        [[gnu::noinline]] ~Allocation()
        {
            while(m_loans != nullptr)
            {
                m_loans->end(m_loans->queue, m_memory);
                delete std::exchange(m_loans, m_loans->next);
            }
        }

        [[nodiscard]] void* data() const
        {
            return m_memory.get();
        }

        template<typename TQueueState>
        [[gnu::noinline]] void lendTo(TQueueState& queue)
        {
            auto const end = [](std::weak_ptr<void> const& borrower, std::shared_ptr<void> const& memory)
            {
                if(auto const living = borrower.lock())
                    static_cast<TQueueState*>(living.get())->keepUntilDone(memory);
            };
            if(&queue == m_releasingQueue)
                return;
            std::lock_guard const lock{m_mutex};
            if(!isLentTo(&queue))
                m_loans = new Loan{&queue, queue.weak_from_this(), end, m_loans};
        }

    private:
        struct Loan
        {
            void const* address;
            std::weak_ptr<void> queue;
            void (*end)(std::weak_ptr<void> const& queue, std::shared_ptr<void> const& memory);
            Loan* next;
        };

        //! On the way, it forgets the queues that are gone.
        bool isLentTo(void const* queue)
        {
            for(Loan** link = &m_loans; *link != nullptr;)
                if((*link)->queue.expired())
                    delete std::exchange(*link, (*link)->next);
                else if((*link)->address == queue)
                    return true;
                else
                    link = &(*link)->next;
            return false;
        }

        std::shared_ptr<void> m_memory;
        void const* m_releasingQueue;
        std::mutex m_mutex;
        Loan* m_loans = nullptr;
    };

    //! Null for a view that owns nothing. A class only to keep the counting out of line, which compiles much faster.
    struct Owner : std::shared_ptr<Allocation>
    {
        Owner() = default;

        [[gnu::noinline]] explicit Owner(std::shared_ptr<void> memory, void const* releasingQueue = nullptr)
            : shared_ptr(new Allocation{std::move(memory), releasingQueue})
        {
        }

        [[gnu::noinline]] Owner(Owner const&) = default;
        Owner(Owner&&) noexcept = default;
        [[gnu::noinline]] Owner& operator=(Owner const&) = default;
        [[gnu::noinline]] Owner& operator=(Owner&&) noexcept = default;
        [[gnu::noinline]] ~Owner() = default;
    };

    //! How a back end provides memory on `TDev`. Static members:
    //! - `allocate(device, bytes, alignment)` and `allocateInOrder(queue, bytes, alignment)`;
    //! - `allocateMapped(bytes, alignment)` and `allocateManaged(bytes, alignment)`, for the whole platform;
    //! - `rowPitch(rowBytes, elementBytes)`, `deviceAddress(device, hostAddress)` and `globalAddress(device,
    //! variable)`;
    //! - unless `TDev` is the host: `copy(queue, region)`, `set(queue, region, byte)` and `fill(queue, region, value)`.
    template<typename TDev>
    struct MemoryOps;
}
