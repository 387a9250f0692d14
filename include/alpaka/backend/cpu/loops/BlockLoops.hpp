// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Runs blocks without fibers, where the LLVM pass has turned a kernel into loops over its threads. This serves
//! alpaka's kernels and plain CUDA alike.

#include <alpaka/backend/cpu/fiber/ThreadSet.hpp>
#include <alpaka/backend/cpu/loops/Markers.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>

#if ALPAKA_DETAIL_HAS_LOOPS
namespace alpaka::detail::cpu
{
    static_assert(maxBlockThreads == 1024, "the pass has the same limit");

    //! For a kernel without barriers that is also inlined into `runThreadLoop`, which runs on through narrower blocks.
    inline constexpr unsigned minWidthBesideGridRows = 16;

    struct BlockSize
    {
        unsigned width;
        unsigned rows;
        void* dynamicShared;
        std::size_t sharedCapacity;
    };

    //! `TBlock` is a kernel together with the index of a block. It has:
    //! - the constants `lanes`, `minWidthWithoutCut`, `name` and `afterVolatileRead`, as `alpakaLoopsRunBlock` takes
    //!   them;
    //! - `runThread() const`, which calls the kernel with the indices of the markers;
    //! - `advance()`, which moves on to the next block.
    template<typename TBlock>
    class BlockLoops
    {
    public:
        //! Returns false, and runs nothing, if these blocks need fibers. After an exception, the other threads finish
        //! their block, and no further block starts.
        static bool run(TBlock const& first, std::uint64_t count, BlockSize const& size)
        {
            std::exception_ptr failure;
            for(State state{first, &failure}; count != 0 && !failure; --count)
            {
                if(!alpakaLoopsRunBlock(
                       &state,
                       size.width,
                       size.rows,
                       size.dynamicShared,
                       size.sharedCapacity,
                       reinterpret_cast<void (*)()>(&runThread),
                       TBlock::lanes,
                       TBlock::minWidthWithoutCut,
                       TBlock::name,
                       TBlock::afterVolatileRead))
                    return false;
                state.block.advance();
            }
            if(failure)
                std::rethrow_exception(failure);
            return true;
        }

    private:
        struct State
        {
            TBlock block;
            std::exception_ptr* failure;
        };

        static void runThread(State const& state) noexcept
        {
            try
            {
                state.block.runThread();
            }
            catch(...)
            {
                noteFailure(*state.failure);
            }
        }

        [[gnu::cold]] static void noteFailure(std::exception_ptr& failure) noexcept
        {
            if(!failure)
                failure = std::current_exception();
        }
    };
}
#endif
