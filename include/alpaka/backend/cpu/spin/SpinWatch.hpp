// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A thread that waits for another on volatile memory or a `std::atomic` never calls the library. So a timer samples
//! each system thread that runs a kernel, and suspends such a thread from within the signal's handler.
//!
//! A thread that is computing must not be suspended: it may hold a lock, or be halfway through one of the plain updates
//! that stand for atomics. The watch therefore waits until all of its registers and its stack have come round to the
//! same bits. A computation would have changed some of them.

#include <alpaka/backend/cpu/spin/Spinners.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Sanitizers.hpp>

// ThreadSanitizer holds signals back until the next call into it. Programs for alpaka-cc must not get <signal.h>.
#if !defined(__GLIBC__) || !(defined(__x86_64__) || defined(__aarch64__)) || ALPAKA_DETAIL_TSAN \
    || ALPAKA_DETAIL_DEVICE_PASS || defined(__ALPAKA_CC__)

namespace alpaka::detail::cpu
{
    struct NoSpinScope
    {
        explicit NoSpinScope(Spinners&)
        {
        }
    };

    using SpinScope = NoSpinScope;
}

#else

#    include <alpaka/backend/cpu/fiber/SignalHook.hpp>
#    include <alpaka/backend/cpu/spin/Interruption.hpp>
#    include <alpaka/backend/cpu/spin/ThreadTimer.hpp>
#    include <alpaka/core/Environment.hpp>
#    include <alpaka/core/KeepLoaded.hpp>

#    include <algorithm>
#    include <array>
#    include <atomic>
#    include <cstddef>
#    include <cstdint>
#    include <cstdlib>
#    include <memory>
#    include <utility>

namespace alpaka::detail::cpu
{
    //! The latest states in which samples have found a thread during one turn.
    class StateHistory
    {
    public:
        //! Records the state, and returns whether the thread is going round in a circle.
        bool showsSpin(Interruption const& sample, Spinners& threads)
        {
            // The registers come first, since they are few, and valgrind would report a read of unwritten locals.
            if(!hasSeen(sample.digestOfIntegerRegisters()))
                return false;
            void const* const top = threads.topOfStack(sample.frame());
            // One repeat might be a single instruction that has waited for a page.
            return sample.depthBelow(top) <= maxDepth && hasSeen(sample.digestUpTo(top)) && ++m_repeats >= 2;
        }

    private:
        static constexpr std::size_t maxDepth = std::size_t{8} << 20;

        bool hasSeen(std::size_t digest)
        {
            if(std::find(m_digests.begin(), m_digests.end(), digest) != m_digests.end())
                return true;
            m_digests[m_oldest++ % m_digests.size()] = digest;
            return false;
        }

        std::array<std::size_t, 256> m_digests{};
        std::size_t m_oldest = 0;
        std::uint64_t m_repeats = 0;
    };

    //! Watches one system thread. A launch makes no system call, unless the timer has lapsed since the last one.
    class SpinWatch
    {
    public:
        //! Watches `threads` until the end of the scope.
        class Scope
        {
        public:
            [[gnu::noinline]] explicit Scope(Spinners& threads) : m_watch(ofThisThread())
            {
                if(m_watch != nullptr)
                    m_outer = m_watch->turnTo(&threads);
            }

            Scope(Scope const&) = delete;
            Scope& operator=(Scope const&) = delete;

            [[gnu::noinline]] ~Scope()
            {
                if(m_watch != nullptr)
                    m_watch->turnTo(m_outer);
            }

        private:
            SpinWatch* m_watch;
            Spinners* m_outer = nullptr;
        };

    private:
        using Duration = std::chrono::nanoseconds;

        static constexpr Duration slowPeriod = std::chrono::milliseconds{20};
        static constexpr Duration quickPeriod = std::chrono::microseconds{30};
        static constexpr unsigned quickSamplesAfterSpin = 128;

        struct Process
        {
            SignalHook<SpinWatch> hook;
            pthread_once_t once = PTHREAD_ONCE_INIT;
            std::atomic<std::uint64_t> progress{0}; //!< It grows when a sample finds that a block has ended.
        };

        ALPAKA_DETAIL_PROCESS_WIDE static Process& process()
        {
            static constinit Process shared;
            return shared;
        }

        static SpinWatch* ofThisThread()
        {
            pthread_once(&process().once, &install);
            return process().hook.ensureState();
        }

        [[gnu::cold]] static void install()
        {
            keepLibraryLoaded(); // The handler is code of this library.
            process().hook.install(ThreadTimer::signalNumber, &handle, SA_RESTART);
            pthread_atfork(nullptr, nullptr, &renewInChild);
        }

        //! A forked child has none of its parent's timers.
        [[gnu::cold]] static void renewInChild()
        {
            if(SpinWatch* const watch = process().hook.state())
            {
                std::construct_at(&watch->m_slowTimer, CLOCK_THREAD_CPUTIME_ID);
                std::construct_at(&watch->m_quickTimer, CLOCK_MONOTONIC);
                watch->m_isTicking = false;
            }
        }

        //! Returns the threads that it has watched so far.
        Spinners* turnTo(Spinners* threads)
        {
            Spinners* const before = m_threads;
            m_hasTurned = true;
            std::atomic_signal_fence(std::memory_order_seq_cst);
            m_threads = threads;
            std::atomic_signal_fence(std::memory_order_seq_cst);
            bool const hasSpun = threads != nullptr && threads->code == m_spinningCode;
            if(hasSpun || m_quickSamples != 0 || (threads != nullptr && !m_isTicking)) [[unlikely]]
            {
                m_quickSamples = hasSpun ? quickSamplesAfterSpin : 0;
                m_quickTimer.stop();
                startTimer();
            }
            return before;
        }

        void startTimer()
        {
            m_isTicking = true;
            if(m_quickSamples != 0)
                m_quickTimer.start(quickPeriod);
            else
                m_slowTimer.start(slowPeriod);
        }

        [[gnu::cold]] static void handle(int number, siginfo_t* info, void* context)
        {
            SpinWatch* const watch = process().hook.state();
            if(watch != nullptr && (watch->m_slowTimer.hasSent(*info) || watch->m_quickTimer.hasSent(*info)))
                watch->take(Interruption{context});
            else
                process().hook.passOn(number, info, context);
        }

        void take(Interruption const& sample)
        {
            m_isTicking = m_threads != nullptr;
            if(!m_isTicking)
                return;
            bool const spins = showsSpin(sample);
            // A library that the kernel calls, such as the C library, may hold a lock.
            bool const givesWay = spins && m_threads->canPreempt(sample.frame()) && sample.isBeside(m_threads->code);
            if(givesWay)
            {
                m_spinningCode = m_threads->code;
                m_quickSamples = quickSamplesAfterSpin;
            }
            else if(m_sampledAt - m_stalledSince > m_limit)
                abortForSpin();
            else if(m_quickSamples != 0)
                --m_quickSamples;
            startTimer();
            if(!givesWay)
                return;
            sample.restoreModes();
            m_threads->preempt(sample.frame());
        }

        bool showsSpin(Interruption const& sample)
        {
            Duration const sampledBefore = std::exchange(m_sampledAt, processorTime());
            Spinners::Turn const before = std::exchange(m_turn, m_threads->turn());
            bool const hasEndedBlock = std::exchange(m_hasTurned, false) || m_turn.blocksLeft != before.blocksLeft;
            std::uint64_t const progress = process().progress += hasEndedBlock ? 1 : 0;
            if(hasEndedBlock || m_turn != before)
                m_history = {};
            // A thread that has hardly run since the last sample may be in the same state without spinning.
            bool const hasRun = m_sampledAt - sampledBefore >= quickPeriod / 2;
            bool const spins = hasRun && m_history.showsSpin(sample, *m_threads);
            if(std::exchange(m_progress, progress) != progress || !spins)
                m_stalledSince = m_sampledAt;
            return spins;
        }

        static Duration processorTime()
        {
            timespec time{};
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
            return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
        }

        [[noreturn]] static void abortForSpin()
        {
            constexpr char message[]
                = "alpaka: a kernel thread spins on memory, and the other threads of its block cannot run; put a "
                  "mem_fence or an atomic into its loop, or raise ALPAKA_SPIN_LIMIT_MS if it waits for the host\n";
            [[maybe_unused]] auto const written = write(STDERR_FILENO, message, sizeof(message) - 1);
            std::abort();
        }

        Duration m_limit{
            std::chrono::milliseconds{numberFromEnvironment("ALPAKA_SPIN_LIMIT_MS", 30'000, 100, 86'400'000)}};
        //! It counts processor time, so it leaves a sleeping thread alone. But it fires only at the system's ticks.
        ThreadTimer m_slowTimer{CLOCK_THREAD_CPUTIME_ID};
        //! Once a thread of a kernel has spun, more are likely to.
        ThreadTimer m_quickTimer{CLOCK_MONOTONIC};
        Spinners* m_threads = nullptr;
        void const* m_spinningCode = nullptr; //!< The last kernel in which a thread has spun.
        bool m_hasTurned = false;
        bool m_isTicking = false;
        unsigned m_quickSamples = 0;
        Duration m_sampledAt{};
        Duration m_stalledSince{}; //!< Since then, every sample has shown a spin, and no block has ended.
        std::uint64_t m_progress = 0;
        Spinners::Turn m_turn{};
        StateHistory m_history;
    };

    using SpinScope = SpinWatch::Scope;
}

#endif
