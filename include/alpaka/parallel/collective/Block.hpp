// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions and scans over the threads of a block of any size, in row-major order.
//!
//! Every thread must make the same call. `op` is associative, and need not commute. Calls may follow one another
//! with no barrier between them.
//!
//! All calls on one `T` share 64 * sizeof(T) bytes of shared memory, and a call costs two barriers for every 32 warps
//! or part thereof, so two on any GPU. On a back end whose warps have one lane, they share 512 * sizeof(T) bytes, and
//! two barriers serve 256 threads. A `T` so large that this would exceed 8 KiB gets less memory and more barriers.

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/collective/Narrowing.hpp>
#include <alpaka/parallel/collective/Operators.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/collective/ThreadCoords.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! The shared memory of a scan across warps. With two arrays, a thread can begin the next call while another still
    //! reads this one's result.
    template<typename T, unsigned TWarps>
    struct BlockScanStorage
    {
        RawArray<T, TWarps> aggregates;
        RawArray<T, TWarps> scanned;
    };

    template<typename TAcc, typename T>
    inline constexpr auto warpsPerPass = static_cast<unsigned>(
        min<std::size_t>(warp::getSizeUpperLimit<TAcc>() == 1 ? 256 : 32, max<std::size_t>(4096 / sizeof(T), 1)));

    template<typename T>
    struct WarpPrefixes
    {
        Partial<T> exclusive; //!< The warps before the caller's, combined.
        Partial<T> aggregate; //!< All warps, combined.
    };

    //! One warp calls this. It writes the inclusive scan of the first `count` aggregates to `storage.scanned`.
    template<typename TAcc, typename T, unsigned TWarps, typename TOp>
    ALPAKA_FN_ACC void scanWarpAggregates(
        TAcc const& acc,
        ThreadCoords const& self,
        BlockScanStorage<T, TWarps>& storage,
        unsigned count,
        TOp const& op)
    {
        Partial<T> done;
        for(unsigned first = 0; first < count; first += self.width)
        {
            unsigned const lanes = min(self.width, count - first);
            T value = warpInclusiveScan(acc, self, lanes, storage.aggregates[first + min(self.lane, lanes - 1)], op);
            if(self.lane < lanes)
            {
                value = done.followedBy(value, op);
                storage.scanned[first + self.lane] = value;
            }
            if(first + self.width < count)
                done = {shuffleFrom(acc, value, lanes - 1), true};
        }
    }

    //! Scans the aggregates of the first `count` warps. The last lane of each warp supplies that warp's `total`.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC WarpPrefixes<T> scanAcrossWarps(
        TAcc const& acc,
        ThreadCoords const& self,
        unsigned count,
        T const& total,
        TOp const& op)
    {
        constexpr unsigned slots = warpsPerPass<TAcc, T>;
        auto& storage = declareSharedVar<BlockScanStorage<T, slots>, 0>(acc);
        WarpPrefixes<T> result;
        for(unsigned first = 0; first < count; first += slots)
        {
            unsigned const warps = min(slots, count - first);
            unsigned const slot = self.warp - first; // It wraps for the warps of an earlier pass.
            if(slot < warps && self.lane == self.lanes - 1)
                storage.aggregates[slot] = total;
            syncBlockThreads(acc);
            if(self.warp == 0)
                scanWarpAggregates(acc, self, storage, warps, op);
            syncBlockThreads(acc);
            if(slot < warps)
            {
                result.exclusive = result.aggregate;
                if(slot != 0)
                    result.exclusive.append(storage.scanned[slot - 1], op);
            }
            result.aggregate.append(storage.scanned[warps - 1], op);
        }
        return result;
    }

    template<typename T>
    struct BlockScan
    {
        T exclusive;
        T total;
    };

    //! Returns the caller's exclusive prefix, and the combination of `init` and all values.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC BlockScan<T> scanBlock(
        TAcc const& acc,
        ThreadCoords const& self,
        T const& value,
        T const& init,
        TOp const& op)
    {
        T const inWarp = warpInclusiveScan(acc, self, self.width, value, op);
        Partial<T> const lanes{warp::shfl_up(acc, inWarp, 1), self.lane != 0};
        auto const warps = scanAcrossWarps(acc, self, self.warps, inWarp, op);
        Partial<T> exclusive{init, true};
        exclusive.append(warps.exclusive, op);
        exclusive.append(lanes, op);
        return {exclusive.value, static_cast<T>(op(init, warps.aggregate.value))};
    }
}

namespace alpaka::block
{
    //! The values of all threads combined. Every thread gets the result.
    template<typename TAcc, typename T, typename TOp = Plus>
    ALPAKA_FN_ACC T reduce(TAcc const& acc, T value, TOp const& op = {})
    {
        detail::checkOperator<T, T, TOp>();
        auto const self = detail::coordsOf(acc);
        return detail::scanAcrossWarps(
                   acc, self, self.warps, detail::warpInclusiveScan(acc, self, self.width, value, op), op)
            .aggregate.value;
    }

    //! The values of the threads up to the caller's, combined.
    template<typename TAcc, typename T, typename TOp = Plus>
    ALPAKA_FN_ACC T inclusiveScan(TAcc const& acc, T value, TOp const& op = {})
    {
        detail::checkOperator<T, T, TOp>();
        auto const self = detail::coordsOf(acc);
        T const inWarp = detail::warpInclusiveScan(acc, self, self.width, value, op);
        return detail::scanAcrossWarps(acc, self, self.warps, inWarp, op).exclusive.followedBy(inWarp, op);
    }

    //! `init` and the values of the threads before the caller's, combined in the wider of the two types.
    template<typename TAcc, typename T, typename TOp = Plus, typename TInit = T>
    ALPAKA_FN_ACC detail::ScanOf<T, TInit> exclusiveScan(
        TAcc const& acc,
        T value,
        TInit const& init,
        TOp const& op = {})
    {
        using Sum = detail::ScanOf<T, TInit>;
        detail::checkOperator<Sum, T, TOp>();
        return detail::scanBlock(acc, detail::coordsOf(acc), static_cast<Sum>(value), static_cast<Sum>(init), op)
            .exclusive;
    }

    //! This form also gives every thread the `total` of `init` and all values: the `init` of the block's next tile.
    //! The two may be the same variable. It combines in the type of `total`.
    template<typename TAcc, typename T, typename TOp, typename TTotal, typename TInit = TTotal>
    ALPAKA_FN_ACC TTotal exclusiveScan(TAcc const& acc, T value, TInit const& init, TOp const& op, TTotal& total)
    {
        constexpr bool roundsInit = std::is_floating_point_v<TTotal> || detail::isFloat16<TTotal>;
        static_assert(
            detail::combinesIn<TTotal, T, TOp> && (roundsInit || std::is_same_v<detail::ScanOf<TTotal, TInit>, TTotal>),
            "alpaka::block::exclusiveScan: the total cannot hold the values or init; widen it, or cast them");
        detail::checkOperator<TTotal, T, TOp>();
        auto const scan
            = detail::scanBlock(acc, detail::coordsOf(acc), static_cast<TTotal>(value), static_cast<TTotal>(init), op);
        total = scan.total;
        return scan.exclusive;
    }
}
