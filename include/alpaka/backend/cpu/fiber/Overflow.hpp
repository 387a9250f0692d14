// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! When a fiber overflows into its guard zone, prints which setting to raise. The fault then takes its usual course.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The inaccessible addresses below a stack. Each system thread has a list of its own fibers' zones. A signal
    //! handler reads it, so it is no standard container.
    struct GuardZone
    {
        char* begin = nullptr;
        char* end = nullptr;
        GuardZone* next = nullptr;
        GuardZone** link = nullptr; //!< The pointer that points to this zone.

        void joinList(GuardZone** first)
        {
            if(first == nullptr)
                return;
            next = *first;
            link = first;
            if(next != nullptr)
                next->link = &next;
            *first = this;
        }

        void leaveList() const
        {
            if(link != nullptr)
                *link = next;
            if(next != nullptr)
                next->link = link;
        }
    };
}

#ifdef __ALPAKA_CC__

// <signal.h> would take names such as `signal` away from CUDA programs, so alpaka-cc's runtime defines these.
namespace alpaka::detail::cpu
{
    ALPAKA_DETAIL_PROCESS_WIDE GuardZone** watchedZones();
    ALPAKA_DETAIL_PROCESS_WIDE void watchZonesOf(GuardZone** owner);
}

#else

#    include <alpaka/backend/cpu/fiber/SignalHook.hpp>
#    include <alpaka/core/KeepLoaded.hpp>

#    include <pthread.h>
#    include <signal.h> // NOLINT(modernize-deprecated-headers): for POSIX
#    include <unistd.h>

namespace alpaka::detail::cpu
{
    //! A handler of SIGSEGV that runs before the program's own.
    class OverflowReporter
    {
    public:
        static void install()
        {
            hook().install(SIGSEGV, &handle, SA_ONSTACK);
        }

        //! Returns the head of the calling thread's list, or null if the system has no room for it. \pre `install` has
        //! returned.
        static GuardZone** zonesOfThisThread()
        {
            ThreadWatch* const watch = hook().ensureState();
            return watch != nullptr ? &watch->zones : nullptr;
        }

        static void watchZonesOf(GuardZone** owner)
        {
            if(ThreadWatch* const watch = hook().ensureState())
                watch->watched = owner;
        }

    private:
        //! A thread's guard zones, and a stack for the signal handler, since the fiber's own is used up by then. It
        //! outlives the stacks, which are `thread_local`.
        class ThreadWatch
        {
        public:
            ThreadWatch()
            {
                if(currentSignalStack() != nullptr)
                    return;
                stack_t own{};
                own.ss_sp = m_signalStack;
                own.ss_size = sizeof(m_signalStack);
                sigaltstack(&own, nullptr);
            }

            ThreadWatch(ThreadWatch const&) = delete;
            ThreadWatch& operator=(ThreadWatch const&) = delete;

            ~ThreadWatch()
            {
                stack_t none{};
                none.ss_flags = SS_DISABLE;
                if(currentSignalStack() == m_signalStack)
                    sigaltstack(&none, nullptr);
            }

            GuardZone* zones = nullptr;
            GuardZone** watched = &zones;

        private:
            static void* currentSignalStack()
            {
                stack_t current{};
                return sigaltstack(nullptr, &current) == 0 && (current.ss_flags & SS_DISABLE) == 0 ? current.ss_sp
                                                                                                   : nullptr;
            }

            //! The program's handler runs on it too. It takes memory only when used.
            char m_signalStack[std::size_t{256} << 10];
        };

        ALPAKA_DETAIL_PROCESS_WIDE static SignalHook<ThreadWatch>& hook()
        {
            static constinit SignalHook<ThreadWatch> shared;
            return shared;
        }

        ALPAKA_DETAIL_UNWATCHED static bool isInGuardZone(void const* address)
        {
            ThreadWatch const* const watch = hook().state();
            for(auto const* zone = watch != nullptr ? *watch->watched : nullptr; zone != nullptr; zone = zone->next)
                if(address >= zone->begin && address < zone->end)
                    return true;
            return false;
        }

        ALPAKA_DETAIL_UNWATCHED static void handle(int number, siginfo_t* info, void* context)
        {
            constexpr char message[]
                = "alpaka: a kernel thread has overflowed its stack; raise ALPAKA_FIBER_STACK_KIB, "
                  "or use smaller local arrays and less recursion\n";
            bool const isFault = info->si_code > 0; // Otherwise a process has sent the signal.
            if(isFault && isInGuardZone(info->si_addr))
            {
                [[maybe_unused]] auto const written = write(STDERR_FILENO, message, sizeof(message) - 1);
            }

            if(hook().passOn(number, info, context))
                return;
            hook().uninstall(number); // A fault happens again when we return.
            if(!isFault)
                raise(number);
        }
    };

    //! Returns the head of the calling thread's list of zones, or null. The first call in a process installs the
    //! handler.
    [[gnu::noinline]] ALPAKA_DETAIL_PROCESS_WIDE inline GuardZone** watchedZones()
    {
        static pthread_once_t once = PTHREAD_ONCE_INIT; // A fork could leave a static's guard locked, but not this.
        keepLibraryLoaded(); // The handler is code of this library.
        pthread_once(&once, &OverflowReporter::install);
        return OverflowReporter::zonesOfThisThread();
    }

    //! Makes the calling thread report overflows of another thread's fibers. `owner` is the list of that thread, which
    //! must outlive the caller.
    [[gnu::noinline]] ALPAKA_DETAIL_PROCESS_WIDE inline void watchZonesOf(GuardZone** owner)
    {
        if(owner != nullptr)
            OverflowReporter::watchZonesOf(owner);
    }
}

#endif
