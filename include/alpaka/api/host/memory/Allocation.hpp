// SPDX-License-Identifier: MPL-2.0

#pragma once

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

        ~Allocation()
        {
            delete m_loans;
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
            std::lock_guard const lock{m_mutex};
            for(Loan** link = &m_loans; *link != nullptr;)
                if(Loan* const loan = *link; loan->borrower() == &queue)
                    return;
                else if(loan->borrower() != nullptr)
                    link = &loan->next;
                else
                {
                    *link = std::exchange(loan->next, nullptr);
                    delete loan;
                }
            m_loans = new LoanTo<TQueueState>{queue, m_memory, m_loans};
        }

    private:
        struct Loan
        {
            explicit Loan(Loan* rest) : next(rest)
            {
            }

            Loan(Loan const&) = delete;
            Loan& operator=(Loan const&) = delete;

            virtual ~Loan()
            {
                delete next;
            }

            //! Null once the queue is gone.
            [[nodiscard]] virtual void const* borrower() const = 0;

            Loan* next;
        };

        template<typename TQueueState>
        struct LoanTo final : Loan
        {
            LoanTo(TQueueState& borrowing, std::shared_ptr<void> const& lent, Loan* rest)
                : Loan(rest)
                , queue(borrowing.weak_from_this())
                , memory(lent)
            {
            }

            ~LoanTo() override
            {
                if(auto const living = queue.lock())
                    living->keepUntilDone(memory);
            }

            [[nodiscard]] void const* borrower() const override
            {
                return queue.lock().get();
            }

            std::weak_ptr<TQueueState> queue;
            std::shared_ptr<void> const& memory;
        };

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
            : shared_ptr(std::make_shared<Allocation>(std::move(memory), releasingQueue))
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
