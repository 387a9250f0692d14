// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/range/Elements.hpp>
#include <alpaka/api/kernel/range/Runs.hpp>
#include <alpaka/vec/Extents.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>
#include <utility>

namespace alpaka::detail
{
    //! Walks a thread's box of elements row by row, then its next box. Each row is one run.
    //! Dimensions are counted by templates, never by loops, so that all cursors stay in registers.
    template<typename TDim, typename TIdx, typename = std::make_index_sequence<TDim::value>>
    class BoxWalk;

    template<typename TDim, typename TIdx, std::size_t... TDims>
    class BoxWalk<TDim, TIdx, std::index_sequence<TDims...>>
    {
        static constexpr std::size_t count = TDim::value;

    public:
        constexpr BoxWalk() = default;

        template<typename TAcc>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE BoxWalk(
            [[maybe_unused]] TAcc const& acc,
            [[maybe_unused]] Vec<TDim, TIdx> const& extent)
            : m_cursors{shareOf<Grid>(acc, TDims, TIdx{0}, extent[TDims])...}
        {
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool isEmpty() const
        {
            return (m_cursors[TDims].isEmpty() || ...);
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Vec<TDim, TIdx> index() const
        {
            return Vec<TDim, TIdx>(m_cursors[TDims].index()...);
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool step()
        {
            if constexpr(count == 0)
                return false;
            else
                return m_cursors[count - 1].step();
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool nextRun()
        {
            return nextRow<count>() || nextBox<count>();
        }

    private:
        //! Dimension `TEnd - 1` has left its run: rewind it, and carry into the slower one.
        template<std::size_t TEnd>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool nextRow()
        {
            if constexpr(TEnd <= 1)
                return false;
            else
            {
                m_cursors[TEnd - 1].rewindRun();
                return m_cursors[TEnd - 2].step() || nextRow<TEnd - 1>();
            }
        }

        template<std::size_t TEnd>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool nextBox()
        {
            if constexpr(TEnd == 0)
                return false;
            else
            {
                m_cursors[0].rewindRun();
                if(m_cursors[TEnd - 1].nextRun())
                    return true;
                m_cursors[TEnd - 1].restart();
                return nextBox<TEnd - 1>();
            }
        }

        RunCursor<TIdx> m_cursors[count == 0 ? 1 : count];
    };
}

namespace alpaka
{
    //! The grid as a whole visits each index within `extent` once.
    template<typename TAcc, typename TExtent = Vec<Dim<TAcc>, Idx<TAcc>>>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto uniformElementsND(TAcc const& acc, TExtent const& extent)
    {
        static_assert(
            Dim<TExtent>::value == Dim<TAcc>::value,
            "alpaka::uniformElementsND: the extent must have as many dimensions as the accelerator");
        using Walk = detail::BoxWalk<Dim<TAcc>, Idx<TAcc>>;
        return detail::WalkRange<Walk>{Walk{acc, castVec<Idx<TAcc>>(getExtents(extent))}};
    }

    template<typename TAcc>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto uniformElementsND(TAcc const& acc)
    {
        return uniformElementsND(acc, getWorkDiv<Grid, Elems>(acc));
    }
}
