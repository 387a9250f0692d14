// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How the CPU back ends without warps share out an array. All of this runs within a host task.

#include <alpaka/core/IndexRange.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! How many workers `count` elements keep busy, if each is to get `least`.
    template<typename TTag>
    std::size_t chunksFor(std::size_t count, std::size_t least = HostTuning::minChunk)
    {
        return count / 2 < least ? 1 : min<std::size_t>(count / least, workerCount<TTag>());
    }

    //! Calls `body(chunk, first, last)` in parallel for consecutive chunks of [0, count).
    //! \pre `chunks` is from `chunksFor`, so that only an empty array has an empty chunk.
    template<typename TTag, typename TBody>
    void forEachChunk(std::size_t count, std::size_t chunks, TBody const& body)
    {
        inParallel<TTag>(
            chunks,
            [count, chunks, body](IndexRange own)
            {
                constexpr std::size_t unit = 64; // so that two workers never write to one cache line
                for(auto chunk = own.first; chunk != own.last; ++chunk)
                {
                    auto const units = IndexRange{0, core::divCeil(count, unit)}.part(chunk, chunks);
                    body(chunk, units.first * unit, min<std::size_t>(units.last * unit, count));
                }
            });
    }

    //! Carries a running total through the stages of an array, which workers take in order, one at a time.
    //!
    //! A worker sums up its stage, waits for the total before it, passes the new total on, and only then finishes the
    //! stage, from its cache. So memory is read once, and the result does not depend on who takes which stage.
    template<typename TTotal>
    class Carrier
    {
    public:
        Carrier(std::size_t count, std::size_t stageSize, TTotal const& start)
            : m_count(count)
            , m_stageSize(stageSize)
            , m_total(start)
        {
        }

        //! Each worker calls this once. It runs `stage(first, last)`, which must call `pass` once.
        template<typename TStage>
        void work(TStage const& stage)
        {
            try
            {
                for(std::size_t first = 0; (first = m_taken.fetch_add(m_stageSize)) < m_count;)
                    stage(first, min(first + m_stageSize, m_count));
            }
            catch(Abandoned const&)
            {
                return; // the worker that failed reports why
            }
            catch(...)
            {
                m_isAbandoned = true;
                m_passed.add(m_count);
                throw;
            }
        }

        //! Returns the total before the stage that starts at `first`, and then lets `update(total)` add the stage.
        template<typename TUpdate>
        TTotal pass(std::size_t first, TUpdate const& update)
        {
            m_passed.await(first);
            if(m_isAbandoned)
                throw Abandoned{};
            TTotal const before = m_total;
            update(m_total);
            m_passed.add(m_stageSize);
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

        std::size_t m_count;
        std::size_t m_stageSize;
        std::atomic<bool> m_isAbandoned{false};
        alignas(128) std::atomic<std::size_t> m_taken{0};
        alignas(128) alignas(TTotal) TTotal m_total;
        Counter m_passed; //!< Elements whose total is in `m_total`.
    };

    //! The elements of a stage: what fits a cache, or fewer if not every worker would get one.
    template<typename T>
    std::size_t stageSize(std::size_t count, std::size_t workers)
    {
        return max<std::size_t>(min(HostTuning::tileBytes / sizeof(T), core::divCeil(count, workers)), 1);
    }
}
