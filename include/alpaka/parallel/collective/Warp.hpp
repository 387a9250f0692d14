// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions and scans over the lanes of a warp, in the order of the lanes.
//!
//! Every lane must make the same call; the last warp of a block may be short. `op` is associative, and need not
//! commute. There is no shared memory and no barrier: each 4 bytes of `T` cost log2(warp size) + 1 shuffles at most.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Tuples.hpp>
#include <alpaka/parallel/collective/Narrowing.hpp>
#include <alpaka/parallel/collective/Operators.hpp>
#include <alpaka/parallel/collective/ThreadCoords.hpp>

#include <cstdint>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TAcc, typename T>
    ALPAKA_FN_ACC T shuffleFrom(TAcc const& acc, T const& value, unsigned lane)
    {
        return warp::shfl(acc, value, static_cast<std::int32_t>(lane));
    }

    //! Returns the inclusive scan of the first `count` lanes. The other lanes must call it too, and keep their value.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC T warpInclusiveScan(TAcc const& acc, ThreadCoords const& self, unsigned count, T value, TOp const& op)
    {
        static_assert(isBitwiseCopyable<T>, "alpaka: threads can only combine a trivially copyable type");
        // Unrolling for a large type would take minutes to compile.
        [[maybe_unused]] constexpr int unrolling = sizeof(T) <= 32 ? 6 : 1;
        ALPAKA_UNROLL(unrolling)
        for(unsigned distance = 1; distance < static_cast<unsigned>(warp::getSize(acc)); distance *= 2)
        {
            T const earlier = warp::shfl_up(acc, value, distance);
            if(self.lane >= distance && self.lane < count)
                value = static_cast<T>(op(earlier, value));
        }
        return value;
    }

    //! Returns the combination of the first `count` lanes in lane 0. The other lanes must call it too.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC T warpReduce(TAcc const& acc, ThreadCoords const& self, unsigned count, T value, TOp const& op)
    {
        [[maybe_unused]] constexpr int unrolling = sizeof(T) <= 32 ? 6 : 1;
        if constexpr(trait::IsCommutative<TOp, T>::value)
            if(count == self.width) // In a full warp no step needs a test.
            {
                ALPAKA_UNROLL(unrolling)
                for(unsigned distance = 1; distance < self.width; distance *= 2)
                    value = static_cast<T>(op(value, warp::shfl_xor(acc, value, static_cast<std::int32_t>(distance))));
                return value;
            }
        ALPAKA_UNROLL(1)
        for(unsigned distance = 1; distance < self.width; distance *= 2)
        {
            T const later = warp::shfl_down(acc, value, distance);
            if(self.lane + distance < count)
                value = static_cast<T>(op(value, later));
        }
        return value;
    }

    //! Returns the combination of the first `count` lanes in every lane.
    //! \pre `count` is not 0.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC T
    warpAllReduce(TAcc const& acc, ThreadCoords const& self, unsigned count, T const& value, TOp const& op)
    {
        return shuffleFrom(acc, warpInclusiveScan(acc, self, count, value, op), count - 1);
    }
}

namespace alpaka::warp
{
    //! The values of all lanes combined. Every lane gets the result.
    template<typename TAcc, typename T, typename TOp = Plus>
    ALPAKA_FN_ACC T reduce(TAcc const& acc, T value, TOp const& op = {})
    {
        alpaka::detail::checkOperator<T, T, TOp>();
        auto const self = alpaka::detail::coordsOf(acc);
        return alpaka::detail::warpAllReduce(acc, self, self.lanes, value, op);
    }

    //! The values of the lanes up to the caller's, combined.
    template<typename TAcc, typename T, typename TOp = Plus>
    ALPAKA_FN_ACC T inclusiveScan(TAcc const& acc, T value, TOp const& op = {})
    {
        alpaka::detail::checkOperator<T, T, TOp>();
        auto const self = alpaka::detail::coordsOf(acc);
        return alpaka::detail::warpInclusiveScan(acc, self, self.width, value, op);
    }

    //! `init` and the values of the lanes before the caller's, combined in the wider of the two types.
    template<typename TAcc, typename T, typename TOp = Plus, typename TInit = T>
    ALPAKA_FN_ACC alpaka::detail::ScanOf<T, TInit> exclusiveScan(
        TAcc const& acc,
        T value,
        TInit const& init,
        TOp const& op = {})
    {
        using Sum = alpaka::detail::ScanOf<T, TInit>;
        alpaka::detail::checkOperator<Sum, T, TOp>();
        auto const self = alpaka::detail::coordsOf(acc);
        auto const start = static_cast<Sum>(init);
        Sum const earlier = warp::shfl_up(
            acc, alpaka::detail::warpInclusiveScan(acc, self, self.width, static_cast<Sum>(value), op), 1);
        return self.lane == 0 ? start : static_cast<Sum>(op(start, earlier));
    }
}
