// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How the last block of a small grid collects a value from every block, which spares a reduction its second launch.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/backend/contract/QueueDefaults.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Arguments.hpp>
#include <alpaka/parallel/Memory.hpp>
#include <alpaka/parallel/algorithm/Notice.hpp>
#include <alpaka/parallel/collective/Place.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail
{
    //! A count of arrivals, and a notice for each block. A launch finds them zero and leaves them so.
    template<typename T>
    struct Gather
    {
        static constexpr bool isPossible = sizeof(T) <= 32;

        std::uint64_t* words = nullptr;

        static constexpr std::size_t wordsFor(std::size_t blocks)
        {
            return 1 + blocks * Notice<T>::words;
        }

        //! Posts the `value` of thread 0, and tells every thread whether this block is to `take` all.
        //! All others have then started, so waiting for them is safe.
        template<typename TAcc>
        ALPAKA_FN_ACC bool arrive(TAcc const& acc, Place const& at, unsigned block, unsigned blocks, T const& value)
            const
        {
            if(at.thread == 0)
                noticeOf(block).post(acc, value, Mark::total);
            if constexpr(ExecutionModelOf<TAcc>::startsBlocksInOrder && ExecutionModelOf<TAcc>::hasForwardProgress)
                return block == blocks - 1;
            else
            {
                auto& isLast = declareSharedVar<bool, 0>(acc);
                if(at.thread == 0)
                {
                    mem_fence(acc, mem_order::release, memory_scope::Device{});
                    isLast = atomicInc(acc, words, blocks - 1, hierarchy::Blocks{}) == blocks - 1;
                    mem_fence(acc, mem_order::acquire, memory_scope::Device{});
                }
                syncBlockThreads(acc);
                return isLast;
            }
        }

        template<typename TAcc>
        ALPAKA_FN_ACC T take(TAcc const& acc, unsigned block) const
        {
            for(;;)
                if(auto const seen = noticeOf(block).peek(acc); seen.mark != Mark::none)
                {
                    noticeOf(block).clear(acc);
                    return seen.value;
                }
        }

    private:
        [[nodiscard]] ALPAKA_FN_ACC Notice<T> noticeOf(unsigned block) const
        {
            return {words + 1 + std::size_t{block} * Notice<T>::words};
        }
    };

    //! Calls `submit(gather)` with room for `TBlocks`.
    template<typename T, std::size_t TBlocks, typename TTag, typename TSubmit>
    void withGather(Executor<TTag> const& executor, TSubmit const& submit)
    {
        constexpr auto wordCount = Gather<T>::wordsFor(TBlocks);
        if constexpr(wordCount * sizeof(std::uint64_t) <= zeroPageBytes)
            if(void* const zeros = backEndOf(executor).zeroPage())
                return submit(Gather<T>{static_cast<std::uint64_t*>(zeros)});
        auto words = scratch<std::uint64_t>(executor, wordCount);
        memset(executor, words, 0);
        submit(Gather<T>{lend(executor, words).data()});
    }
}
