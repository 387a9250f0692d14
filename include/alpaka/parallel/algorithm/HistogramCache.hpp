// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

namespace alpaka::detail
{
    //! A block's direct-mapped cache, in shared memory, of bins in global memory. Atomics on one global address take
    //! turns, so the frequent bins must be counted here. A sample of each tile finds them.
    template<unsigned TThreads, unsigned TSlots, typename TAcc, typename TCounter>
    class HistogramCache
    {
    public:
        static constexpr unsigned noBin = highest<unsigned>;

        ALPAKA_FN_ACC HistogramCache(TAcc const& acc, TCounter* bins)
            : m_acc(acc)
            , m_bins(bins)
            , m_shared(declareSharedVar<Shared, 0>(acc))
            , m_thread(getIdx<Block, Threads>(acc)[0])
            , m_rotation(getIdx<Grid, Blocks>(acc)[0] * 2'654'435'761U >> 8 | 1)
        {
            for(unsigned slot = m_thread; slot < TSlots; slot += TThreads)
            {
                m_shared.tags[slot] = noBin;
                m_shared.counts[slot] = 0;
            }
        }

        //! Every thread of the block offers a bin, or `noBin`. Of those that want one slot, any may get it.
        ALPAKA_FN_ACC void admit(unsigned bin) const
        {
            unsigned const slot = slotOf(bin);
            syncBlockThreads(m_acc);
            bool const evicts = bin != noBin && m_shared.tags[slot] != bin;
            if(evicts)
                writeBack(slot);
            syncBlockThreads(m_acc);
            if(evicts)
                atomicExch(m_acc, &m_shared.tags[slot], bin, hierarchy::Threads{});
            syncBlockThreads(m_acc);
        }

        //! It ignores `noBin`. \pre `admit` has been called.
        ALPAKA_FN_ACC void count(unsigned bin) const
        {
            if(bin == noBin)
                return;
            if(unsigned const slot = slotOf(bin); m_shared.tags[slot] == bin)
                atomicAdd(m_acc, &m_shared.counts[slot], 1U, hierarchy::Threads{});
            else
                atomicAdd(m_acc, m_bins + bin, 1, hierarchy::Blocks{});
        }

        //! Every thread of the block calls this last.
        ALPAKA_FN_ACC void flush() const
        {
            syncBlockThreads(m_acc);
            for(unsigned slot = m_thread; slot < TSlots; slot += TThreads)
                writeBack(slot);
        }

    private:
        struct Shared
        {
            unsigned tags[TSlots];
            unsigned counts[TSlots];
        };

        //! Neighbouring bins get different slots. Which distant bins share one differs from block to block.
        [[nodiscard]] ALPAKA_FN_ACC unsigned slotOf(unsigned bin) const
        {
            return (bin + bin / TSlots * m_rotation) % TSlots;
        }

        ALPAKA_FN_ACC void writeBack(unsigned slot) const
        {
            if(unsigned const count = atomicExch(m_acc, &m_shared.counts[slot], 0U, hierarchy::Threads{}); count != 0)
                atomicAdd(m_acc, m_bins + m_shared.tags[slot], static_cast<TCounter>(count), hierarchy::Blocks{});
        }

        TAcc const& m_acc;
        TCounter* m_bins;
        Shared& m_shared;
        unsigned m_thread;
        unsigned m_rotation;
    };
}
