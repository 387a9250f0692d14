// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/fiber/Context.hpp>
#include <alpaka/backend/cpu/fiber/Stack.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <utility>
#include <vector>

namespace alpaka::detail::cpu
{
    //! Runs the threads of one block on one system thread.
    //!
    //! The threads start as a plain loop. The first barrier that a thread meets suspends it, and a fiber carries on
    //! with the loop. Waiting threads form a ring and pass the turn in thread order, so when a thread's turn comes
    //! again, all others have arrived. A thread that returns leaves the ring.
    class Ring
    {
    public:
        //! Runs the threads from `first` on, and stops after one that has waited. It does not throw.
        using Loop = void (*)(void const* block, Ring& ring, std::uint64_t first);

        Ring()
        {
            m_caller.next = m_caller.previous = m_running = &m_caller;
        }

        Ring(Ring const&) = delete;
        Ring& operator=(Ring const&) = delete;

        ~Ring()
        {
            if(!m_fibers.empty())
                if(auto* const spare = spareFibers())
                    *spare = std::move(m_fibers);
        }

        //! Throws what the first failing thread threw, once all have finished.
        void runBlock(std::uint64_t threadCount, Loop loop, void const* block)
        {
            m_threadCount = threadCount;
            m_loop = loop;
            m_block = block;
            m_ballots[0] = m_ballots[1] = {};
            loop(block, *this, 0);
            if(m_fibersInUse != 0)
            {
                leave();
                m_caller.next = m_caller.previous = &m_caller;
                m_fibersInUse = 0;
            }
            if(m_failure)
                std::rethrow_exception(std::exchange(m_failure, nullptr));
        }

        //! The first barrier of `thread`: the threads behind it have yet to start.
        [[gnu::noinline]] void waitFirst(std::uint64_t thread)
        {
            if(thread + 1 < m_threadCount)
                recruit(thread + 1);
            wait();
        }

        void wait()
        {
            resume(*m_running->next);
        }

        //! Counts a vote in the block's `round`-th ballot, from 1. The count is final after the next wait.
        Tally const& vote(std::uint64_t round, bool aye)
        {
            // Two ballots suffice: no thread is more than one barrier ahead of another.
            Ballot& ballot = m_ballots[round % 2];
            if(ballot.round != round)
                ballot = {round, {}};
            ++ballot.tally.voters;
            ballot.tally.ayes += aye ? 1 : 0;
            return ballot.tally;
        }

        //! Call from a catch block.
        [[gnu::cold]] void noteFailure() noexcept
        {
            if(!m_failure)
                m_failure = std::current_exception();
        }

    private:
        struct Member : Context
        {
            using Context::Context;

            Member* next = nullptr;
            Member* previous = nullptr;
        };

        struct StackOwner
        {
            Stack stack;
        };

        struct Fiber
            : StackOwner
            , Member
        {
            explicit Fiber(std::size_t ordinal)
                : StackOwner{Stack{ordinal}}
                , Member(stack.bottom(), stack.size(), &serve)
            {
            }

            Ring* ring = nullptr;
            std::uint64_t firstThread = 0;
        };

        struct Ballot
        {
            std::uint64_t round = 0;
            Tally tally;
        };

        using Fibers = std::vector<std::unique_ptr<Fiber>>;

        //! The fibers that this system thread keeps between launches. Null once the thread is ending.
        static Fibers* spareFibers()
        {
            thread_local bool isGone = false;

            struct Spare
            {
                Fibers fibers;

                ~Spare()
                {
                    isGone = true;
                }
            };

            if(isGone)
                return nullptr;
            thread_local Spare spare;
            return &spare.fibers;
        }

        //! A fiber never ends: between jobs it rests inside `leave`.
        static void serve(Registers* /* from */, Registers* self)
        {
            auto& fiber = *static_cast<Fiber*>(self);
            fiber.arrive();
            for(;;)
            {
                Ring& ring = *fiber.ring;
                ring.m_loop(ring.m_block, ring, fiber.firstThread);
                ring.leave();
            }
        }

        //! Puts a fiber that will run the threads from `firstThread` on right behind the running member.
        void recruit(std::uint64_t firstThread)
        {
            if(m_fibersInUse == m_fibers.size())
                addFibers();
            Fiber& fiber = *m_fibers[m_fibersInUse++];
            fiber.ring = this;
            fiber.firstThread = firstThread;
            fiber.previous = m_running;
            fiber.next = m_running->next;
            fiber.previous->next = fiber.next->previous = &fiber;
        }

        [[gnu::cold]] void addFibers()
        {
            if(auto* const spare = spareFibers(); spare != nullptr && m_fibers.empty())
                m_fibers.swap(*spare);
            if(m_fibersInUse == m_fibers.size())
                m_fibers.push_back(std::make_unique<Fiber>(m_fibers.size()));
        }

        //! The last member to leave resumes the caller of runBlock.
        void leave()
        {
            Member& leaving = *m_running;
            leaving.previous->next = leaving.next;
            leaving.next->previous = leaving.previous;
            resume(leaving.next == &leaving ? m_caller : *leaving.next);
        }

        void resume(Member& member)
        {
            if(&member != m_running)
                std::exchange(m_running, &member)->switchTo(member);
        }

        Member m_caller;
        Member* m_running;
        Fibers m_fibers;
        std::size_t m_fibersInUse = 0;
        std::uint64_t m_threadCount = 0;
        Loop m_loop = nullptr;
        void const* m_block = nullptr;
        Ballot m_ballots[2];
        std::exception_ptr m_failure;
    };
}
