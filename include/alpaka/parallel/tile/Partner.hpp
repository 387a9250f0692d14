// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Two blocks form a cluster and take neighbouring tiles, so they often stage the same ones. Each loader then fetches
//! half of them for both, which saves the second cache a third to a half of its work.
//!
//! Nothing promises that two bodies do the same. So in each round the loaders tell each other of their first staged
//! loop, and share only those walks that are equal, into rings that stand alike.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/parallel/tile/StageRing.hpp>

#include <cstddef>

namespace alpaka::detail::tiling
{
    struct alignas(16) LoopOffer
    {
        static constexpr int maxWalks = 2;

        //! The ring's position, the steps, and the form of each walk. It is zero for no loop.
        int loop[2 + maxWalks];
        int corners[maxWalks][4];
    };

    //! In shared memory, at the same place in both blocks. A partner is at most one turn ahead.
    template<typename TBarrier>
    struct PartnerMemory
    {
        LoopOffer own;
        LoopOffer offers[ringSlots];
        TBarrier offered[ringSlots];
        TBarrier hasRoom[ringSlots];
    };

    //! The first warp of the loaders uses it.
    template<typename TBulk>
    class Partner
    {
    public:
        ALPAKA_DETAIL_TILE_FN explicit Partner(PartnerMemory<typename TBulk::Barrier>& memory) : m_memory(memory)
        {
        }

        //! The last tile of an odd number has no partner.
        ALPAKA_DETAIL_TILE_FN void beginRound(bool exists)
        {
            m_state = exists ? State::Silent : State::Done;
        }

        //! Only the first of a round counts.
        ALPAKA_DETAIL_TILE_FN void offer(LoopOffer const& own)
        {
            if(m_state != State::Silent)
                return;
            if(TBulk::elect())
            {
                m_memory.own = own;
                m_memory.offered[m_round.slot()].arriveAndAnnounce(sizeof(LoopOffer));
                LoopOffer& box = m_memory.offers[m_round.slot()];
                TBulk::sendToPartner(box.loop, own.loop, m_memory.offered[m_round.slot()]);
                for(int walk = 0; walk != LoopOffer::maxWalks; ++walk)
                    TBulk::sendToPartner(box.corners[walk], own.corners[walk], m_memory.offered[m_round.slot()]);
            }
            m_state = State::Offered;
        }

        //! A bit for each walk of the loop just offered that the partner shares. Both get the same answer, and only
        //! once.
        ALPAKA_DETAIL_TILE_FN unsigned compareOffers(auto const& acc)
        {
            if(m_state != State::Offered)
                return 0;
            m_memory.offered[m_round.slot()].wait(m_round.parity());
            warp::sync(acc);
            LoopOffer const own = m_memory.own;
            LoopOffer const other = m_memory.offers[m_round.slot()];
            warp::sync(acc);
            ++m_round.number;
            m_state = State::Done;
            unsigned const walks
                = areEqual(own.corners[0], other.corners[0]) | areEqual(own.corners[1], other.corners[1]) << 1;
            return areEqual(own.loop, other.loop) ? walks : 0;
        }

        //! Call it with room for a stage. It returns when the partner has room too.
        ALPAKA_DETAIL_TILE_FN void meet()
        {
            if(TBulk::elect())
                m_memory.hasRoom[m_step.slot()].arriveInPartner();
            m_memory.hasRoom[m_step.slot()].wait(m_step.parity());
            ++m_step.number;
        }

    private:
        enum class State
        {
            Silent,
            Offered,
            Done
        };

        ALPAKA_DETAIL_TILE_FN static unsigned areEqual(int const (&a)[4], int const (&b)[4])
        {
            return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])) == 0;
        }

        PartnerMemory<typename TBulk::Barrier>& m_memory;
        State m_state = State::Done;
        Turn m_round{};
        Turn m_step{};
    };
}
