// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Staging with loaders: warps that hold no tiles, and fill a ring of stages ahead of the threads that do.
//! This file has what both roles share, and the side of the holders. See LoaderTiles.hpp for the other.

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/parallel/tile/HeldTransfers.hpp>
#include <alpaka/parallel/tile/Partner.hpp>
#include <alpaka/parallel/tile/Stage.hpp>
#include <alpaka/parallel/tile/StageRing.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::tiling
{
    //! The shared memory is the exchange, then the barriers, and then the ring.
    inline constexpr int ringExchangeBytes = 32 << 10;
    inline constexpr int ringStart = ringExchangeBytes + ringUnit;

    //! The ring has room for a step of this size on any launch.
    inline constexpr int maxStepBytes = 128 << 10;

    template<typename TAcc, typename TBounds, typename TMaps>
    class RingRole
    {
    public:
        using Bulk = BulkCopies<typename TAcc::Launcher>;
        using Place = typename TMaps::Place;
        static constexpr int threads = TBounds::holders;
        static constexpr bool isInPair = TBounds::clusterBlocks == 2;

        //! The roles reach it in two copies of the body, for which `syncBlockThreads` is undefined.
        struct BlockBarrier
        {
            ALPAKA_DETAIL_TILE_FN static void sync(auto const&... /* acc, site */)
            {
                Bulk::syncBlock();
            }
        };

        //! The whole block calls it, before the roles part.
        ALPAKA_DETAIL_TILE_FN RingRole(
            TAcc const& acc,
            unsigned thread,
            std::byte* shared,
            int ringBytes,
            TMaps const& maps)
            : m_acc(acc)
            , m_thread(thread)
            , m_shared(shared)
            , m_maps(maps)
            , m_ring(ringBytes)
        {
            if(thread == threads)
                maps.prefetch();
            if(thread < ringSlots)
            {
                barriers().filled[thread].initialise(Bulk::loaderThreads);
                barriers().released[thread].initialise(threads / warp::getSizeCompileTime<TAcc>());
                if constexpr(isInPair)
                {
                    barriers().partner.offered[thread].initialise(1);
                    barriers().partner.hasRoom[thread].initialise(1);
                }
                Bulk::fenceBarriers();
            }
            if(thread == 0)
                barriers().leadingTurn = 0;
            if constexpr(isInPair)
                Bulk::awaitPartnersBarriers();
            syncBlockThreads(acc);
        }

        ALPAKA_DETAIL_TILE_FN void runBody(bool /* hasPartner */, auto const& body)
        {
            m_hasStored = false;
            m_hasWritten = false;
            body();
        }

        //! Such a call begins with a barrier of its own, and may write.
        ALPAKA_DETAIL_TILE_FN void beforeTeamCall()
        {
            if(m_hasStored)
                endWrites();
            m_hasStored = false;
            m_hasWritten = true;
        }

    protected:
        //! A box always fills its room, so a panel has room for whole boxes.
        template<typename... TWalks>
        using StageOf = Stage<StagedOf<TWalks, boxLinesFor(sizeof(typename TWalks::Element))>...>;

        struct Barriers
        {
            typename Bulk::Barrier filled[ringSlots];
            typename Bulk::Barrier released[ringSlots];
            PartnerMemory<typename Bulk::Barrier> partner;
            unsigned leadingTurn; //!< See `inTurn`.
        };

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN Barriers& barriers() const
        {
            static_assert(sizeof(Barriers) <= ringStart - ringExchangeBytes);
            return *reinterpret_cast<Barriers*>(m_shared + ringExchangeBytes);
        }

        //! After a barrier, both threads and bulk copies then see what this thread wrote in either way.
        ALPAKA_DETAIL_TILE_FN static void endWrites()
        {
            Bulk::awaitStores();
            Bulk::fence();
        }

        //! The loaders run ahead into the next loop and the next body, unless this body has written memory.
        template<typename TStage>
        ALPAKA_DETAIL_TILE_FN void beforeLoop()
        {
            static_assert(TStage::bytes <= maxStepBytes, "alpaka::tile::stagedLoop: a step's tiles exceed 128 KiB");
            if(m_hasWritten)
            {
                endWrites();
                BlockBarrier::sync(m_acc);
            }
            m_hasStored = false;
            m_hasWritten = false;
        }

        ALPAKA_DETAIL_TILE_FN void noteStore()
        {
            m_hasStored = true;
            m_hasWritten = true;
        }

        TAcc const& m_acc;
        unsigned m_thread;
        std::byte* m_shared;
        TMaps const& m_maps;
        StageRing m_ring;
        bool m_hasStored = false; //!< Whether a tile may still be on its way to memory.
        bool m_hasWritten = false; //!< Whether the loaders may not have seen a write. It is the same in both roles.
    };

    template<typename TRole>
    class RingStaging : public TRole
    {
        using Bulk = typename TRole::Bulk;

    public:
        static constexpr int exchangeBytes = ringExchangeBytes;

        ALPAKA_DETAIL_TILE_FN explicit RingStaging(TRole const& role) : TRole(role)
        {
        }

        //! Calls `visit(step, tiles...)`. The warps do not wait for each other, so they can take turns at the units.
        template<typename TVisit, typename... TWalks>
        ALPAKA_DETAIL_TILE_FN void stagedLoop(int steps, TVisit const& visit, TWalks const&... /* walks */)
        {
            using Tiles = typename TRole::template StageOf<TWalks...>;
            this->template beforeLoop<Tiles>();
            ALPAKA_UNROLL(1)
            for(int step = 0; step != steps; ++step)
            {
                auto const stage = this->m_ring.take(Tiles::bytes);
                this->barriers().filled[stage.turn.slot()].wait(stage.turn.parity());
                m_step = {stage.turn, step == 0 && steps > 1, step == 1 && m_step.products > 1, 0};
                Tiles::at(
                    this->m_shared + ringStart + stage.offset, [&](auto const&... tiles) { visit(step, tiles...); });
                warp::sync(this->m_acc);
                if(Bulk::elect())
                    this->barriers().released[stage.turn.slot()].arrive();
            }
            m_step = {};
        }

        //! Shared memory must outlast the copies out of it.
        ALPAKA_DETAIL_TILE_FN static void finish()
        {
            Bulk::awaitStoreSources();
        }

    protected:
        ALPAKA_DETAIL_TILE_FN static void sync()
        {
            Bulk::template sync<1, TRole::threads>();
        }

        ALPAKA_DETAIL_TILE_FN std::byte* exchange() const
        {
            Bulk::awaitStoreSources();
            sync();
            return this->m_shared;
        }

        ALPAKA_DETAIL_TILE_FN static void publish()
        {
            Bulk::fenceShared();
            sync();
        }

        //! Where a step has other work between two products, one warp group should do that work while the other has the
        //! tensor cores. Left alone they start together, and stay so. So the second group holds its second product back
        //! once, until the first has made the next step's first. It waits only briefly, so no body can hang by it.
        ALPAKA_DETAIL_TILE_FN void inTurn(int warp, auto const& multiply)
        {
            unsigned& leadingTurn = this->barriers().leadingTurn;
            if(m_step.products == 1 && m_step.holdsBack && warp / 4 == 1)
                Bulk::awaitBriefly(leadingTurn, m_step.turn.number + 1);
            multiply();
            if(m_step.products++ == 0 && m_step.leads && warp == 0)
                Bulk::post(leadingTurn, m_step.turn.number);
        }

        ALPAKA_DETAIL_TILE_FN void beforeLoad()
        {
            if(this->m_hasStored)
            {
                this->endWrites();
                sync();
            }
            this->m_hasStored = false;
        }

        ALPAKA_DETAIL_TILE_FN void beforeStore()
        {
            if(this->m_hasWritten)
                this->endWrites();
            this->noteStore();
        }

        //! Sends the tile through the exchange, so that the next body need not wait for it to reach memory.
        template<typename THolder, typename TWindow, typename THeld>
        ALPAKA_DETAIL_TILE_FN bool tryBulkStore(
            [[maybe_unused]] THolder const& self,
            [[maybe_unused]] TWindow const& window,
            [[maybe_unused]] THeld const& tile) const
        {
            using T = typename THeld::Element;
            constexpr int boxLines = boxLinesFor(sizeof(T));
            constexpr int boxLength = panelLineBytes / sizeof(T);
            constexpr int width = partColumns<THeld>(exchangeBytes, max(boxLength, +blockSide));
            if constexpr(TWindow::isColumnMajor || THeld::rows % boxLines != 0 || width == 0)
                return false;
            else
            {
                // A copy cuts a line off only at a multiple of 16 bytes.
                auto const place = this->m_maps.locate(window);
                bool const endsInChunk
                    = window.columns.end < THeld::columns && window.columns.end * sizeof(T) % chunkBytes != 0;
                if(!place.clipsAlike(THeld::rows, THeld::columns) || endsInChunk || place.corner[0] < 0
                   || place.corner[1] < 0)
                    return false;

                ALPAKA_UNROLL()
                for(int first = 0; first != THeld::columns; first += width)
                {
                    SwizzledTile<T, THeld::rows, width, false> const part{exchange()};
                    writeStaged(self, part, tile.template slice<width>(first));
                    publish();
                    if(self.warp == 0 && Bulk::elect())
                    {
                        place.moved(0, first).forEachBox(
                            part,
                            [&](auto const& corner, std::byte* box, unsigned)
                            { Bulk::store(*place.descriptor, corner, box); });
                        Bulk::commitStores();
                    }
                }
                return true;
            }
        }

    private:
        struct Step
        {
            Turn turn;
            bool holdsBack;
            bool leads;
            int products; //!< How many it has made so far.
        };

        Step m_step{};
    };
}
