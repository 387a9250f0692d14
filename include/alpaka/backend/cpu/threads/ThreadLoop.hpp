// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The loop over the threads of a block, for alpaka's kernels and for plain CUDA alike. Every file of plain CUDA
//! includes this header, so it must stay cheap to compile.

#include <alpaka/backend/cpu/fiber/FiberRingBase.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A kernel together with the indices of the thread that runs next. AccCursor passes them in an accelerator, and
    //! the dialect's BuiltInCursor in `threadIdx` and `blockIdx`.
    //!
    //! A thread's rank is its linear index in the block. A row is the threads of a block that differ only in x. A grid
    //! row continues such a row through the neighbouring blocks.
    template<typename T>
    concept ThreadCursor = requires(T& cursor, int rank, std::uint64_t blockCount) {
        // The running fiber and its ring. After a switch, `resume` receives them in registers.
        cursor.resume(cursor.ring(), cursor.fiber());

        // Moves to the thread of this rank, which is the fiber's first or follows the previous row. Returns the rank
        // at which to stop, no later than the end of the row or of the fiber's threads.
        rank = cursor.enterRow(rank);
        // The cursor counts along the row for itself, in the type of the kernel's indices.
        cursor.isInRow();
        cursor.enterNextThread();
        rank = cursor.rank();

        // Calls the kernel, and records an exception in the ring. Returns false only if the thread was not suspended.
        cursor.runThread();

        // One fiber advances the block that all share, by no more than `blocksLeftInRow()`. Each then enters it.
        cursor.skipBlocks(blockCount);
        cursor.enterBlock();
        // Returns false if the ring has finished, and else `enterNextBlock(cursor)`. This runs once a block, so a
        // cursor may keep it out of line to save compile time.
        cursor.finishBlock();

        // Whether the cursor supports `runGridRows`, and, once a thread has run, whether the compiler has proved that
        // the kernel may run in that order.
        T::hasGridRows;
        cursor.allowsGridRows();
    };

    //! Waits until all fibers have finished the block, and enters the next. Returns false after the last block.
    ALPAKA_FN_INLINE bool enterNextBlock(auto& cursor)
    {
        auto* ring = cursor.ring();
        auto* fiber = cursor.fiber();
        bool const isFirst = FiberRingBase::finishBlock(ring, fiber);
        cursor.resume(ring, fiber);
        if(isFirst)
            cursor.skipBlocks(1);
        cursor.enterBlock();
        return !ring->isFinished();
    }

    //! Runs all remaining threads as grid rows, which are long loops over consecutive memory.
    //! `cursor.runGridRow(rank, blockCount, skipped)` runs the row that starts at `rank` in the next `blockCount`
    //! blocks, except for its first `skipped` threads.
    //! \pre No thread is ever suspended. The first `threadsDone` threads of the block have run, at most one row.
    ALPAKA_FN_INLINE void runGridRows(auto& cursor, int threadsDone)
    {
        int const threadCount = cursor.fiber()->end;
        for(std::uint64_t blocksLeft = cursor.ring()->blocksLeft(); blocksLeft != 0;)
        {
            auto const blockCount = min(blocksLeft, cursor.blocksLeftInRow());
            for(int rank = 0; rank < threadCount; rank += cursor.blockWidth())
            {
                cursor.runGridRow(rank, blockCount, threadsDone);
                threadsDone = 0;
            }
            cursor.skipBlocks(blockCount);
            cursor.enterBlock();
            blocksLeft -= blockCount;
        }
    }

    //! Runs the calling fiber's threads in each of its ring's blocks.
    //!
    //! The first fiber starts with all threads of the block. When a thread is suspended, at a barrier for example, a
    //! new fiber takes over the threads behind it and enters this function too. If the kernel never suspends a thread,
    //! the tests for that fold away and each row is a counted loop, which the compiler can vectorise.
    template<ThreadCursor TCursor>
    ALPAKA_FN_INLINE void runThreadLoop(TCursor& cursor)
    {
        do // for each block
        {
            int rowEnd = cursor.fiber()->first;
            do // for each row
            {
                rowEnd = cursor.enterRow(rowEnd);
                for(; cursor.isInRow(); cursor.enterNextThread())
                {
                    // A fiber that is left with one thread stays in this innermost loop for all further blocks.
                    bool mayHaveSuspended = false;
                    do
                        mayHaveSuspended |= cursor.runThread();
                    while(mayHaveSuspended && cursor.fiber()->hasOneThread() && enterNextBlock(cursor));

                    // If the thread was suspended, another fiber has taken over the rest of the row.
                    if(mayHaveSuspended && cursor.rank() + 1 == cursor.fiber()->end)
                        break;
                }

                // This holds after the very first row, or never.
                if constexpr(TCursor::hasGridRows)
                    if(cursor.allowsGridRows())
                        return runGridRows(cursor, rowEnd);
            } while(rowEnd < cursor.fiber()->end);
        } while(cursor.finishBlock());
    }
}
