// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Staging without loaders: all threads copy the tiles of a later step, and then compute on those of this one.

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/team/Failures.hpp>
#include <alpaka/parallel/team/TeamExchange.hpp>
#include <alpaka/parallel/tile/Stage.hpp>

#include <cstddef>

namespace alpaka::detail::tiling
{
    //! Its shared memory is the exchange, through which threads pass values, and then the stages.
    inline constexpr int cooperativeExchangeBytes = 16 << 10;

    template<typename TAcc, int TThreads>
    class CooperativeStaging
    {
    public:
        using BlockBarrier = PlainBlockBarrier;
        static constexpr int threads = TThreads;
        static constexpr int exchangeBytes = cooperativeExchangeBytes;

        ALPAKA_DETAIL_TILE_FN CooperativeStaging(TAcc const& acc, unsigned thread, std::byte* shared, int stagesBytes)
            : m_acc(acc)
            , m_thread(thread)
            , m_shared(shared)
            , m_stagesBytes(stagesBytes)
        {
        }

        //! Calls `visit(step, tiles...)`.
        template<typename TVisit, typename... TWalks>
        ALPAKA_DETAIL_TILE_FN void stagedLoop(int steps, TVisit const& visit, TWalks const&... walks)
        {
            using Tiles = Stage<StagedOf<TWalks>...>;
            int const stages = min(m_stagesBytes / Tiles::bytes, +Copies::maxStages);
            if(stages == 0)
                failTeamLimit(
                    "a step's tiles take ",
                    Tiles::bytes,
                    " bytes, but only ",
                    m_stagesBytes,
                    " fit; stage smaller ones, or pass a Shape that is as large");

            // One place in the code starts all copies, so the loop begins before its first step.
            int stage = 0;
            for(int step = 1 - stages; step < steps; ++step)
            {
                if(stages > 1)
                    Copies::wait(stages - 2);
                sync();
                if(int const ahead = step + stages - 1; ahead < steps)
                    Tiles::at(
                        m_shared + exchangeBytes + stage * Tiles::bytes,
                        [&](auto const&... tiles)
                        { (TileCopy<Copies, TThreads>::start(tiles, walks.at(ahead), m_thread), ...); });
                Copies::commit();
                stage = stage + 1 == stages ? 0 : stage + 1;
                if(stages == 1)
                {
                    Copies::wait(0);
                    sync();
                }
                if(step >= 0)
                    Tiles::at(
                        m_shared + exchangeBytes + stage * Tiles::bytes,
                        [&](auto const&... tiles) { visit(step, tiles...); });
            }
        }

        ALPAKA_DETAIL_TILE_FN void runBody(bool /* hasPartner */, auto const& body)
        {
            m_hasStored = false;
            body();
        }

        ALPAKA_DETAIL_TILE_FN void beforeTeamCall()
        {
        }

        ALPAKA_DETAIL_TILE_FN void finish()
        {
        }

    protected:
        ALPAKA_DETAIL_TILE_FN void sync() const
        {
            syncBlockThreads(m_acc);
        }

        //! Waits until the last use of the exchange has ended.
        ALPAKA_DETAIL_TILE_FN std::byte* exchange() const
        {
            sync();
            return m_shared;
        }

        //! Lets the matrix unit read what the threads have written to the exchange.
        ALPAKA_DETAIL_TILE_FN void publish() const
        {
            sync();
        }

        ALPAKA_DETAIL_TILE_FN static void inTurn(int /* warp */, auto const& multiply)
        {
            multiply();
        }

        ALPAKA_DETAIL_TILE_FN void beforeLoad()
        {
            if(m_hasStored)
                sync();
            m_hasStored = false;
        }

        ALPAKA_DETAIL_TILE_FN void beforeStore()
        {
            m_hasStored = true;
        }

        ALPAKA_DETAIL_TILE_FN static bool tryBulkStore(auto const&... /* ignored */)
        {
            return false;
        }

    private:
        using Copies = AsyncCopies<typename TAcc::Launcher>;

        TAcc const& m_acc;
        unsigned m_thread;
        std::byte* m_shared;
        int m_stagesBytes;
        bool m_hasStored = false;
    };
}
