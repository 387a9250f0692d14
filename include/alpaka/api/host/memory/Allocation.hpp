// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! A queue whose pending work runs outside our sight, so that it cannot hold a buffer just as long as needed.
    class Borrower
    {
    public:
        //! Holds `memory` until the work submitted so far has finished. It does not block.
        virtual void keepUntilDone(std::shared_ptr<void> const& memory) noexcept = 0;

    protected:
        ~Borrower() = default;
    };

    //! The memory behind the handles of one buffer.
    //! A borrower pays nothing per copy; it is asked only when the last handle goes.
    class Allocation
    {
    public:
        //! `releasingQueue`, if any, is the queue in whose order the memory is released anyway.
        explicit Allocation(std::shared_ptr<void> memory, void const* releasingQueue = nullptr)
            : m_memory(std::move(memory))
            , m_releasingQueue(releasingQueue)
        {
        }

        Allocation(Allocation const&) = delete;
        Allocation& operator=(Allocation const&) = delete;

        ~Allocation()
        {
            for(auto const& borrower : m_borrowers)
                if(auto const living = borrower.lock())
                    living->keepUntilDone(m_memory);
        }

        [[nodiscard]] void* data() const
        {
            return m_memory.get();
        }

        template<typename TQueueState>
        void lendTo(TQueueState& queue)
        {
            if(&queue == m_releasingQueue)
                return;
            std::weak_ptr<Borrower> borrower = queue.weak_from_this();
            std::lock_guard const lock{m_mutex};
            std::erase_if(
                m_borrowers,
                [&](auto const& known)
                { return known.expired() || !(known.owner_before(borrower) || borrower.owner_before(known)); });
            m_borrowers.push_back(std::move(borrower));
        }

    private:
        std::shared_ptr<void> m_memory;
        void const* m_releasingQueue;
        std::mutex m_mutex;
        std::vector<std::weak_ptr<Borrower>> m_borrowers;
    };

    //! Null for a view that owns nothing.
    using Owner = std::shared_ptr<Allocation>;

    //! How a back end provides memory on `TDev`. Static members:
    //! - `allocate(device, bytes, alignment)` and `allocateInOrder(queue, bytes, alignment)`;
    //! - `allocateMapped(bytes, alignment)` and `allocateManaged(bytes, alignment)`, for the whole platform;
    //! - `rowPitch(rowBytes, elementBytes)`, `deviceAddress(device, hostAddress)` and `globalAddress(device,
    //! variable)`;
    //! - unless `TDev` is the host: `copy(queue, region)`, `set(queue, region, byte)` and `fill(queue, region, value)`.
    template<typename TDev>
    struct MemoryOps;
}
