// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The calls through which a kernel tells the LLVM pass in tools/alpaka-loops what it does. None has a definition,
//! since the pass replaces them all. ALPAKA_LOOPS says that the compiler has loaded it.

#include <alpaka/api/kernel/WarpCall.hpp>

#include <cstddef>
#include <cstdint>

#if defined(ALPAKA_LOOPS) && defined(__clang__) && !defined(__CUDA__) && !defined(__HIP__)
#    define ALPAKA_DETAIL_HAS_LOOPS 1

extern "C"
{
    //! Runs `thread(state)` for each of the `width * rows` threads of a block, and returns true. If the pass has
    //! declined, it runs none and returns false. Nothing may change `state` meanwhile.
    //! The last five arguments are constants. A kernel without barriers gets loops only in blocks of at least
    //! `minWidthWithoutCut`, and none if that is 0. `name` is the kernel's, or ends in `[TKernel = NAME]`.
    //! `afterVolatileRead` is null if every wait in the kernel has a poll already. Otherwise the pass looks for waits
    //! itself, and has that function called with the address of each volatile read, on fibers too.
    bool alpakaLoopsRunBlock(
        void const* state,
        unsigned width,
        unsigned rows,
        void* dynamicShared,
        std::size_t sharedCapacity,
        void (*thread)(),
        unsigned lanes,
        unsigned minWidthWithoutCut,
        char const* name,
        void (*afterVolatileRead)(void const*)) noexcept;

    //! True in the code that the pass inlines into such a thread, which alone may call the functions below. It must be
    //! the whole condition of an `if`.
    bool alpakaLoopsAreOn() noexcept;

    //! The thread's linear index, and what that is within a warp and within rows of the block's width.
    unsigned alpakaLoopsRank() noexcept;
    unsigned alpakaLoopsLane() noexcept;
    unsigned alpakaLoopsColumn() noexcept;
    unsigned alpakaLoopsRow() noexcept;
    unsigned alpakaLoopsWidth() noexcept;

    //! The shared variable of this key. All arguments are constants.
    void* alpakaLoopsDeclare(void const* key, std::size_t bytes, std::size_t alignment) noexcept;
    void* alpakaLoopsDynamicShared() noexcept;

    //! Gives the thread a thread-local variable of its own, uninitialised, in the place of this one.
    void alpakaLoopsLocalise(void const* variable) noexcept;

    //! Stands for what only a fiber has. If code that the pass cannot see might read it, the pass declines.
    void* alpakaLoopsFiberState() noexcept;

    //! Follows an atomic or a fence, with which the thread may be waiting for another.
    void alpakaLoopsPoll() noexcept;

    void alpakaLoopsBarrier() noexcept;
    unsigned alpakaLoopsSumAtBarrier(unsigned value) noexcept;

    //! `lanes` is a mask. A lane that has returned votes false, and its value is 0.
    void alpakaLoopsWarpSync(std::uint64_t lanes) noexcept;
    std::uint64_t alpakaLoopsBallot(std::uint64_t lanes, bool predicate) noexcept;
    std::uint64_t alpakaLoopsShuffle(std::uint64_t lanes, std::uint64_t value, unsigned source) noexcept;
}

namespace alpaka::detail::cpu
{
    //! \pre Loops are on.
    [[gnu::always_inline]] inline std::uint64_t warpCollectiveInLoops(WarpCall const& call)
    {
        if(call.kind == WarpCall::Shuffle)
            return alpakaLoopsShuffle(call.lanes, call.value, call.source);
        if(call.kind == WarpCall::Ballot)
            return alpakaLoopsBallot(call.lanes, call.value != 0);
        if(call.kind == WarpCall::ActiveMask)
            return alpakaLoopsBallot(~std::uint64_t{0}, true);
        alpakaLoopsWarpSync(call.lanes);
        return 0;
    }
}

//! Returns the value if the kernel runs as loops. The code that follows is then for fibers.
#    define ALPAKA_DETAIL_IN_LOOPS_RETURN(...) \
        if(alpakaLoopsAreOn()) \
        return __VA_ARGS__
#else
#    define ALPAKA_DETAIL_HAS_LOOPS 0
#    define ALPAKA_DETAIL_IN_LOOPS_RETURN(...)
#endif
