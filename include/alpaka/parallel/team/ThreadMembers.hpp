// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A team's loops where its members are the threads of a kernel.
//!
//! Each call begins and ends with a barrier. So the code between two calls sees all that the first wrote and nothing of
//! the second, as it does on one core.

#include <alpaka/api/kernel/Site.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/team/Monoid.hpp>
#include <alpaka/parallel/team/TeamExchange.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace alpaka::detail
{
    //! Members take turns in runs of `TRun` consecutive indices. With 1, neighbouring threads read neighbouring
    //! elements. With more, the compiler can merge a run's accesses into one, where it knows them to be aligned.
    template<typename TAcc, unsigned TRun = 1, typename TBlockBarrier = PlainBlockBarrier>
    class ThreadMembers
    {
    public:
        static constexpr bool isOneCore = false;

        ALPAKA_FN_HOST_ACC ThreadMembers(TAcc const& acc, TeamCoords const& self) : m_team(acc, self)
        {
        }

        template<typename TIdx, typename TFunction>
        ALPAKA_FN_ACC void forEach(TIdx count, TFunction const& function, Site site) const
        {
            m_team.sync(site);
            visitShare(
                count,
                [&](auto const& batch)
                {
                    ALPAKA_UNROLL()
                    for(unsigned k = 0; k != batch.size; ++k)
                        function(batch[k]);
                });
            m_team.sync(site);
        }

        template<typename TIdx, typename TMonoid, typename TValueAt>
        ALPAKA_FN_ACC auto reduce(TIdx count, TMonoid const& monoid, TValueAt const& valueAt, Site site) const
        {
            if constexpr(TMonoid::commutes)
            {
                m_team.sync(site);
                auto sum = monoid.identity();
                visitShare(
                    count,
                    [&](auto const& batch)
                    {
                        auto part = valueAt(batch[0]);
                        ALPAKA_UNROLL()
                        for(unsigned k = 1; k != batch.size; ++k)
                            part = monoid.combine(part, valueAt(batch[k]));
                        sum = monoid(sum, part);
                    });
                return monoid.afterInit(m_team.template combine<false>(monoid, sum, site).total);
            }
            else
                return combineInOrder(count, monoid, valueAt, nullptr, site);
        }

        template<typename TIdx, typename TMonoid, typename TValueAt, typename TStore>
        ALPAKA_FN_ACC auto exclusiveScan(
            TIdx count,
            TMonoid const& monoid,
            TValueAt const& valueAt,
            TStore const& store,
            Site site) const
        {
            return combineInOrder(count, monoid, valueAt, store, site);
        }

        template<typename TFunction>
        ALPAKA_FN_ACC auto once(TFunction const& function, Site site) const
        {
            using T = std::remove_cvref_t<decltype(function())>;
            m_team.sync(site);
            if constexpr(std::is_void_v<T>)
            {
                if(m_team.rank() == 0)
                    function();
                m_team.sync(site);
            }
            else
            {
                Maybe<T> result{zeroed<T>(), false};
                if(m_team.rank() == 0)
                    result = {function(), true};
                First const first;
                return m_team.template combine<false>(Monoid<T, First>{result.value, first}, result, site).total.value;
            }
        }

    private:
        struct First
        {
            template<typename T>
            ALPAKA_FN_HOST_ACC T operator()(T const& a, T const& /* b */) const
            {
                return a;
            }
        };

        //! It can step past the largest count without wrapping.
        template<typename TIdx>
        using Counter = std::conditional_t<(std::numeric_limits<TIdx>::digits < 32), unsigned, std::uint64_t>;

        //! `TRuns` runs of `TLength` indices that a member starts together, so that their loads are under way at once.
        template<typename TIdx, unsigned TRuns, unsigned TLength = TRun>
        struct Batch
        {
            static constexpr unsigned size = TRuns * TLength;

            //! The sums are of `TIdx`, since the compiler folds only a signed sum into an address.
            ALPAKA_FN_HOST_ACC TIdx operator[](unsigned k) const
            {
                auto const run = static_cast<TIdx>(firstRun) + static_cast<TIdx>(k / TLength * width);
                return run * TIdx{TLength} + static_cast<TIdx>(k % TLength);
            }

            Counter<TIdx> firstRun;
            unsigned width;
        };

        //! Calls `visit(batch)` with all indices of this member.
        template<typename TIdx, typename TVisit>
        ALPAKA_FN_ACC void visitShare(TIdx count, TVisit const& visit) const
        {
            constexpr unsigned batchRuns = 8 / TRun;
            unsigned const width = m_team.width();
            auto const end = static_cast<Counter<TIdx>>(count);
            Counter<TIdx> const runs = end / TRun;
            Counter<TIdx> run = m_team.rank();
            ALPAKA_UNROLL(1)
            for(; run + (batchRuns - 1) * width < runs; run += batchRuns * width)
                visit(Batch<TIdx, batchRuns>{run, width});
            if(run < runs)
                visitRest<TIdx, batchRuns / 2>(run, runs, visit);
            if(end % TRun != 0)
            {
                ALPAKA_UNROLL(1)
                for(auto i = runs * TRun + m_team.rank(); i < end; i += width)
                    visit(Batch<TIdx, 1, 1>{i, width});
            }
        }

        //! Visits fewer than `2 * TRuns` runs, in batches of halving size.
        template<typename TIdx, unsigned TRuns, typename TVisit>
        ALPAKA_FN_ACC void visitRest(
            [[maybe_unused]] Counter<TIdx> run,
            [[maybe_unused]] Counter<TIdx> runs,
            [[maybe_unused]] TVisit const& visit) const
        {
            if constexpr(TRuns != 0)
            {
                if(run + (TRuns - 1) * m_team.width() < runs)
                {
                    visit(Batch<TIdx, TRuns>{run, m_team.width()});
                    run += TRuns * m_team.width();
                }
                visitRest<TIdx, TRuns / 2>(run, runs, visit);
            }
        }

        //! Goes through the indices a tile at a time, of which each member holds a few consecutive values.
        //! `store` is null for a reduction.
        template<typename TIdx, typename TMonoid, typename TValueAt, typename TStore>
        ALPAKA_FN_ACC auto combineInOrder(
            TIdx count,
            TMonoid const& monoid,
            TValueAt const& valueAt,
            [[maybe_unused]] TStore const& store,
            Site site) const
        {
            using Sum = typename TMonoid::Sum;
            constexpr bool scans = !std::is_null_pointer_v<TStore>;
            constexpr unsigned items = sizeof(Sum) <= 32 ? 4 : 1;
            auto const end = static_cast<Counter<TIdx>>(count);
            Sum done = monoid.identity();
            m_team.sync(site);
            for(Counter<TIdx> tile = 0; tile < end; tile += items * m_team.width())
            {
                auto const first = tile + items * m_team.rank();
                Sum sum = monoid.identity();
                RawArray<Sum, items> before;
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != items; ++k)
                {
                    before[k] = sum;
                    if(first + k < end)
                        sum = monoid(sum, valueAt(static_cast<TIdx>(first + k)));
                }
                auto const inTile = m_team.template combine<scans>(monoid, sum, site);
                if constexpr(scans)
                {
                    Sum const prefix = monoid(done, inTile.prefix);
                    ALPAKA_UNROLL()
                    for(unsigned k = 0; k != items; ++k)
                        if(first + k < end)
                            store(static_cast<TIdx>(first + k), monoid.afterInit(monoid(prefix, before[k])));
                }
                done = monoid(done, inTile.total);
                m_team.sync(site);
            }
            return monoid.afterInit(done);
        }

        TeamExchange<TAcc, TBlockBarrier> m_team;
    };
}
