// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/fiber/Relay.hpp>
#include <alpaka/backend/cpu/fiber/Stack.hpp>
#include <alpaka/backend/cpu/fiber/Supply.hpp>
#include <alpaka/backend/cpu/fiber/ThreadSet.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <stdexcept>
#include <thread>
#include <utility>

namespace alpaka::detail::cpu
{
    //! For a ring whose threads are warps of their own. Warps.hpp has the other kind.
    struct NoWarps
    {
        // clang-format off
        void resize(std::size_t) {}
        static void withdraw(std::size_t) {}
        static bool isAnyoneWaiting() { return false; }
        static void settle(ThreadSet const&, ThreadSet&) {}
        static void releaseAll(ThreadSet&) {}
        // clang-format on
    };

    //! Runs the threads of consecutive blocks on one system thread.
    //!
    //! The caller starts as the only runner, so a kernel that never stops is a plain loop. When a thread stops, a fiber
    //! takes over the threads behind it, for this block and the later ones. Runners take turns in rounds, in thread
    //! order. A thread that stops at a barrier just passes the turn: only those that return, poll or wait for their
    //! warp leave a note. From the notes, the last runner of a round works out who is in the next.
    template<typename TWarps>
    class Ring : public Relay
    {
        friend Relay;

    public:
        //! Runs the threads of `self` in every block, calling `finishBlock` after each. Once a thread has stopped,
        //! it does not throw.
        using Loop = void (*)(Ring& ring, Runner& self);

        Ring(std::uint64_t threadCount, std::uint64_t blockCount) : Relay(blockCount)
        {
            m_caller.next = m_caller.shortcut = nullptr;
            m_caller.first = 0;
            m_caller.end = static_cast<std::uint16_t>(threadCount);
            warps.resize(threadCount);
        }

        //! Throws what the first failing thread threw, once its block has finished.
        void run(Loop loop)
        {
            m_loop = loop;
            loop(*this, m_caller);
            if(m_crew != nullptr)
                stopByCall(m_caller, m_caller.end - 1U); // lets the fibers leave their loops
            if(m_failure)
                std::rethrow_exception(m_failure);
        }

        //! Counts towards the barrier at which the caller stops next. Afterwards, `tally` has the result.
        bool voteIsFirst(bool aye)
        {
            m_openVote.ayes += aye ? 1 : 0;
            return m_openVote.voters++ == 0;
        }

        [[nodiscard]] Tally const& tally() const
        {
            return m_closedVote;
        }

        //! Lets the others run, as `thread` may be waiting for one of them.
        [[gnu::noinline]] void poll(Runner& self, std::uint32_t thread)
        {
            announcePoll(thread);
            stopByCall(self, thread);
        }

        //! The next stop of `thread` is a poll.
        void announcePoll(std::uint32_t thread)
        {
            enrol().polling.insert(thread);
        }

        //! Call from a catch block.
        [[gnu::cold]] void noteFailure() noexcept
        {
            if(!m_failure)
                m_failure = std::current_exception();
            m_blocksLeft = 1;
        }

        [[no_unique_address]] TWarps warps;

    private:
        //! What is needed once a thread has stopped. In the sets, a runner goes by its last thread.
        struct Crew
        {
            explicit Crew(std::size_t threadCount)
                : fibers(new Runner[threadCount])
                , byThread(new Runner*[threadCount])
                , finished(new Runner*[threadCount])
            {
            }

            ThreadSet live; //!< Not yet finished with the block.
            ThreadSet all;
            ThreadSet polling;
            ThreadSet round;
            Runner* firstOfRound = nullptr;
            std::unique_ptr<Runner[]> fibers;
            std::unique_ptr<Runner*[]> byThread;
            std::size_t fiberCount = 0;
            std::unique_ptr<Runner*[]> finished; //!< With the running block, in order. `live` lacks the first `struck`.
            std::size_t struck = 0;
            unsigned idleRounds = 0;
            Supply<Stack> stacks;
            Supply<Identity> identities;
            StackRecord callersStack;
        };

        [[gnu::noinline]] Resumed stopByCall(Runner& self, std::uint32_t thread) final
        {
            if(Runner& next = handOver(self, thread); &next != &self)
                self.switchTo(next, this, *m_exceptions, Order::Shown);
            return {this, &self};
        }

        Runner& handOver(Runner& self, std::uint32_t thread)
        {
            if(self.shortcut != nullptr)
                return *self.shortcut;
            try
            {
                enrol();
                if(thread + 1 != self.end)
                    split(self, thread);
            }
            catch(...) // out of memory, so the thread does not stop after all
            {
                warps.withdraw(thread);
                if(m_crew != nullptr)
                    m_crew->polling.erase(thread);
                throw;
            }
            return self.next != nullptr ? *self.next : nextRound();
        }

        Crew& enrol()
        {
            if(m_crew == nullptr)
            {
                m_crew = std::make_unique<Crew>(m_caller.end);
                m_finishedEnd = m_crew->finished.get();
                m_exceptions = &Exceptions::ofThisThread();
                m_caller.adoptCaller(m_crew->callersStack);
                m_crew->firstOfRound = &m_caller;
                admit(m_caller);
            }
            return *m_crew;
        }

        void admit(Runner& runner)
        {
            auto const thread = runner.end - 1U;
            m_crew->byThread[thread] = &runner;
            m_crew->all.insert(thread);
            m_crew->live.insert(thread);
            m_crew->round.insert(thread);
        }

        //! A new fiber takes the threads behind `thread`, and the next turn. This is the block's first round.
        void split(Runner& self, std::uint32_t thread)
        {
            Crew& crew = *m_crew;
            auto const number = crew.fiberCount;
            Runner& fiber = crew.fibers[number];
            fiber.prepare(crew.stacks[number], &serve, ALPAKA_DETAIL_TSAN ? crew.identities[number].fiber() : nullptr);
            ++crew.fiberCount;
            fiber.first = static_cast<std::uint16_t>(thread + 1);
            fiber.end = std::exchange(self.end, fiber.first);
            link(fiber, self.next);
            link(self, &fiber);
            admit(self);
            admit(fiber);
        }

        static void link(Runner& runner, Runner* next)
        {
            runner.next = next;
            runner.shortcut = runner.first != 0 && runner.first + 1 == runner.end ? next : nullptr;
        }

        ALPAKA_DETAIL_UNWATCHED static void serve(Registers* from, Registers* registers, void* common)
        {
            ALPAKA_DETAIL_OUTERMOST_FRAME;
            auto& self = *static_cast<Runner*>(registers);
            self.begin(from);
            Ring& ring = *static_cast<Ring*>(common);
            ring.m_loop(ring, self);
            self.switchTo(self.next != nullptr ? *self.next : ring.m_caller, &ring, *ring.m_exceptions, Order::Shown);
        }

        Runner& nextRound()
        {
            Crew& crew = *m_crew;
            auto const finishedCount = static_cast<std::size_t>(m_finishedEnd - crew.finished.get());
            if(finishedCount == crew.fiberCount + 1)
            {
                m_finishedEnd = crew.finished.get();
                crew.struck = 0;
                m_isOver = --m_blocksLeft == 0;
                return line(crew.live = crew.all);
            }
            while(crew.struck != finishedCount)
                crew.live.erase(crew.finished[crew.struck++]->end - 1U);

            if(crew.polling.isEmpty() && !warps.isAnyoneWaiting())
            {
                m_closedVote = std::exchange(m_openVote, {});
                return line(crew.live);
            }

            ThreadSet ready = std::exchange(crew.polling, {});
            // What they poll for may be up to another system thread, which may need this core.
            if(!ready.isEmpty() && ++crew.idleRounds % 32 == 0)
                std::this_thread::yield();
            warps.settle(crew.live, ready);
            if(ready.isEmpty())
                breakDeadlock(ready);
            return line(ready);
        }

        //! Links the runners of `threads` into the next round, and returns the first.
        Runner& line(ThreadSet const& threads)
        {
            Crew& crew = *m_crew;
            if(threads != crew.round)
            {
                crew.round = threads;
                Runner head{};
                Runner* last = &head;
                threads.forEach([&](std::size_t thread) { link(*last, crew.byThread[thread]), last = last->next; });
                link(*last, nullptr);
                crew.firstOfRound = head.next;
            }
            return *crew.firstOfRound;
        }

        [[gnu::cold]] void breakDeadlock(ThreadSet& ready)
        {
            m_blocksLeft = 1;
            if(!m_failure)
                m_failure = std::make_exception_ptr(
                    std::runtime_error{"alpaka: some lanes of a warp never reach an operation that others wait in; "
                                       "AccCpuChecked names the place"});
            warps.releaseAll(ready);
        }

        Runner m_caller;
        std::unique_ptr<Crew> m_crew;
        Tally m_openVote;
        Tally m_closedVote;
        Loop m_loop = nullptr;
        std::exception_ptr m_failure;
    };
}
