// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/checker/Multiprocessor.hpp>
#include <alpaka/backend/cpu/checker/Venue.hpp>
#include <alpaka/backend/cpu/fiber/Supply.hpp>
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
            //! Whether the kernel keeps what belongs to a block in thread-local variables. Each multiprocessor then
            //! gets a system thread, and they take turns.
            bool needsVenues = false;
        };

        Checker(
            Subject subject,
            Shape const& shape,
            void const* launch,
            decltype(KernelThread::Host::runKernel) runKernel)
            : m_commons{std::move(subject)}
            , m_shuffledBlocks(m_commons.dice.permutation(shape.blocks))
            , m_hasBegun(shape.blocks)
            , m_blocksLeft(shape.blocks)
            , m_needsVenues(shape.needsVenues)
        {
            becomeHost();
            m_commons.host.launch = launch;
            m_commons.host.runKernel = runKernel;

            auto const count = min(shape.blocks, shape.residentBlocks);
            for(std::uint64_t number = 0; number != count; ++number)
                addMultiprocessor(number, shape, min<std::uint64_t>(shape.threads, mostIdentities / count));
        }

        void run()
        {
            joinAll();
            try
            {
                while(advance())
                {
                }
            }
            catch(...)
            {
                // An exception out of the kernel is the likelier cause of whatever followed it.
                if(!m_commons.failure)
                    m_commons.failure = std::current_exception();
                joinAll();
                abandonThreads();
                std::rethrow_exception(m_commons.failure);
            }
            joinAll();
            if(m_commons.failure)
                std::rethrow_exception(m_commons.failure);
        }

    private:
        //! Kernel threads switch back to the calling system thread from now on.
        void becomeHost()
        {
            m_commons.host.adoptCaller(m_hostStack = {});
            m_commons.host.exceptions = &Exceptions::ofThisThread();
        }

        void addMultiprocessor(std::uint64_t number, Shape const& shape, std::uint64_t identityCount)
        {
            if(m_needsVenues)
                m_venues[number].run([] {}); // so that the kernel's threads are ordered after its start
            std::vector<Stack*> stacks;
            while(stacks.size() != shape.threads)
                stacks.push_back(&m_stacks[m_stacksInUse++]);
            std::vector<void*> identities;
            while(identities.size() != identityCount)
                identities.push_back(m_identities[number * identityCount + identities.size()].fiber());
            m_multiprocessors.emplace_back(
                m_commons,
                std::move(stacks),
                std::move(identities),
                GuardedMemory{shape.variableBytes, shape.dynamicBytes});
        }

        //! False once the grid has finished.
        bool advance()
        {
            Multiprocessor* chosen = nullptr;
            std::uint64_t candidates = 0;
            for(auto& multiprocessor : m_multiprocessors)
            {
                if(multiprocessor.isIdle() && m_blocksLeft != 0 && !m_commons.failure)
                    multiprocessor.begin(takeBlock(&multiprocessor == &m_multiprocessors.front()));
                if(multiprocessor.canStep() && m_commons.dice.roll(++candidates) == 0)
                    chosen = &multiprocessor;
            }
            if(chosen == nullptr)
                return openGridBarrier();
            if(m_needsVenues)
                stepAtVenue(*chosen);
            else
                chosen->step();
            if(m_commons.patience.hasRunOut())
                accuseGrid("no thread can go on: all wait, or poll for values that nothing changes");
            return true;
        }

        //! A visit is costly, so it lasts for a random number of steps.
        void stepAtVenue(Multiprocessor& multiprocessor)
        {
            auto const isChosen = [&](Multiprocessor const& other) { return &other == &multiprocessor; };
            auto const place = std::find_if(m_multiprocessors.begin(), m_multiprocessors.end(), isChosen);
            m_venues[static_cast<std::size_t>(std::distance(m_multiprocessors.begin(), place))].run(
                [&]
                {
                    Unobserved const unobserved;
                    becomeHost();
                    auto steps = 1 + m_commons.dice.roll(2 * multiprocessor.threads().size());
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

        //! False if no block waits.
        bool openGridBarrier()
        {
            Site const* barrier = nullptr;
            for(auto const& multiprocessor : m_multiprocessors)
            {
                if(multiprocessor.isIdle())
                    continue;
                if(barrier != nullptr && !isSamePlace(*barrier, multiprocessor.gridBarrier()))
                    accuseGrid("threads wait at different barriers");
                barrier = &multiprocessor.gridBarrier();
            }
            joinAll();
            for(auto& multiprocessor : m_multiprocessors)
                if(!multiprocessor.isIdle())
                    multiprocessor.openBarrier();
            return barrier != nullptr;
        }

        //! Orders all that the host and the kernel threads have done before all that they will do.
        void joinAll()
        {
            for(auto const& multiprocessor : m_multiprocessors)
                multiprocessor.ordering.sendAll(this);
            signal(nullptr, this, this);
            for(auto const& multiprocessor : m_multiprocessors)
                multiprocessor.ordering.receiveAll(this);
        }

        [[noreturn]] void accuseGrid(std::string const& mistake) const
        {
            std::string details;
            for(auto const& multiprocessor : m_multiprocessors)
                if(!multiprocessor.isIdle())
                    details += m_commons.subject.whereabouts(multiprocessor.threads());
            if(m_blocksLeft != 0)
                details += join(
                    {"\n  ", m_blocksLeft, " blocks cannot begin, as only ", m_multiprocessors.size(), " run at once"});
            m_commons.subject.accuse(mistake, details);
        }

        //! As on a GPU, they end where they stand. Unwinding them would end the program in a noexcept function.
        void abandonThreads()
        {
            for(std::size_t stack = 0; stack != m_stacksInUse; ++stack)
                m_stacks[stack].forgetFrames();
            m_identities.discard();
        }

        Unobserved m_unobserved;
        Commons m_commons;
        StackRecord m_hostStack;
        Supply<Stack> m_stacks;
        std::size_t m_stacksInUse = 0;
        Supply<Identity> m_identities;
        Supply<Venue> m_venues;
        std::list<Multiprocessor> m_multiprocessors;
        std::vector<std::uint64_t> m_shuffledBlocks;
        std::vector<bool> m_hasBegun;
        std::uint64_t m_lowestBlock = 0;
        std::uint64_t m_blocksLeft;
        bool m_needsVenues;
    };
}
