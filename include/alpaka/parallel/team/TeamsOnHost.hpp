// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEachTeam on a CPU: a worker runs one team's body after another.

#include <alpaka/api/host/launch/Submit.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/IndexRange.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/team/Team.hpp>
#include <alpaka/vec/MapIdx.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace alpaka::detail
{
    //! Deals out indices whose work may be uneven. A worker begins with the same share in every call, whose data may
    //! still be in its cache, and then helps with the shares of the others.
    class WorkShares
    {
    public:
        WorkShares(std::uint64_t count, std::uint64_t workers)
            : m_shares(workers)
            , m_grain(core::divCeil(count, workers * claimsPerShare))
        {
            for(std::uint64_t worker = 0; worker != workers; ++worker)
            {
                auto const share = IndexRange{0, count}.part(worker, workers);
                m_shares[worker].next.store(share.first, std::memory_order_relaxed);
                m_shares[worker].last = share.last;
            }
        }

        //! Calls `visit(IndexRange)` until no index is left.
        template<typename TVisit>
        void drain(std::uint64_t worker, TVisit const& visit)
        {
            for(std::uint64_t turn = 0; turn != m_shares.size(); ++turn)
            {
                auto& [next, last] = m_shares[(worker + turn) % m_shares.size()];
                while(next.load(std::memory_order_relaxed) < last)
                    if(auto const first = next.fetch_add(m_grain, std::memory_order_relaxed); first < last)
                        visit(IndexRange{first, min(first + m_grain, last)});
            }
        }

    private:
        static constexpr std::uint64_t claimsPerShare = 32;

        struct alignas(64) Share
        {
            std::atomic<std::uint64_t> next;
            std::uint64_t last;
        };

        std::vector<Share> m_shares;
        std::uint64_t m_grain;
    };

    //! Everything comes by value, so that no store of `function` can seem to change it.
    template<typename TExtent, typename TFunction, typename... TArgs>
    ALPAKA_DETAIL_VECTORISED void runTeams(
        IndexRange run,
        Span<std::byte> const scratch,
        [[maybe_unused]] TExtent const extent,
        TFunction const function,
        TArgs... args)
    {
        using Team = BasicTeam<CoreMembers>;
        using Call = TeamCall<Team, TExtent, TFunction, TArgs...>;
        TExtent index{};
        if constexpr(isVec<TExtent>)
            index = unflatten(run.first, extent);
        for(auto number = run.first; number != run.last; ++number)
        {
            if constexpr(!isVec<TExtent>)
                index = static_cast<TExtent>(number);
            Team const team{{}, scratch.data(), scratch.size()};
            Call::invoke(function, team, index, args...);
            if constexpr(isVec<TExtent>)
                advance(index, extent);
        }
    }

    //! A task for `submitLaunch`. `visit(IndexRange, scratch, states...)` runs those teams. Each worker has states of
    //! its own.
    template<typename TTag, typename TVisit, typename... TStates>
    struct HostTeamsTask
    {
        using Launcher = HostTeamsTask;

        template<typename TQueue>
        static void launch(TQueue& queue, HostTeamsTask const& task, std::size_t /* sharedBytes */)
        {
            backEndOf(queue).runOnHost(NonBlocking{}, task);
        }

        void operator()() const
        {
            static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= teamScratchAlignment);
            auto const workers = min(workerCount<TTag>(), teams);
            WorkShares shares{teams, workers};
            inParallel<TTag>(
                workers,
                [&](IndexRange own)
                {
                    auto const scratch
                        = scratchBytes == 0 ? nullptr : std::make_unique_for_overwrite<std::byte[]>(scratchBytes);
                    auto const drainWith = [&](TStates&&... states)
                    {
                        Span const bytes{scratch.get(), scratchBytes};
                        shares.drain(own.first, [&](IndexRange run) { visit(run, bytes, states...); });
                    };
                    drainWith(TStates{}...);
                });
        }

        std::uint64_t teams;
        std::size_t scratchBytes;
        TVisit visit;
    };

    template<typename TTag, typename TExtent, typename TFunction, typename... TArgs>
    void teamsOnHost(
        Executor<TTag> const& executor,
        TExtent const& extent,
        std::uint64_t teams,
        std::size_t scratchBytes,
        TFunction const& function,
        TArgs const&... args)
    {
        auto const visit
            = [=](IndexRange run, Span<std::byte> scratch) { runTeams(run, scratch, extent, function, args...); };
        submitLaunch(executor.queue(), HostTeamsTask<TTag, decltype(visit)>{teams, scratchBytes, visit});
    }
}
