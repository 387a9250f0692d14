// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Free atomics, which are those without an accelerator. A kernel's thread may wait for another through them too, so
//! they tell whatever schedules the threads on the calling system thread.

#include <alpaka/backend/contract/Atomics.hpp>
#include <alpaka/backend/cpu/loops/Markers.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail::cpu
{
    struct FreeAtomicListener
    {
        //! Null outside a kernel whose threads take turns, as in forEach.
        ALPAKA_DETAIL_PROCESS_WIDE ALPAKA_FN_INLINE static FreeAtomicListener*& current()
        {
            static constinit thread_local FreeAtomicListener* listener = nullptr;
            return listener;
        }

        //! Gets the arguments of a thread context's `noteAtomic`. It may suspend the caller.
        void (*notify)(FreeAtomicListener& self, void const* address, std::uint64_t operands, bool hasChanged);
        std::uint64_t countdown; //!< The number of atomics up to the next `notify`, or 0 for none.
    };

    //! Replaces the calling system thread's listener until the end of the scope.
    class ListenerScope
    {
    public:
        explicit ListenerScope(FreeAtomicListener& listener)
            : m_outer(std::exchange(FreeAtomicListener::current(), &listener))
        {
        }

        ListenerScope(ListenerScope const&) = delete;
        ListenerScope& operator=(ListenerScope const&) = delete;

        ~ListenerScope()
        {
            FreeAtomicListener::current() = m_outer;
        }

    private:
        FreeAtomicListener* m_outer;
    };

    //! The compiler knows that a kernel's numbers do not alias this type.
    enum class Tracked : unsigned
    {
    };

    //! What a thread loop and a listener tell each other.
    struct ThreadTrack
    {
        Tracked entered; //!< The rank of the thread that the loop has entered last.
        Tracked resumptions; //!< It changes when a free atomic has suspended that thread.
    };

    using ExchangeTrack = ThreadTrack (*)(ThreadTrack);

    //! Each file has its own track, whose address is never taken, so no access of a kernel can alias it. Only a call
    //! that the compiler cannot see into may reach it. Any such call may end in a free atomic, even of another file.
    namespace file
    {
        [[maybe_unused]] static constinit thread_local Tracked entered{};
        [[maybe_unused]] static constinit thread_local Tracked resumptions{};

        [[maybe_unused]] static ThreadTrack exchangeTrack(ThreadTrack track)
        {
            ThreadTrack const old{entered, resumptions};
            entered = track.entered;
            resumptions = track.resumptions;
            return old;
        }
    }

    //! Counts an atomic. Returns the listener if that is to be notified of this one, and else null.
    ALPAKA_FN_INLINE FreeAtomicListener* dueListener()
    {
        auto* const listener = FreeAtomicListener::current();
        if(listener == nullptr || --listener->countdown != 0) [[likely]]
            return nullptr;
        return listener;
    }

    template<typename TOp, typename T, typename... TOperands>
    ALPAKA_FN_INLINE void noteFreeAtomic(T* address, T old, TOperands... operands)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsPoll());
        auto* const listener = dueListener();
        if(listener == nullptr)
            return;
        bool const hasChanged = bitCast<BitsOf<T>>(TOp::template next<T>(old, operands...)) != bitCast<BitsOf<T>>(old);
        listener->notify(*listener, address, (bitCast<BitsOf<T>>(operands) + ...), hasChanged);
    }

    //! The pass for clang inserts a call behind each read of volatile memory, which so counts as an atomic.
    inline void noteVolatileRead(void const* address) noexcept
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsPoll());
        if(auto* const listener = dueListener())
            listener->notify(*listener, address, 0, false);
    }
}

#if !ALPAKA_DETAIL_DEVICE_PASS
template<typename T>
struct alpaka::detail::DeviceAtomics<T, void>
{
    template<typename TOp, typename... TOperands>
    ALPAKA_FN_INLINE static T apply(T* address, TOperands... operands)
    {
        T const old = portableAtomicOp<TOp, __ATOMIC_RELAXED>(address, operands...);
        cpu::noteFreeAtomic<TOp>(address, old, operands...);
        return old;
    }
};
#endif
