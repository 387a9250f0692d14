// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A batch of Fourier transforms as the libraries take it, and the plans that they make for one.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <utility>

namespace alpaka::detail::libraries
{
    inline constexpr std::size_t maxFftRank = 3;

    //! The distances of neighbours, in elements: along each transformed dimension, and from one array to the next.
    struct FftLayout
    {
        bool operator==(FftLayout const&) const = default;

        std::array<long long, maxFftRank> distances;
        long long batchDistance;
    };

    //! Returns nothing unless each transformed dimension nests within the one before it, and the others form one batch.
    template<std::size_t TRank, typename T, std::size_t N, typename TLayout>
    std::optional<FftLayout> asFftLayout(Span<T, N, TLayout> const& array)
    {
        FftLayout layout{{}, 0};
        long long inner = 1; // The distance along the dimension after this one.
        long long reach = 1; // That, times its extent.
        for(std::size_t d = N; d-- != 0;)
        {
            auto const pitch = static_cast<long long>(array.pitches()[d]);
            auto const extent = static_cast<long long>(array.extent(d));
            long long const distance = extent == 1 ? reach : pitch / static_cast<long long>(sizeof(T));
            bool const isTransformed = d + TRank >= N;
            bool const isInOrder = isTransformed ? distance >= reach && distance % inner == 0
                                                 : layout.batchDistance == 0 || distance == reach;
            if(distance <= 0 || !isInOrder || (extent != 1 && pitch % static_cast<long long>(sizeof(T)) != 0))
                return {};
            if(isTransformed)
                layout.distances[d - (N - TRank)] = distance;
            else if(layout.batchDistance == 0 && extent != 1)
                layout.batchDistance = distance;
            inner = distance;
            reach = distance * extent;
        }
        layout.batchDistance = layout.batchDistance != 0 ? layout.batchDistance : reach;
        return layout;
    }

    enum class FftKind
    {
        Forward,
        Inverse,
        FromReal,
        ToReal
    };

    struct FftProblem
    {
        bool operator==(FftProblem const&) const = default;

        FftKind kind;
        int rank;
        std::array<long long, maxFftRank> lengths; //!< Those of the real array, if there is one.
        long long batches;
        FftLayout output;
        FftLayout input;
    };

    //! A library specialises this for its device, with `transform<TReal>(executor, problem, output, input)`.
    //! The addresses are multiples of a complex number's size. They are equal, or the arrays lie apart.
    template<typename TDev>
    struct FftLibrary
    {
        static constexpr bool exists = false;
    };

    //! The plans that were used last. A plan is a handle, which the work that runs it holds too.
    template<typename TKey, typename TPlan>
    class PlanCache
    {
    public:
        template<typename TMake>
        TPlan const& find(TKey const& key, TMake const& make)
        {
            auto const known = std::ranges::find(m_plans, key, &std::pair<TKey, TPlan>::first);
            if(known != m_plans.end())
                m_plans.splice(m_plans.begin(), m_plans, known);
            else
                m_plans.emplace_front(key, make());
            if(m_plans.size() > capacity)
                m_plans.pop_back();
            return m_plans.front().second;
        }

    private:
        static constexpr std::size_t capacity = 32;

        std::list<std::pair<TKey, TPlan>> m_plans;
    };
}
