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
    //! One word for each tile and digit: a state in the upper two bits, and a count.
    //!
    //! A tile first posts its own count. Later it adds up those before it, back to the nearest running total, and
    //! posts its own running total. The states rotate by two with each launch, so that the totals which one launch
    //! leaves read as empty in the next. Hence every launch must have the same number of tiles, and the first needs
    //! zeros.
    struct RadixLookBack
    {
        static constexpr std::uint32_t countMask = (1U << 30) - 1;

        std::uint32_t* ticket;
        std::uint32_t* words;
        unsigned tiles;
        unsigned launch;

        //! Tiles are handed out in order, so a block only ever waits for blocks that have started.
        template<typename TAcc>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned takeTile(TAcc const& acc) const
        {
            return atomicAdd(acc, ticket, 1U, hierarchy::Blocks{}) - launch * tiles;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void postCount(TAcc const&, unsigned tile, unsigned digit, unsigned count) const
        {
            GlobalMemoryOf<TAcc>::storeRelaxed(wordOf(tile, digit), empty() + (tile == 0 ? total : own) + count);
        }

        //! The count in all earlier tiles. One word at a time: reading several ahead was slower.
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
            for(std::uint32_t word = 0; word < total;)
            {
                word = GlobalMemoryOf<TAcc>::loadRelaxed(earlier) - empty();
                if(word >= own)
                {
                    before += word & countMask;
                    earlier -= radix;
                }
                else
                    GlobalMemoryOf<TAcc>::yield(acc);
            }
            GlobalMemoryOf<TAcc>::storeRelaxed(wordOf(tile, digit), empty() + total + before + count);
            return before;
        }

    private:
        static constexpr std::uint32_t own = 1U << 30;
        static constexpr std::uint32_t total = 2U << 30;

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::uint32_t empty() const
        {
            return launch * total;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::uint32_t* wordOf(unsigned tile, unsigned digit) const
        {
            return words + (tile * radix + digit);
        }
    };
}
