// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the operations on tiles mean to a loader. It runs the team's body like every other member, but its tiles have
//! no elements. So all that is left of the body is its control flow and its staged loops, for which it starts the
//! copies.

#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/parallel/tile/RingStaging.hpp>
#include <alpaka/parallel/tile/Stage.hpp>
#include <alpaka/parallel/tile/Window.hpp>

#include <cstddef>

namespace alpaka::detail::tiling
{
    template<typename T, int TRows, int TColumns>
    struct AbsentTile
    {
        using Element = T;
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr bool isStaged = false;
    };

    //! A walk as the bulk copies see it.
    template<typename TWalk, typename TPlace>
    struct BulkWalk
    {
        static constexpr int lines = TWalk::isColumnMajor ? TWalk::columns : TWalk::rows;
        static constexpr int length = TWalk::isColumnMajor ? TWalk::rows : TWalk::columns;
        static constexpr bool crossesLines = TWalk::goesDown != TWalk::isColumnMajor;

        ALPAKA_DETAIL_TILE_FN BulkWalk(auto const& maps, TWalk const& walk) : start(maps.locate(walk.start.byLines()))
        {
            if(start.clipsAlike(lines, length))
                steps = (crossesLines ? start.usableLines : start.usableLength) / TWalk::stride;
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN TPlace at(int step) const
        {
            return start.moved(crossesLines ? step * lines : 0, crossesLines ? 0 : step * length);
        }

        //! Equal for two walks in the same array if they differ at most in their corners.
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int form(auto const& maps) const
        {
            return maps.arrayOf(start) << 21 | lines / blockSide << 11 | length / blockSide << 1 | int{crossesLines};
        }

        TPlace start;
        int steps = 0; //!< How many of its first tiles they can copy.
    };

    template<typename TAcc, typename TRole>
    class LoaderTiles : public TRole
    {
        using Bulk = typename TRole::Bulk;
        using Copies = AsyncCopies<typename TAcc::Launcher>;

    public:
        template<typename T, int TRows, int TColumns>
        using Values = AbsentTile<T, TRows, TColumns>;

        ALPAKA_DETAIL_TILE_FN explicit LoaderTiles(TRole const& role)
            : TRole(role)
            , m_isFirstWarp(warp::shfl(this->m_acc, rank(), 0) == 0)
            , m_partner(this->barriers().partner)
        {
        }

        ALPAKA_DETAIL_TILE_FN void runBody(bool hasPartner, auto const& body)
        {
            m_partner.beginRound(TRole::isInPair && hasPartner && m_isFirstWarp);
            TRole::runBody(hasPartner, body);
            m_partner.offer({});
            m_partner.compareOffers(this->m_acc);
        }

        //! The first warp starts the bulk copies, for as many steps as all tiles allow them. All warps copy the rest.
        template<typename TVisit, typename... TWalks>
        ALPAKA_DETAIL_TILE_FN void stagedLoop(int steps, TVisit const& visit, TWalks const&... walks)
        {
            using Tiles = typename TRole::template StageOf<TWalks...>;
            this->template beforeLoop<Tiles>();
            int const copied = copyInBulk<Tiles>(steps, visit, BulkWalk<TWalks, Place>{this->m_maps, walks}...);
            ALPAKA_UNROLL(1)
            for(int step = copied; step != steps; ++step)
                fillStage<Tiles>(
                    step,
                    visit,
                    [&](auto& filled, auto const&... tiles)
                    {
                        sync();
                        (TileCopy<Copies, Bulk::loaderThreads>::start(tiles, walks.at(step), Bulk::notHoisted(rank())),
                         ...);
                        Copies::commit();
                        Copies::wait(0);
                        Bulk::fenceShared();
                        filled.arrive();
                    });
        }

        //! It is ahead of the holders, so it can bring their tile into the cache.
        template<int TRows, int TColumns, typename TWindow, typename T = typename TWindow::Element>
        ALPAKA_DETAIL_TILE_FN Values<T, TRows, TColumns> load(TWindow const& window, T /* outside */)
        {
            constexpr int length = panelLineBytes / sizeof(T);
            constexpr int across = core::divCeil(TWindow::isColumnMajor ? TRows : TColumns, length);
            auto const lines = window.byLines();
            if(m_isFirstWarp)
                for(int index = static_cast<int>(rank()); index < (TWindow::isColumnMajor ? TColumns : TRows) * across;
                    index += 32)
                    if(lines.holds(index / across, index % across * length))
                        Bulk::prefetch(lines.address(index / across, index % across * length));
            return {};
        }

        ALPAKA_DETAIL_TILE_FN void store(auto const& /* window */, auto const& /* tile */)
        {
            this->noteStore();
        }

        //! The block then waits for nothing outside it, so the next kernel's blocks may line up.
        ALPAKA_DETAIL_TILE_FN void finish() const
        {
            if(m_isFirstWarp)
                GlobalMemoryOf<TAcc>::launchDependents();
        }

        // clang-format off
        template<typename T, int TRows, int TColumns>
        ALPAKA_DETAIL_TILE_FN static Values<T, TRows, TColumns> generate(auto const&...) { return {}; }

        template<typename TTile>
        ALPAKA_DETAIL_TILE_FN static Values<typename TTile::Element, TTile::rows, TTile::columns> hold(TTile const&) { return {}; }

        template<typename TTile>
        ALPAKA_DETAIL_TILE_FN static Values<typename TTile::Element, TTile::rows, 1> reduceRows(TTile const&, auto const&) { return {}; }

        template<typename TTile>
        ALPAKA_DETAIL_TILE_FN static Values<typename TTile::Element, 1, TTile::columns> reduceColumns(TTile const&, auto const&) { return {}; }

        template<typename TOperand, bool TAccumulates>
        ALPAKA_DETAIL_TILE_FN static void multiplyAdd(auto const&...) {}
        // clang-format on

    private:
        using Place = typename TRole::Place;

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN unsigned rank() const
        {
            return this->m_thread - TRole::threads;
        }

        //! Returns how many steps it has done.
        template<typename TTiles, typename TVisit, typename... TWalks>
        ALPAKA_DETAIL_TILE_FN int copyInBulk(int steps, TVisit const& visit, TWalks const&... walks)
        {
            ((steps = min(steps, walks.steps)), ...);
            m_partner.offer(offerOf<TTiles>(steps, walks...));
            unsigned sharedWalks = 0;
            ALPAKA_UNROLL(1)
            for(int step = 0; step != steps; ++step)
            {
                fillStage<TTiles>(
                    step,
                    visit,
                    [&](auto& filled, auto const&... tiles)
                    {
                        if(!m_isFirstWarp)
                            return;
                        if(Bulk::elect())
                            filled.template arriveAndAnnounce<Bulk::loaderThreads>(TTiles::bytes);
                        if(sharedWalks != 0)
                            m_partner.meet();
                        if(unsigned walk = 0; Bulk::elect())
                            (load(tiles, walks.at(step), filled, (sharedWalks >> walk++ & 1) != 0), ...);
                    });
                if(step == 0) // It was not to wait for the answer.
                    sharedWalks = m_partner.compareOffers(this->m_acc) & ((1U << sizeof...(TWalks)) - 1);
            }
            m_partner.compareOffers(this->m_acc);
            return steps;
        }

        template<typename TTiles, typename... TWalks>
        ALPAKA_DETAIL_TILE_FN LoopOffer offerOf(int steps, TWalks const&... walks) const
        {
            LoopOffer offer{{static_cast<int>(this->m_ring.position() << 8 | TTiles::bytes / ringUnit), steps}, {}};
            int index = 0;
            auto const add = [&](auto const& walk)
            {
                if(index == LoopOffer::maxWalks)
                    return;
                offer.loop[2 + index] = walk.form(this->m_maps);
                for(int d = 0; d != TensorShape::rank; ++d)
                    offer.corners[index][d] = walk.start.corner[d];
                ++index;
            };
            (add(walks), ...);
            return offer;
        }

        ALPAKA_DETAIL_TILE_FN static void load(auto const& tile, Place const& place, auto& filled, bool isShared)
        {
            if(isShared)
                place.forEachBox(
                    tile,
                    [&](auto const& corner, std::byte* box, unsigned number)
                    {
                        if(number % 2 == Bulk::rankInCluster())
                            Bulk::loadForBoth(box, *place.descriptor, corner, filled);
                    });
            else
                place.forEachBox(
                    tile,
                    [&](auto const& corner, std::byte* box, unsigned)
                    { Bulk::load(box, *place.descriptor, corner, filled); });
        }

        //! Calls `copy(barrier, tiles...)` once the first warp has seen that there is room.
        template<typename TTiles, typename TVisit, typename TCopy>
        ALPAKA_DETAIL_TILE_FN void fillStage(int step, TVisit const& visit, TCopy const& copy)
        {
            auto const stage = this->m_ring.take(TTiles::bytes);
            if(m_isFirstWarp)
                this->m_ring.makeRoom(
                    stage, [&](Turn turn) { this->barriers().released[turn.slot()].wait(turn.parity()); });
            TTiles::at(
                this->m_shared + ringStart + stage.offset,
                [&](auto const&... tiles)
                {
                    copy(this->barriers().filled[stage.turn.slot()], tiles...);
                    visit(step, tiles...);
                });
        }

        ALPAKA_DETAIL_TILE_FN static void sync()
        {
            Bulk::template sync<2, Bulk::loaderThreads>();
        }

        bool m_isFirstWarp;
        Partner<Bulk> m_partner;
    };
}
