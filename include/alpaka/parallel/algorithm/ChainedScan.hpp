// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The single-pass scan of the loops on the host, on which the scans, the compaction and reduceByKey build.

#include <alpaka/core/Integer.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>

#include <atomic>
#include <cstddef>

namespace alpaka::detail
{
    //! Carries a running total through the tiles of an array, which the workers take in order.
    //!
    //! A worker reduces its tile, waits for the total before it, passes the new total on, and only then finishes the
    //! tile, from its cache. So memory is read once, and the result does not depend on which worker takes which tile.
    template<typename TTotal>
    class ChainedScan
    {
    public:
        ChainedScan(std::size_t count, std::size_t tileSize, TTotal const& start)
            : m_count(count)
            , m_tileSize(tileSize)
            , m_total(start)
        {
        }

        //! Each worker calls this once. It runs `processTile(first, last)`, which must call `appendAggregate` once.
        template<typename TProcessTile>
        void runWorker(TProcessTile const& processTile)
        {
            try
            {
                for(auto first = takeTile(); first < m_count; first = takeTile())
                    processTile(first, min(first + m_tileSize, m_count));
            }
            catch(Abandoned const&)
            {
                return; // The worker that failed reports why.
            }
            catch(...)
            {
                m_isAbandoned = true;
                m_scanned.add(m_count);
                throw;
            }
        }

        //! Waits for the total before the tile that starts at `first`, and returns it. `update(total)` adds the tile to
        //! the running total.
        template<typename TUpdate>
        TTotal appendAggregate(std::size_t first, TUpdate const& update)
        {
            m_scanned.await(first);
            if(m_isAbandoned)
                throw Abandoned{};
            TTotal const before = m_total;
            update(m_total);
            m_scanned.add(m_tileSize);
            return before;
        }

        //! \pre All workers have returned.
        [[nodiscard]] TTotal const& total() const
        {
            return m_total;
        }

    private:
        struct Abandoned
        {
        };

        //! Returns the index at which the next tile starts.
        std::size_t takeTile()
        {
            return m_nextFirst.fetch_add(m_tileSize);
        }

        std::size_t m_count;
        std::size_t m_tileSize;
        std::atomic<bool> m_isAbandoned{false};
        alignas(128) std::atomic<std::size_t> m_nextFirst{0};
        alignas(128) alignas(TTotal) TTotal m_total;
        Counter m_scanned; //!< The number of elements that `m_total` covers.
    };

    //! Returns the elements of a tile: as many as fit a cache, or fewer if some worker would then get no tile.
    template<typename T>
    std::size_t hostTileSize(std::size_t count, std::size_t workers)
    {
        return max<std::size_t>(min(HostTuning::tileBytes / sizeof(T), core::divCeil(count, workers)), 1);
    }
}
