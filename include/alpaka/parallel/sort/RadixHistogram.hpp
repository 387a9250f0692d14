// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The first kernel of the radix sort, which counts all digits of all keys.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::sorting
{
    //! An odd number of passes must start from a copy, to end where the items began. Counting makes that copy on its
    //! way, unless the values are large.
    template<typename TItems, typename TDigits>
    ALPAKA_FN_HOST_ACC constexpr bool copiesWhileCounting(TDigits const& digits)
    {
        return sizeof(typename TItems::Value) <= 8 && digits.count() % 2 != 0;
    }

    //! Adds the counts to `totals[position * radix + digit]`, and sets `hasStrays` if a key lies outside bounded
    //! digits.
    template<typename TTile>
    struct RadixHistogram
    {
        template<typename TAcc, typename TItems, typename TDigits>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            std::uint32_t* totals,
            std::uint32_t* hasStrays,
            TItems copy,
            TItems in,
            std::size_t count,
            TDigits digits) const
        {
            using Key = typename TItems::Key;
            constexpr unsigned counterCount = sizeof(Key) * radix;
            auto& counters = declareSharedVar<unsigned[counterCount], 0>(acc);
            unsigned const thread = getIdx<Block, Threads>(acc)[0];
            for(unsigned i = thread; i < counterCount; i += TTile::threads)
                counters[i] = 0;
            syncBlockThreads(acc);

            bool sawStray = false;
            auto const countKey = [&](Key key)
            {
                ALPAKA_UNROLL()
                for(unsigned position = 0; position != sizeof(Key); ++position)
                    if(position < digits.count())
                    {
                        unsigned const digit = digits[position].template of<TAcc>(key);
                        atomicAdd(acc, &counters[position * radix + digit], 1U, hierarchy::Threads{});
                    }
                if constexpr(TDigits::isBounded)
                    sawStray |= digits.isStray(key);
            };
            bool const copies = copiesWhileCounting<TItems>(digits);
            std::size_t const stride = std::size_t{getWorkDiv<Grid, Blocks>(acc)[0]} * TTile::size;
            std::size_t first = std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TTile::size;
            for(; first + TTile::size <= count; first += stride)
            {
                auto const own = load(in.keys + first + thread);
                if(copies)
                {
                    if constexpr(TItems::hasValues)
                        store(copy.values + first + thread, load(in.values + first + thread));
                    store(copy.keys + first + thread, own);
                }
                ALPAKA_UNROLL()
                for(unsigned row = 0; row != TTile::items; ++row)
                    countKey(own[row]);
            }
            for(std::size_t i = first + thread; i < count; i += TTile::threads)
            {
                countKey(in.keys[i]);
                if(copies)
                    copy.set(i, in, i);
            }
            syncBlockThreads(acc);

            for(unsigned i = thread; i < counterCount; i += TTile::threads)
                if(counters[i] != 0)
                    atomicAdd(acc, totals + i, counters[i], hierarchy::Blocks{});
            if(sawStray)
                atomicExch(acc, hasStrays, 1U, hierarchy::Blocks{});
        }

    private:
        template<typename T>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE static RawArray<T, TTile::items> load(T const* column)
        {
            RawArray<T, TTile::items> items;
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TTile::items; ++row)
                items[row] = column[std::size_t{row} * TTile::threads];
            return items;
        }

        template<typename T>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE static void store(T* column, RawArray<T, TTile::items> const& items)
        {
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TTile::items; ++row)
                column[std::size_t{row} * TTile::threads] = items[row];
        }
    };
}
