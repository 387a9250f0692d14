// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How the tiles of a radix pass learn how often each digit occurs before them.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::sorting
{
    //! The look-back has one word for each tile and digit, with a status in the upper two bits and a count below.
    //!
    //! A tile first publishes its own count. Later it adds up those before it, back to the nearest inclusive prefix,
    //! and publishes its own inclusive prefix. The status codes rotate by two with each launch, so that the prefixes
    //! which one launch leaves read as invalid in the next. Hence every launch must have the same number of tiles, and
    //! only the first needs the words cleared.
    struct RadixLookBack
    {
        static constexpr std::uint32_t countMask = (1U << 30) - 1;

        std::uint32_t* tileCounter;
        std::uint32_t* words;
        unsigned tiles;
        unsigned launch;

        //! Tiles are handed out in order, so a block only ever waits for blocks that have started.
        template<typename TAcc>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned takeTile(TAcc const& acc) const
        {
            return atomicAdd(acc, tileCounter, 1U, hierarchy::Blocks{}) - launch * tiles;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void publishCount(TAcc const&, unsigned tile, unsigned digit, unsigned count)
            const
        {
            GlobalMemoryOf<TAcc>::storeRelaxed(
                wordOf(tile, digit), invalidFlag() + (tile == 0 ? prefixFlag : aggregateFlag) + count);
        }

        //! Returns how often the digit occurs in all earlier tiles, and publishes the inclusive prefix. It polls one
        //! word at a time, because reading several ahead is slower.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned countBefore(
            TAcc const& acc,
            unsigned tile,
            unsigned digit,
            unsigned count) const
        {
            if(tile == 0)
                return 0;
            unsigned before = 0;
            std::uint32_t* earlier = wordOf(tile - 1, digit);
            for(std::uint32_t word = 0; word < prefixFlag;)
            {
                word = GlobalMemoryOf<TAcc>::loadRelaxed(earlier) - invalidFlag();
                if(word >= aggregateFlag)
                {
                    before += word & countMask;
                    earlier -= radix;
                }
                else
                    GlobalMemoryOf<TAcc>::yield(acc);
            }
            GlobalMemoryOf<TAcc>::storeRelaxed(wordOf(tile, digit), invalidFlag() + prefixFlag + before + count);
            return before;
        }

    private:
        static constexpr std::uint32_t aggregateFlag = 1U << 30;
        static constexpr std::uint32_t prefixFlag = 2U << 30;

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::uint32_t invalidFlag() const
        {
            return launch * prefixFlag;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::uint32_t* wordOf(unsigned tile, unsigned digit) const
        {
            return words + (tile * radix + digit);
        }
    };
}
