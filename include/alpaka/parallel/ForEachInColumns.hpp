// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEach on a GPU, over a large extent of three or more dimensions. A thread walks a short column across the planes,
//! so that a stencil finds most of its neighbours in the processor's own cache.

#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/ForEachAsKernel.hpp>
#include <alpaka/parallel/IndexedCall.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/span/NarrowPitches.hpp>
#include <alpaka/parallel/span/RowAlignment.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Whether an argument is a span that `TExtent` could index along its rows.
    template<typename TArg, typename TExtent>
    inline constexpr bool isField = false;

    template<typename T, std::size_t N, typename TExtent>
    inline constexpr bool isField<Span<T, N>, TExtent> = N == Dim<TExtent>::value;

    //! Whether the function is known only to read that argument, which is a field.
    template<typename TCall, std::size_t TPosition, typename TField>
    inline constexpr bool isInput
        = TCall::template acceptsAt<TPosition, Span<typename TField::value_type const, TField::rank()>>;

    //! Calls the function for each index of one column.
    //!
    //! The compiler cannot move a load ahead of the stores of the index before, so a thread would wait for memory at
    //! every step. It therefore first prefetches its column of each input that has the shape of the extent.
    template<typename TTuning, typename TMemory, typename TExtent, typename TFunction>
    struct WalkColumn
    {
        static constexpr std::size_t axis = Dim<TExtent>::value - 3;

        using Index = Vec<Dim<TExtent>, int>;

        template<typename... TArgs>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void operator()(Index column, TArgs const&... args) const
        {
            column.x() -= lead;
            if(column.x() >= 0)
                walk(column, std::index_sequence_for<TArgs...>{}, withNarrowPitches(args)...);
        }

        //! Notes an argument if it has the shape of the extent, with at most a halo around that. The function is taken
        //! to write the middle of such an output.
        template<typename TCall, std::size_t TPosition, typename TArg>
        void adaptTo([[maybe_unused]] TArg const& argument, [[maybe_unused]] Sizes<Dim<TExtent>> const& extent)
        {
            if constexpr(isField<TArg, TExtent> && TPosition < 64)
                if(auto const halo = argument.extents() - extent; halo.max() <= TTuning::columnHalo)
                {
                    if constexpr(isInput<TCall, TPosition, TArg>)
                        matchingInputs |= std::uint64_t{1} << TPosition;
                    else if(lead == 0)
                        lead = static_cast<int>(leadInLine(argument, halo.x() / 2, TTuning::cacheLineBytes));
                }
        }

        TFunction function;
        int planes;
        int depth;
        int lead = 0; //!< The idle threads at the start of a row.
        std::uint64_t matchingInputs = 0; //!< A bit for each.

    private:
        template<std::size_t... TPositions, typename... TArgs>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void walk(Index at, std::index_sequence<TPositions...>, TArgs const&... args)
            const
        {
            using Call = IndexedCall<TFunction, TExtent, TArgs...>;
            at[axis] *= depth;
            int const end = min(at[axis] + depth, planes);
            (prefetch<Call, TPositions>(at, end, args), ...);
            ALPAKA_UNROLL(1)
            for(; at[axis] < end; ++at[axis])
                Call::invoke(function, castVec<Idx<TExtent>>(at), args...);
        }

        //! Neighbouring threads share a sector of the cache, so they take the planes in turn.
        template<typename TCall, std::size_t TPosition, typename TArg>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void prefetch(
            [[maybe_unused]] Index at,
            [[maybe_unused]] int end,
            [[maybe_unused]] TArg const& field) const
        {
            if constexpr(isField<TArg, TExtent> && TPosition < 64)
                if constexpr(isInput<TCall, TPosition, TArg>)
                {
                    constexpr int sharers = max<int>(TTuning::sectorBytes / sizeof(typename TArg::value_type), 1);
                    if((matchingInputs >> TPosition) % 2 == 0)
                        return;
                    int const last = min(end + TTuning::columnPrefetchPlanes, static_cast<int>(field.extent(axis)));
                    int const turn = static_cast<int>(static_cast<unsigned>(at.x()) % sharers);
                    ALPAKA_UNROLL(1)
                    for(at[axis] += TTuning::columnPrefetchPlanes + turn; at[axis] < last; at[axis] += sharers)
                        TMemory::prefetch(&field[at]);
                }
        }
    };

    //! Returns false, and does nothing, if the extent is too small to need columns, or too large for an int.
    //! Likewise if no input has its shape: the function may then walk cells of its own, and columns would slow it.
    template<typename TTuning, typename TTag, typename TExtent, typename TFunction, typename... TArgs>
    bool forEachInColumns(
        Executor<TTag> const& executor,
        TExtent const& extent,
        TFunction const& function,
        TArgs const&... args)
    {
        using Walk = WalkColumn<TTuning, GlobalMemoryOps<LauncherOf<TTag>>, TExtent, TFunction>;
        auto const sizes = castVec<std::size_t>(extent);
        auto const threads = processorsOf(executor) * TTuning::lineThreadsPerProcessor;
        auto const depth = min(min(sizes.prod() / threads, sizes[Walk::axis]), TTuning::columnDepth);
        if(depth < 2 || sizes.max() > std::size_t{highest<int> / 2} || !(hasNarrowPitches(args) && ...))
            return false;

        Walk walk{function, static_cast<int>(sizes[Walk::axis]), static_cast<int>(depth)};
        [&]<std::size_t... TPositions>(std::index_sequence<TPositions...>)
        {
            (walk.template adaptTo<IndexedCall<TFunction, TExtent, TArgs...>, TPositions>(args, sizes), ...);
        }(std::index_sequence_for<TArgs...>{});
        if(walk.matchingInputs == 0)
            return false;
        auto columns = castVec<int>(extent);
        columns.x() += walk.lead;
        columns[Walk::axis] = core::divCeil(walk.planes, walk.depth);
        forEachAsKernel(executor, columns, walk, args...);
        return true;
    }
}

template<typename TTuning, typename TMemory, typename TExtent, typename TFunction>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::WalkColumn<TTuning, TMemory, TExtent, TFunction>>
    : AllowsDependentLaunch<TFunction>
{
};
