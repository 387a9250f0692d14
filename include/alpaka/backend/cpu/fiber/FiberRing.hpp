// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/fiber/FiberRingBase.hpp>
#include <alpaka/backend/cpu/fiber/Stack.hpp>
#include <alpaka/backend/cpu/fiber/ThreadLocalPool.hpp>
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
    class FiberRing : public FiberRingBase
    {
        friend FiberRingBase;

    public:
        //! Runs the threads of `self` in every block, calling `finishBlock` after each. Once a thread has stopped,
        //! it does not throw.
        using Loop = void (*)(FiberRing& ring, Fiber& self);

        FiberRing(std::uint64_t threadCount, std::uint64_t blockCount) : FiberRingBase(blockCount)
        {
            m_caller.next = m_caller.fastNext = nullptr;
            m_caller.first = 0;
            m_caller.end = static_cast<std::uint16_t>(threadCount);
            warps.resize(threadCount);
        }

        //! Throws what the first failing thread threw, once its block has finished.
        void run(Loop loop)
        {
            m_loop = loop;
            try
            {
                loop(*this, m_caller);
            }
            catch(...)
            {
                noteFailure();
            }
            if(m_schedule != nullptr)
                suspendOutOfLine(m_caller, m_caller.end - 1U); // lets the fibers leave their loops
            if(m_failure)
                std::rethrow_exception(m_failure);
        }

        //! Counts towards the barrier at which the caller stops next. Afterwards, `votes` has the result.
        bool castVote(bool predicate)
        {
            m_openVote.trueCount += predicate ? 1 : 0;
            return m_openVote.threadCount++ == 0;
        }

        [[nodiscard]] VoteResult const& votes() const
        {
            return m_closedVote;
        }

        //! Lets the others run, as `thread` may be waiting for one of them.
        [[gnu::noinline]] void poll(Fiber& self, std::uint32_t thread)
        {
            announcePoll(thread);
            suspendOutOfLine(self, thread);
        }

        //! The next stop of `thread` is a poll.
        void announcePoll(std::uint32_t thread)
        {
            ensureSchedule().polling.insert(thread);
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
        struct Schedule
        {
            explicit Schedule(std::size_t threadCount)
                : fibers(new Fiber[threadCount])
                , byThread(new Fiber*[threadCount])
                , finished(new Fiber*[threadCount])
            {
            }

            ThreadSet live; //!< Not yet finished with the block.
            ThreadSet all;
            ThreadSet polling;
            ThreadSet round;
            Fiber* firstOfRound = nullptr;
            std::unique_ptr<Fiber[]> fibers;
            std::unique_ptr<Fiber*[]> byThread;
            std::size_t fiberCount = 0;
            std::unique_ptr<Fiber*[]>
                finished; //!< With the running block, in order. `live` lacks the first `erasedCount`.
            std::size_t erasedCount = 0;
            unsigned idleRounds = 0;
            ThreadLocalPool<Stack> stacks;
            ThreadLocalPool<TsanFiber> tsanFibers;
            StackRecord callersStack;
        };

        [[gnu::noinline]] Resumed suspendOutOfLine(Fiber& self, std::uint32_t thread) final
        {
            if(Fiber& next = pickNext(self, thread); &next != &self)
                self.switchTo(next, this, *m_exceptions, Order::Shown);
            return {this, &self};
        }

        Fiber& pickNext(Fiber& self, std::uint32_t thread)
        {
            if(self.fastNext != nullptr)
                return *self.fastNext;
            try
            {
                ensureSchedule();
                if(thread + 1 != self.end)
                    split(self, thread);
            }
            catch(...) // out of memory, so the thread does not stop after all
            {
                warps.withdraw(thread);
                if(m_schedule != nullptr)
                    m_schedule->polling.erase(thread);
                throw;
            }
            return self.next != nullptr ? *self.next : nextRound();
        }

        Schedule& ensureSchedule()
        {
            if(m_schedule == nullptr)
            {
                m_schedule = std::make_unique<Schedule>(m_caller.end);
                m_finishedEnd = m_schedule->finished.get();
                m_exceptions = &Exceptions::ofThisThread();
                m_caller.adoptCaller(m_schedule->callersStack);
                m_schedule->firstOfRound = &m_caller;
                add(m_caller);
            }
            return *m_schedule;
        }

        void add(Fiber& fiber)
        {
            auto const thread = fiber.end - 1U;
            m_schedule->byThread[thread] = &fiber;
            m_schedule->all.insert(thread);
            m_schedule->live.insert(thread);
            m_schedule->round.insert(thread);
        }

        //! A new fiber takes the threads behind `thread`, and the next turn. This is the block's first round.
        void split(Fiber& self, std::uint32_t thread)
        {
            Schedule& schedule = *m_schedule;
            auto const number = schedule.fiberCount;
            Fiber& fiber = schedule.fibers[number];
            fiber.prepare(
                schedule.stacks[number], &serve, ALPAKA_DETAIL_TSAN ? schedule.tsanFibers[number].fiber() : nullptr);
            ++schedule.fiberCount;
            fiber.first = static_cast<std::uint16_t>(thread + 1);
            fiber.end = std::exchange(self.end, fiber.first);
            link(fiber, self.next);
            link(self, &fiber);
            add(self);
            add(fiber);
        }

        static void link(Fiber& fiber, Fiber* next)
        {
            fiber.next = next;
            fiber.fastNext = fiber.first != 0 && fiber.first + 1 == fiber.end ? next : nullptr;
        }

        ALPAKA_DETAIL_UNWATCHED static void serve(Registers* from, Registers* registers, void* common)
        {
            ALPAKA_DETAIL_OUTERMOST_FRAME;
            auto& self = *static_cast<Fiber*>(registers);
            self.begin(from);
            FiberRing& ring = *static_cast<FiberRing*>(common);
            ring.m_loop(ring, self);
            self.switchTo(self.next != nullptr ? *self.next : ring.m_caller, &ring, *ring.m_exceptions, Order::Shown);
        }

        Fiber& nextRound()
        {
            Schedule& schedule = *m_schedule;
            auto const finishedCount = static_cast<std::size_t>(m_finishedEnd - schedule.finished.get());
            if(finishedCount == schedule.fiberCount + 1)
            {
                m_finishedEnd = schedule.finished.get();
                schedule.erasedCount = 0;
                m_isFinished = --m_blocksLeft == 0;
                return line(schedule.live = schedule.all);
            }
            while(schedule.erasedCount != finishedCount)
                schedule.live.erase(schedule.finished[schedule.erasedCount++]->end - 1U);

            if(schedule.polling.isEmpty() && !warps.isAnyoneWaiting())
            {
                m_closedVote = std::exchange(m_openVote, {});
                return line(schedule.live);
            }

            ThreadSet ready = std::exchange(schedule.polling, {});
            // What they poll for may be up to another system thread, which may need this core.
            if(!ready.isEmpty() && ++schedule.idleRounds % 32 == 0)
                std::this_thread::yield();
            warps.settle(schedule.live, ready);
            if(ready.isEmpty())
                breakDeadlock(ready);
            return line(ready);
        }

        //! Links the runners of `threads` into the next round, and returns the first.
        Fiber& line(ThreadSet const& threads)
        {
            Schedule& schedule = *m_schedule;
            if(threads != schedule.round)
            {
                schedule.round = threads;
                Fiber head{};
                Fiber* last = &head;
                threads.forEach([&](std::size_t thread) { link(*last, schedule.byThread[thread]), last = last->next; });
                link(*last, nullptr);
                schedule.firstOfRound = head.next;
            }
            return *schedule.firstOfRound;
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

        Fiber m_caller;
        std::unique_ptr<Schedule> m_schedule;
        VoteResult m_openVote;
        VoteResult m_closedVote;
        Loop m_loop = nullptr;
        std::exception_ptr m_failure;
    };
}
