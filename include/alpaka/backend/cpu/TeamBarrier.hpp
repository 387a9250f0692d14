// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/parts/VoteResult.hpp>
#include <alpaka/core/thread/Counter.hpp>

#include <cstddef>
#include <mutex>
#include <utility>

namespace alpaka::detail::cpu
{
    //! A barrier for system threads, which goes on without those that have left. Unlike a std::barrier, it counts
    //! predicates, and takes all members back for the next block.
    class TeamBarrier
    {
    public:
        explicit TeamBarrier(std::size_t members) : m_members(members)
        {
        }

        VoteResult vote(bool predicate)
        {
            std::unique_lock lock{m_mutex};
            bool const isFirst = m_open.threadCount++ == 0;
            m_open.trueCount += predicate ? 1 : 0;
            auto const round = m_rounds.value();
            closeIfComplete();
            lock.unlock();
            m_rounds.await(round + 1);
            // The next round cannot overwrite these, as it needs this thread.
            return {m_closed.threadCount, m_closed.trueCount, isFirst};
        }

        //! Once all members have left, the barrier is ready for all of them again.
        void leave()
        {
            std::lock_guard const lock{m_mutex};
            if(++m_absent == m_members)
                m_absent = 0;
            else
                closeIfComplete();
        }

    private:
        void closeIfComplete()
        {
            if(static_cast<std::size_t>(m_open.threadCount) + m_absent != m_members)
                return;
            m_closed = std::exchange(m_open, {});
            m_rounds.add();
        }

        std::mutex m_mutex;
        std::size_t m_members;
        std::size_t m_absent = 0;
        VoteResult m_open;
        VoteResult m_closed;
        Counter m_rounds;
    };
}
