// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Environment.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/thread/Counter.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace alpaka::detail::cpu::checker
{
    //! A thread's latest atomics, which tell a wait from a loop that is working through its data.
    class PollHistory
    {
    public:
        //! False if the thread has just done the same.
        bool isNew(void const* address, std::uint64_t operands)
        {
            std::pair const poll{address, operands};
            if(std::find(m_polls.begin(), m_polls.end(), poll) != m_polls.end())
                return false;
            m_polls[m_oldest++ % m_polls.size()] = poll;
            return true;
        }

    private:
        std::array<std::pair<void const*, std::uint64_t>, 8> m_polls{};
        std::size_t m_oldest = 0;
    };

    //! Runs out when threads have done nothing but poll for long.
    class Watchdog
    {
    public:
        void noteProgress()
        {
            m_polls = 0;
            m_waited = 0;
        }

        void notePoll()
        {
            if(++m_polls % pollsPerReading != 0)
                return;
            // A longer gap was spent computing, or in a debugger.
            auto const now = monotonicTime();
            m_waited += min(now - std::exchange(m_lastReading, now), 5 * millisecond);
        }

        [[nodiscard]] bool hasExpired() const
        {
            return m_waited >= m_limit;
        }

    private:
        static constexpr std::uint64_t pollsPerReading = 1024;
        static constexpr Nanoseconds millisecond = 1'000'000;

        Nanoseconds m_limit
            = static_cast<Nanoseconds>(numberFromEnvironment("ALPAKA_CHECK_PATIENCE_MS", 2000, 100, 86'400'000))
            * millisecond;
        Nanoseconds m_waited = 0;
        Nanoseconds m_lastReading = 0;
        std::uint64_t m_polls = 0;
    };
}
