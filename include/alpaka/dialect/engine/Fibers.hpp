// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The fast engine. Only what must be inlined into a kernel is here; the runtime library has the ring itself.

#include <alpaka/backend/cpu/fiber/Relay.hpp>
#include <alpaka/backend/cpu/parts/Update.hpp>
#include <alpaka/dialect/engine/Cpu.hpp>

#include <cstdint>

namespace alpaka::detail::dialect
{
    //! The running kernel thread's place in its ring. The numbers are bit-fields for the reason of `Coordinates`.
    struct Seat
    {
        cpu::Relay* ring;
        cpu::Runner* runner;
        char const* localsBegin; //!< The program's thread-local variables, and so its shared memory.
        char const* localsEnd;
        unsigned thread : 32, polls : 32, hasStopped : 32;
    };

    inline constinit thread_local Seat seat{};

    // Each acts for `seat`. After the first three, the thread must stop.
    bool castVote(bool aye);
    void post(cpu::WarpCall::Kind kind, unsigned source, unsigned lanes, std::uint64_t value);
    void announcePoll();
    int countedAyes();
    std::uint64_t warpResult();
    void waitForGrid();
    void noteFailure() noexcept;

    ALPAKA_FN_INLINE unsigned threadRank()
    {
        return seat.thread;
    }

    ALPAKA_FN_INLINE void sitDown(unsigned thread, unsigned x, unsigned y, unsigned z)
    {
        assign(threadIdx, x, y, z);
        seat.thread = thread;
    }

    //! Lets the block's other threads run. They overwrite the seat, so the thread takes it again afterwards.
    ALPAKA_FN_INLINE void stop()
    {
        auto* ring = seat.ring;
        auto* runner = seat.runner;
        unsigned const thread = seat.thread, x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
        cpu::Relay::stop(ring, runner, thread);
        sitDown(thread, x, y, z);
        seat.ring = ring;
        seat.runner = runner;
        seat.hasStopped = 1;
    }

    ALPAKA_FN_INLINE void barrier(Site)
    {
        stop();
    }

    ALPAKA_FN_INLINE int countAyes(bool aye, Site)
    {
        castVote(aye);
        stop();
        return countedAyes();
    }

    inline void gridBarrier(Site)
    {
        bool const isFirst = castVote(true);
        stop();
        if(isFirst)
            waitForGrid();
        stop();
    }

    ALPAKA_FN_INLINE std::uint64_t meet(cpu::WarpCall const& call, Site)
    {
        post(call.kind, call.source, static_cast<unsigned>(call.lanes), call.value);
        stop();
        return warpResult();
    }

    [[gnu::noinline]] inline void giveWay()
    {
        announcePoll();
        stop();
    }

    ALPAKA_FN_INLINE void poll()
    {
        if(++seat.polls % cpu::pollsPerTurn == 0) [[unlikely]]
            giveWay();
    }

    inline void pause(Site)
    {
        giveWay();
    }

    inline void noteWidth(int, Site)
    {
    }

    ALPAKA_FN_INLINE void fence(Scope scope, Site)
    {
        if(scope == Scope::Block)
            __atomic_signal_fence(__ATOMIC_SEQ_CST);
        else
            __atomic_thread_fence(__ATOMIC_SEQ_CST);
        poll();
    }

    //! A block's threads take turns, so among them a plain update is atomic.
    template<typename TOp, typename T, typename... TOperands>
    ALPAKA_FN_INLINE T update(Scope scope, Site, T* address, TOperands... operands)
    {
        auto const* const place = reinterpret_cast<char const*>(address);
        bool const isWithinBlock = scope == Scope::Block || (place >= seat.localsBegin && place < seat.localsEnd);
        T const old = isWithinBlock ? TOp{}(address, operands...)
                                    : cpu::updateAtomically<TOp, __ATOMIC_RELAXED>(address, operands...);
        poll();
        return old;
    }
}
