// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions and scans over the threads of a block of any size, in row-major order.
//!
//! Every thread must make the same call. `op` is associative, and need not commute. Calls may follow one another
//! with no barrier between them.
//!
//! All calls on one `T` share 64 * sizeof(T) bytes of shared memory. A call costs two barriers for each 32 warps or
//! part thereof, so two on any GPU. Where a warp has one lane, read 512 for 64 and 256 for 32. A `T` so large that this
//! would exceed 8 KiB gets fewer slots, two at least, and more barriers.

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/collective/Narrowing.hpp>
#include <alpaka/parallel/collective/Operators.hpp>
#include <alpaka/parallel/collective/Place.hpp>
#include <alpaka/parallel/collective/Slots.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! Where warps meet. With two arrays, a thread can begin the next call while another still reads this one's result.
    template<typename T, unsigned TWarps>
    struct WarpExchange
    {
        Slots<T, TWarps> totals;
        Slots<T, TWarps> scanned;
    };

    template<typename TAcc, typename T>
    inline constexpr auto warpsPerExchange = static_cast<unsigned>(
        min<std::size_t>(warp::getSizeUpperLimit<TAcc>() == 1 ? 256 : 32, max<std::size_t>(4096 / sizeof(T), 1)));

    template<typename T>
    struct AcrossWarps
    {
        Partial<T> earlier; //!< The warps before the caller's.
        Partial<T> all;
    };

    //! One warp scans the first `count` totals.
    template<typename TAcc, typename T, unsigned TWarps, typename TOp>
    ALPAKA_FN_ACC void scanTotals(
        TAcc const& acc,
        Place const& at,
        WarpExchange<T, TWarps>& exchange,
        unsigned count,
        TOp const& op)
    {
        Partial<T> done;
        for(unsigned first = 0; first < count; first += at.width)
        {
            unsigned const lanes = min(at.width, count - first);
            T value = scanLanes(acc, at, lanes, exchange.totals[first + min(at.lane, lanes - 1)], op);
            if(at.lane < lanes)
                exchange.scanned[first + at.lane] = value = done.before(value, op);
            if(first + at.width < count)
                done = {valueOfLane(acc, value, lanes - 1), true};
        }
    }

    //! Combines the totals of the first `count` warps. Each one's last lane supplies its `total`.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC AcrossWarps<T> acrossWarps(
        TAcc const& acc,
        Place const& at,
        unsigned count,
        T const& total,
        TOp const& op)
    {
        constexpr unsigned slots = warpsPerExchange<TAcc, T>;
        auto& exchange = declareSharedVar<WarpExchange<T, slots>, 0>(acc);
        AcrossWarps<T> result;
        for(unsigned first = 0; first < count; first += slots)
        {
            unsigned const warps = min(slots, count - first);
            unsigned const slot = at.warp - first; // wraps for the warps of an earlier round
            if(slot < warps && at.lane == at.lanes - 1)
                exchange.totals[slot] = total;
            syncBlockThreads(acc);
            if(at.warp == 0)
                scanTotals(acc, at, exchange, warps, op);
            syncBlockThreads(acc);
            if(slot < warps)
            {
                result.earlier = result.all;
                if(slot != 0)
                    result.earlier.append(exchange.scanned[slot - 1], op);
            }
            result.all.append(exchange.scanned[warps - 1], op);
        }
        return result;
    }

    template<typename T>
    struct BlockScan
    {
        T exclusive;
        T total;
    };

    //! The exclusive scan, and `init` combined with all values.
    template<typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC BlockScan<T> scanBlock(TAcc const& acc, Place const& at, T const& value, T const& init, TOp const& op)
    {
        T const inWarp = scanLanes(acc, at, at.width, value, op);
        Partial<T> const lanes{warp::shfl_up(acc, inWarp, 1), at.lane != 0};
        auto const warps = acrossWarps(acc, at, at.warps, inWarp, op);
        Partial<T> exclusive{init, true};
        exclusive.append(warps.earlier, op);
        exclusive.append(lanes, op);
        return {exclusive.value, static_cast<T>(op(init, warps.all.value))};
    }
}

namespace alpaka::block
{
    //! The values of all threads combined. Every thread gets the result.
    template<typename TAcc, typename T, typename TOp = Plus>
    ALPAKA_FN_ACC T reduce(TAcc const& acc, T value, TOp const& op = {})
    {
        detail::checkOperator<T, T, TOp>();
        auto const at = detail::placeOf(acc);
        return detail::acrossWarps(acc, at, at.warps, detail::scanLanes(acc, at, at.width, value, op), op).all.value;
    }

    //! The values of the threads up to the caller's, combined.
    template<typename TAcc, typename T, typename TOp = Plus>
    ALPAKA_FN_ACC T inclusiveScan(TAcc const& acc, T value, TOp const& op = {})
    {
        detail::checkOperator<T, T, TOp>();
        auto const at = detail::placeOf(acc);
        T const inWarp = detail::scanLanes(acc, at, at.width, value, op);
        return detail::acrossWarps(acc, at, at.warps, inWarp, op).earlier.before(inWarp, op);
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
        return detail::scanBlock(acc, detail::placeOf(acc), static_cast<Sum>(value), static_cast<Sum>(init), op)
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
            = detail::scanBlock(acc, detail::placeOf(acc), static_cast<TTotal>(value), static_cast<TTotal>(init), op);
        total = scan.total;
        return scan.exclusive;
    }
}
