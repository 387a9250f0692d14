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
    //! The running kernel thread's place in its ring. g++ addresses separate variables more cheaply than members, and
    //! knows that a kernel's stores do not reach those of these types.
    namespace seat
    {
        enum class Count : unsigned
        {
        };

        enum class Progress
        {
            Unbroken,
            HasStopped
        };

        inline constinit thread_local cpu::Relay* ring = nullptr;
        inline constinit thread_local cpu::Runner* runner = nullptr;
        inline constinit thread_local Progress progress{};
        inline constinit thread_local Count polls{};
        //! The program's thread-local variables, and so its shared memory.
        inline constinit thread_local char const *localsBegin = nullptr, *localsEnd = nullptr;
    }

    // Each acts for the running thread. After the first three, the thread must stop.
    bool castVote(bool aye);
    void post(cpu::WarpCall::Kind kind, unsigned source, unsigned lanes, std::uint64_t value);
    void announcePoll();
    int countedAyes();
    std::uint64_t warpResult();
    void waitForGrid();
    void noteFailure() noexcept;

    //! Lets the block's other threads run. They overwrite the seat, so the thread takes it again afterwards.
    ALPAKA_FN_INLINE void stop()
    {
        // As one vector, the index takes one move each way.
        using Index = unsigned __attribute__((vector_size(16), may_alias));
        auto* ring = seat::ring;
        auto* runner = seat::runner;
        Index const index = *reinterpret_cast<Index const*>(&threadIdx);
        cpu::Relay::stop(ring, runner, index[3]);
        *reinterpret_cast<Index*>(&threadIdx) = index;
        seat::runner = runner;
        seat::progress = seat::Progress::HasStopped;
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
        auto const polls = static_cast<unsigned>(seat::polls) + 1;
        seat::polls = seat::Count{polls};
        if(polls % cpu::pollsPerTurn == 0) [[unlikely]]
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
        bool const isWithinBlock = scope == Scope::Block || (place >= seat::localsBegin && place < seat::localsEnd);
        T const old = isWithinBlock ? TOp{}(address, operands...)
                                    : cpu::updateAtomically<TOp, __ATOMIC_RELAXED>(address, operands...);
        poll();
        return old;
    }
}
