// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The engine that runs threads as fibers. This file has what must be inlined into a kernel; FiberRuntime.inl has the
//! rest.

#include <alpaka/backend/contract/Atomics.hpp>
#include <alpaka/backend/cpu/fiber/FiberRingBase.hpp>
#include <alpaka/backend/cpu/loops/Markers.hpp>
#include <alpaka/backend/cpu/warp/WarpExchange.hpp>
#include <alpaka/dialect/engine/Cpu.hpp>

#include <cstdint>

namespace alpaka::detail::dialect
{
    //! The state of the running kernel thread. g++ addresses separate variables more cheaply than members, and knows
    //! that a kernel's stores do not alias these types.
    namespace current
    {
        enum class Count : unsigned
        {
        };

        inline constinit thread_local cpu::FiberRingBase* ring = nullptr;
        inline constinit thread_local cpu::Fiber* fiber = nullptr;
        inline constinit thread_local cpu::WarpExchange* warps = nullptr;
        //! This is 0 when a thread begins, 1 when it resumes, and grows with each atomic and fence. Each file has its
        //! own copy, which not even a `char*` can alias. `used` makes the compiler assume that another file's functions
        //! can change it.
        [[gnu::used]] static constinit thread_local Count polls{};
        //! The address range of the program's thread-local variables, which include its shared memory.
        inline constinit thread_local std::uintptr_t localsBegin = 0;
        inline constinit thread_local std::uintptr_t localsBytes = 0;
    }

    // Each of these acts for the running thread. After `castVote` and `announcePoll`, the thread must call `suspend`.
    bool castVote(bool predicate);
    void announcePoll();
    int trueVotes();
    void waitForGrid();
    void noteFailure() noexcept;

    //! threadIdx as one vector, which takes one move to save and one to restore.
    using PackedIndex = unsigned __attribute__((vector_size(16), may_alias));

    ALPAKA_FN_INLINE PackedIndex& packedIndex()
    {
        return *reinterpret_cast<PackedIndex*>(&threadIdx);
    }

    //! Lets the block's other threads run. They overwrite the thread-local state, so it is restored afterwards.
    ALPAKA_FN_INLINE void suspend()
    {
        auto* ring = current::ring;
        auto* fiber = current::fiber;
        PackedIndex const index = packedIndex();
        cpu::FiberRingBase::suspend(ring, fiber, index[3]);
        packedIndex() = index;
        current::fiber = fiber;
        current::polls = current::Count{1};
    }

    ALPAKA_FN_INLINE void barrier(Site)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsBarrier());
        suspend();
    }

    ALPAKA_FN_INLINE int countTrue(bool predicate, Site)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(static_cast<int>(alpakaLoopsSumAtBarrier(predicate ? 1 : 0)));
        castVote(predicate);
        suspend();
        return trueVotes();
    }

    inline void gridBarrier(Site)
    {
        bool const isFirst = castVote(true);
        suspend();
        if(isFirst)
            waitForGrid();
        suspend();
    }

    ALPAKA_FN_INLINE std::uint64_t warpCollective(WarpCall const& call, Site)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(cpu::warpCollectiveInLoops(call));
        current::warps->submit(threadRank(), call);
        suspend();
        return current::warps->resultOf(threadRank());
    }

    [[gnu::noinline]] inline void yield()
    {
        announcePoll();
        suspend();
    }

    //! Counts an atomic or a fence, and now and then lets the other threads run. `earlier` is `current::polls`, read
    //! before the operation, so that the count can stay in a register.
    ALPAKA_FN_INLINE void poll(current::Count earlier)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsPoll());
        auto polls = static_cast<unsigned>(earlier) + 1;
        if(polls == cpu::pollsPerTurn) [[unlikely]]
        {
            yield();
            polls = 1;
        }
        current::polls = current::Count{polls};
    }

    inline void pause(Site)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsPoll());
        yield();
    }

    //! The rewriter of text puts this into a loop that may spin on volatile memory.
    ALPAKA_FN_INLINE constexpr void pollVolatile()
    {
        if(!__builtin_is_constant_evaluated())
            poll(current::polls);
    }

    inline void noteWidth(int, Site)
    {
    }

    ALPAKA_FN_INLINE void orderAccesses(Scope scope)
    {
        if(scope == Scope::Block)
            __atomic_signal_fence(__ATOMIC_SEQ_CST);
        else
            __atomic_thread_fence(__ATOMIC_SEQ_CST);
    }

    ALPAKA_FN_INLINE void fence(Scope scope, Site)
    {
        orderAccesses(scope);
        poll(current::polls);
    }

    //! A block's threads take turns, so among them a plain update is atomic.
    template<typename TOp, typename T, typename... TOperands>
    ALPAKA_FN_INLINE T update(Scope scope, Site, T* address, TOperands... operands)
    {
        auto const polls = current::polls;
        auto const offset = reinterpret_cast<std::uintptr_t>(address) - current::localsBegin;
        T old;
        if(scope == Scope::Block || offset < current::localsBytes) [[likely]] // The other branch is slow in any case.
            old = TOp{}(address, operands...);
        else
            old = portableAtomicOp<TOp, __ATOMIC_RELAXED>(address, operands...);
        poll(polls);
        return old;
    }
}
