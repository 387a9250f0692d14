// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/checker/Multiprocessor.hpp>
#include <alpaka/backend/cpu/checker/SystemThread.hpp>
#include <alpaka/backend/cpu/fiber/ThreadLocalPool.hpp>
#include <alpaka/backend/cpu/fiber/TsanFiber.hpp>
#include <alpaka/core/Integer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <list>
#include <string>
#include <utility>
#include <vector>

namespace alpaka::detail::cpu::checker
{
    //! Runs a grid on the calling system thread, as a small GPU might that does everything in an awkward order.
    //!
    //! Each step belongs to a random thread of a random multiprocessor. The first multiprocessor always takes the
    //! lowest block that is left, so a block may wait for an earlier one; the others take blocks at random.
    class Checker
    {
    public:
        static constexpr std::uint64_t multiprocessorCount = 4;

        struct Shape
        {
            std::uint64_t blocks;
            std::uint64_t threads;
            std::size_t variableBytes;
            std::size_t dynamicBytes;
            std::uint64_t residentBlocks = multiprocessorCount;
            //! Whether the kernel keeps a block's state in thread-local variables, as plain CUDA does. Each
            //! multiprocessor then gets a system thread, and those take turns.
            bool needsSystemThreads = false;
        };

        Checker(
            Reporter reporter,
            Shape const& shape,
            void const* launch,
            decltype(KernelThread::Scheduler::runKernel) runKernel)
            : m_state{std::move(reporter)}
            , m_shuffledBlocks(m_state.shuffler.permutation(shape.blocks))
            , m_hasBegun(shape.blocks)
            , m_blocksLeft(shape.blocks)
            , m_needsSystemThreads(shape.needsSystemThreads)
        {
            becomeScheduler();
            m_state.scheduler.launch = launch;
            m_state.scheduler.runKernel = runKernel;

            auto const count = min(shape.blocks, shape.residentBlocks);
            for(std::uint64_t number = 0; number != count; ++number)
                addMultiprocessor(number, shape, min<std::uint64_t>(shape.threads, maxTsanFibers / count));
        }

        void run()
        {
            orderAllAccesses();
            try
            {
                while(advance())
                {
                }
            }
            catch(...)
            {
                // An exception out of the kernel is the likelier cause of whatever followed it.
                if(!m_state.failure)
                    m_state.failure = std::current_exception();
                orderAllAccesses();
                abandonThreads();
                std::rethrow_exception(m_state.failure);
            }
            orderAllAccesses();
            if(m_state.failure)
                std::rethrow_exception(m_state.failure);
        }

    private:
        //! Makes kernel threads switch back to the calling system thread from now on.
        void becomeScheduler()
        {
            m_schedulerStack = {};
            m_state.scheduler.adoptCaller(m_schedulerStack);
            m_state.scheduler.exceptions = &Exceptions::ofThisThread();
        }

        void addMultiprocessor(std::uint64_t number, Shape const& shape, std::uint64_t tsanFiberCount)
        {
            if(m_needsSystemThreads)
                // This starts the thread, so that ThreadSanitizer orders the kernel's threads after that.
                m_systemThreads[number].run([] {});
            std::vector<Stack*> stacks;
            while(stacks.size() != shape.threads)
                stacks.push_back(&m_stacks[m_stacksInUse++]);
            std::vector<void*> tsanFibers;
            while(tsanFibers.size() != tsanFiberCount)
                tsanFibers.push_back(m_tsanFibers[number * tsanFiberCount + tsanFibers.size()].fiber());
            m_multiprocessors.emplace_back(
                m_state,
                std::move(stacks),
                std::move(tsanFibers),
                GuardedMemory{shape.variableBytes, shape.dynamicBytes});
        }

        //! Lets one thread take a step. Returns false once the grid has finished.
        bool advance()
        {
            // Reservoir sampling: the nth candidate replaces the choice with probability 1/n.
            Multiprocessor* chosen = nullptr;
            std::uint64_t candidates = 0;
            for(auto& multiprocessor : m_multiprocessors)
            {
                if(multiprocessor.isIdle() && m_blocksLeft != 0 && !m_state.failure)
                    multiprocessor.begin(takeBlock(&multiprocessor == &m_multiprocessors.front()));
                if(!multiprocessor.canStep())
                    continue;
                ++candidates;
                if(m_state.shuffler.below(candidates) == 0)
                    chosen = &multiprocessor;
            }
            if(chosen == nullptr)
                return openGridBarrier();
            if(m_needsSystemThreads)
                stepOnSystemThread(*chosen);
            else
                chosen->step();
            if(m_state.watchdog.hasExpired())
                reportGridError("no thread can go on: all wait, or poll for values that nothing changes");
            return true;
        }

        //! A change of system thread is costly, so the multiprocessor takes a random number of steps there.
        void stepOnSystemThread(Multiprocessor& multiprocessor)
        {
            auto const isChosen = [&](Multiprocessor const& other) { return &other == &multiprocessor; };
            auto const place = std::find_if(m_multiprocessors.begin(), m_multiprocessors.end(), isChosen);
            m_systemThreads[static_cast<std::size_t>(std::distance(m_multiprocessors.begin(), place))].run(
                [&]
                {
                    TsanIgnoreScope const ignored;
                    becomeScheduler();
                    auto steps = 1 + m_state.shuffler.below(2 * multiprocessor.threads().size());
                    for(; steps != 0 && multiprocessor.canStep(); --steps)
                        multiprocessor.step();
                });
        }

        std::uint64_t takeBlock(bool wantsLowest)
        {
            while(m_hasBegun[m_lowestBlock])
                ++m_lowestBlock;
            while(m_hasBegun[m_shuffledBlocks.back()])
                m_shuffledBlocks.pop_back();
            auto const block = wantsLowest ? m_lowestBlock : m_shuffledBlocks.back();
            m_hasBegun[block] = true;
            --m_blocksLeft;
            return block;
        }

        //! Releases the blocks that wait at a grid barrier. Returns false if there are none.
        bool openGridBarrier()
        {
            Site const* barrier = nullptr;
            for(auto const& multiprocessor : m_multiprocessors)
            {
                if(multiprocessor.isIdle())
                    continue;
                if(barrier != nullptr && !isSameSite(*barrier, multiprocessor.gridBarrier()))
                    reportGridError("threads wait at different barriers");
                barrier = &multiprocessor.gridBarrier();
            }
            orderAllAccesses();
            for(auto& multiprocessor : m_multiprocessors)
                if(!multiprocessor.isIdle())
                    multiprocessor.openBarrier();
            return barrier != nullptr;
        }

        //! Tells ThreadSanitizer that all earlier accesses of the host and the kernel threads precede all later ones.
        void orderAllAccesses()
        {
            for(auto const& multiprocessor : m_multiprocessors)
                multiprocessor.ordering.releaseAll(this);
            releaseAndAcquire(nullptr, this, this);
            for(auto const& multiprocessor : m_multiprocessors)
                multiprocessor.ordering.acquireAll(this);
        }

        [[noreturn]] void reportGridError(std::string const& mistake) const
        {
            std::string details;
            for(auto const& multiprocessor : m_multiprocessors)
                if(!multiprocessor.isIdle())
                    details += m_state.reporter.describeThreads(multiprocessor.threads());
            if(m_blocksLeft != 0)
                details += join(
                    {"\n  ", m_blocksLeft, " blocks cannot begin, as only ", m_multiprocessors.size(), " run at once"});
            m_state.reporter.reportError(mistake, details);
        }

        //! As on a GPU, the threads end where they are. Unwinding them could reach a noexcept function and end the
        //! program.
        void abandonThreads()
        {
            for(std::size_t stack = 0; stack != m_stacksInUse; ++stack)
                m_stacks[stack].forgetFrames();
            m_tsanFibers.discard();
        }

        TsanIgnoreScope m_ignored;
        LaunchState m_state;
        StackRecord m_schedulerStack;
        ThreadLocalPool<Stack> m_stacks;
        std::size_t m_stacksInUse = 0;
        ThreadLocalPool<TsanFiber> m_tsanFibers;
        ThreadLocalPool<SystemThread> m_systemThreads;
        std::list<Multiprocessor> m_multiprocessors;
        std::vector<std::uint64_t> m_shuffledBlocks;
        std::vector<bool> m_hasBegun;
        std::uint64_t m_lowestBlock = 0;
        std::uint64_t m_blocksLeft;
        bool m_needsSystemThreads;
    };
}
