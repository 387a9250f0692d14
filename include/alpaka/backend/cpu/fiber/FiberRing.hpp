// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/fiber/FiberRingBase.hpp>
#include <alpaka/backend/cpu/fiber/Stack.hpp>
#include <alpaka/backend/cpu/fiber/ThreadLocalPool.hpp>
#include <alpaka/backend/cpu/fiber/ThreadSet.hpp>
#include <alpaka/backend/cpu/fiber/TsanFiber.hpp>
#include <alpaka/backend/cpu/parts/VoteResult.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <stdexcept>
#include <thread>
#include <utility>

namespace alpaka::detail::cpu
{
    //! Takes the place of `Warps` in a ring whose warps have one lane.
    struct NoWarps
    {
        // clang-format off
        void resize(std::size_t) {}
        static void cancel(std::size_t) {}
        static bool isAnyoneWaiting() { return false; }
        static void completeAll(ThreadSet const&, ThreadSet&) {}
        static void releaseAll(ThreadSet&) {}
        // clang-format on
    };

    //! Runs the threads of consecutive blocks on one system thread.
    //!
    //! The caller starts as the only fiber, so a kernel that never waits is a plain loop. When a thread is suspended, a
    //! new fiber takes over the threads behind it, for this block and the later ones.
    //!
    //! Fibers take turns in rounds, in the order of their threads. A thread at a barrier just switches to the next
    //! fiber, since all others will have arrived by its next turn. Only a thread that returns, polls or waits for its
    //! warp records that. From those records, the last fiber of a round works out which fibers run in the next.
    template<typename TWarps>
    class FiberRing : public FiberRingBase
    {
        friend FiberRingBase;

    public:
        //! Runs the threads of `self` in every block, and calls `finishBlock` after each. It may throw only as long as
        //! no thread has been suspended.
        using Loop = void (*)(FiberRing& ring, Fiber& self);

        FiberRing(std::uint64_t threadCount, std::uint64_t blockCount) : FiberRingBase(blockCount)
        {
            m_caller.next = nullptr;
            m_caller.fastNext = nullptr;
            m_caller.first = 0;
            m_caller.end = static_cast<std::uint16_t>(threadCount);
            warps.resize(threadCount);
        }

        //! Runs all blocks. Rethrows the first exception of a thread, in which case no further block starts.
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
                suspendOutOfLine(m_caller, m_caller.end - 1U); // This lets the other fibers leave their loops.
            if(m_failure)
                std::rethrow_exception(m_failure);
        }

        //! Adds a vote to the barrier at which the caller is suspended next, after which `votes` has the result.
        //! Returns true for the first thread that votes.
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

        //! Returns the fiber on whose stack `frame` lies. Fibers run in order, so it searches on from the last one
        //! found.
        Fiber& fiberAt(void const* frame)
        {
            std::size_t const count = m_schedule != nullptr ? m_schedule->fiberCount : 0;
            for(std::size_t tried = 0; tried != count; ++tried)
            {
                std::size_t& number = m_schedule->lastFound;
                if(m_schedule->fibers[number].hasOnStack(frame))
                    return m_schedule->fibers[number];
                number = number + 1 != count ? number + 1 : 0;
            }
            return m_caller;
        }

        //! Marks the next suspension of `thread` as a poll, after which it runs again without waiting for the others.
        void announcePoll(std::uint32_t thread)
        {
            ensureSchedule().polling.insert(thread);
        }

        //! Records the current exception, and makes this block the last. Call it from a catch block.
        [[gnu::cold]] void noteFailure() noexcept
        {
            if(!m_failure)
                m_failure = std::current_exception();
            m_blocksLeft = 1;
        }

        [[no_unique_address]] TWarps warps;

    protected:
        //! In a block's round 0, a fiber runs its threads one after another. Later it runs only its last.
        [[nodiscard]] std::uint64_t round() const
        {
            return m_round;
        }

        [[nodiscard]] bool isCaller(Fiber const& fiber) const
        {
            return &fiber == &m_caller;
        }

        //! \pre No thread has run.
        [[nodiscard]] bool hasOneThread() const
        {
            return m_caller.end == 1;
        }

    private:
        //! The state that is needed only once a thread has been suspended. In the sets, a fiber is represented by its
        //! last thread.
        struct Schedule
        {
            explicit Schedule(std::size_t threadCount)
                : fibers(new Fiber[threadCount])
                , byThread(new Fiber*[threadCount])
                , finished(new Fiber*[threadCount])
            {
            }

            ThreadSet live; //!< The fibers that have not finished the block.
            ThreadSet all;
            ThreadSet polling;
            ThreadSet round; //!< The fibers that are linked at present.
            Fiber* firstOfRound = nullptr;
            std::unique_ptr<Fiber[]> fibers;
            std::unique_ptr<Fiber*[]> byThread;
            std::size_t fiberCount = 0;
            std::size_t lastFound = 0;
            std::unique_ptr<Fiber*[]> finished; //!< The fibers that have finished the block, in that order.
            std::size_t erasedCount = 0; //!< How many of `finished` have been erased from `live`.
            unsigned pollingRounds = 0;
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

        //! Returns the fiber that runs after `thread` is suspended, which may be `self` again.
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
            catch(...) // There is no memory for a fiber, so the thread is not suspended after all.
            {
                warps.cancel(thread);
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

        //! Gives the threads behind `thread` to a new fiber, which runs next. \pre This is the block's first round.
        void split(Fiber& self, std::uint32_t thread)
        {
            Schedule& schedule = *m_schedule;
            auto const number = schedule.fiberCount;
            Fiber& fiber = schedule.fibers[number];
            fiber.prepare(
                schedule.stacks[number],
                &fiberMain,
                ALPAKA_DETAIL_TSAN ? schedule.tsanFibers[number].fiber() : nullptr);
            ++schedule.fiberCount;
            fiber.first = static_cast<std::uint16_t>(thread + 1);
            fiber.end = self.end;
            self.end = fiber.first;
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

        ALPAKA_DETAIL_UNWATCHED static void fiberMain(Registers* from, Registers* registers, void* common)
        {
            ALPAKA_DETAIL_OUTERMOST_FRAME;
            auto& self = *static_cast<Fiber*>(registers);
            self.begin(from);
            FiberRing& ring = *static_cast<FiberRing*>(common);
            ring.m_loop(ring, self);
            self.switchTo(self.next != nullptr ? *self.next : ring.m_caller, &ring, *ring.m_exceptions, Order::Shown);
        }

        //! Decides which fibers run in the next round, and returns the first.
        Fiber& nextRound()
        {
            Schedule& schedule = *m_schedule;
            auto const finishedCount = static_cast<std::size_t>(m_finishedEnd - schedule.finished.get());
            if(finishedCount == schedule.fiberCount + 1)
            {
                m_finishedEnd = schedule.finished.get();
                schedule.erasedCount = 0;
                m_round = 0;
                countFinishedBlock();
                schedule.live = schedule.all;
                return linkRound(schedule.live);
            }
            ++m_round;
            for(; schedule.erasedCount != finishedCount; ++schedule.erasedCount)
                schedule.live.erase(schedule.finished[schedule.erasedCount]->end - 1U);

            // If no thread polls or waits for its warp, all are at the barrier, which now opens.
            if(schedule.polling.isEmpty() && !warps.isAnyoneWaiting())
            {
                m_closedVote = std::exchange(m_openVote, {});
                return linkRound(schedule.live);
            }

            ThreadSet ready = std::exchange(schedule.polling, {});
            // The polling threads may be waiting for another system thread, which may need this core.
            if(!ready.isEmpty() && ++schedule.pollingRounds % 32 == 0)
                std::this_thread::yield();
            warps.completeAll(schedule.live, ready);
            if(ready.isEmpty())
                breakDeadlock(ready);
            return linkRound(ready);
        }

        //! Links the fibers of `threads` into the next round, and returns the first.
        Fiber& linkRound(ThreadSet const& threads)
        {
            Schedule& schedule = *m_schedule;
            if(threads != schedule.round)
            {
                schedule.round = threads;
                Fiber head{};
                Fiber* last = &head;
                threads.forEach(
                    [&](std::size_t thread)
                    {
                        link(*last, schedule.byThread[thread]);
                        last = last->next;
                    });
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
        std::uint64_t m_round = 0;
        Loop m_loop = nullptr;
        std::exception_ptr m_failure;
    };
}
