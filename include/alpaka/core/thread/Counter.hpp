// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Config.hpp>
#include <alpaka/core/thread/Fork.hpp>

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <cstdint>
#include <ctime>
#include <mutex>

namespace alpaka::detail
{
    using Nanoseconds = std::int64_t;

    //! <chrono> would do, but is among the slowest headers to compile.
    inline Nanoseconds monotonicTime()
    {
        timespec now{};
        clock_gettime(CLOCK_MONOTONIC, &now);
        return now.tv_sec * Nanoseconds{1'000'000'000} + now.tv_nsec;
    }

    //! A number that only grows, and that threads can wait for. A waiter spins briefly, then sleeps.
    //! Reaching a value makes visible what its contributors wrote before.
    class Counter
    {
    public:
        [[nodiscard]] std::uint64_t value() const
        {
            return m_value.load();
        }

        //! Returns the new value. The counter must outlive this call, even if a waiter has already left.
        std::uint64_t add(std::uint64_t amount = 1)
        {
            auto const sum = m_value.fetch_add(amount) + amount;
            if(m_sleepers.load() != 0)
                wakeSleepers();
            return sum;
        }

        void await(std::uint64_t target)
        {
            if(value() < target)
                spinThenSleep(target);
        }

        //! Whether `target` was reached within `patience`.
        [[gnu::noinline]] bool spin(std::uint64_t target, Nanoseconds patience) const
        {
            if(poll(target))
                return true;
            auto const start = monotonicTime();
            while(!poll(target))
            {
                auto const waited = monotonicTime() - start;
                if(waited > patience)
                    return false;
                if(waited > spinBeforeYielding)
                    sched_yield();
            }
            return true;
        }

        //! Forgets the waiters, which a forked child does not have.
        void restartAt(std::uint64_t value)
        {
            renewInChild(*this);
            m_value = value;
        }

    private:
        //! The thread we wait for may need this very core.
        static constexpr Nanoseconds spinBeforeYielding{4'000};
        //! A few times the cost of sleeping and being woken.
        static constexpr Nanoseconds spinBeforeSleeping{300'000};

        bool poll(std::uint64_t target) const
        {
            for(int attempt = 0; attempt != 8; ++attempt)
            {
                if(value() >= target)
                    return true;
#if defined(__x86_64__) && !ALPAKA_DETAIL_DEVICE_PASS
                asm volatile("pause");
#endif
            }
            return false;
        }

        [[gnu::noinline]] void spinThenSleep(std::uint64_t target)
        {
            if(spin(target, spinBeforeSleeping))
                return;
            std::lock_guard const lock{m_mutex};
            ++m_sleepers; // before reading the value, as add() writes the value before reading this
            while(value() < target)
                pthread_cond_wait(&m_changed, m_mutex.native_handle());
            --m_sleepers;
        }

        [[gnu::noinline]] void wakeSleepers()
        {
            std::lock_guard const lock{m_mutex};
            pthread_cond_broadcast(&m_changed);
        }

        std::atomic<std::uint64_t> m_value{0};
        std::atomic<std::uint64_t> m_sleepers{0};
        std::mutex m_mutex;
        pthread_cond_t m_changed = PTHREAD_COND_INITIALIZER; //!< <condition_variable> is slow to compile.
    };
}
