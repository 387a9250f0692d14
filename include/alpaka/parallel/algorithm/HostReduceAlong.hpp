// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! One pass of `reduceAlong` as loops on the host. A worker takes strips of the destination.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/AxisParts.hpp>
#include <alpaka/parallel/algorithm/HostReduce.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>
#include <alpaka/parallel/algorithm/LoopNest.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <cstddef>

namespace alpaka::detail
{
    template<typename T>
    class HostReduceAlong
    {
    public:
        //! It splits the axis only if the strips alone would not keep the workers busy.
        template<typename TTag, typename TDim>
        HostReduceAlong(Executor<TTag> const& executor, Sizes<TDim> const& extents, std::size_t axis) : m_axis(axis)
        {
            auto const workers = processorsOf(executor);
            auto const strips = stripsOf(withComponent(extents, axis, 1)).prod();
            auto const worthwhile = min(extents.prod() / strips / HostTuning::minPlainChunk, extents[axis] / 16);
            auto const groups = strips < HostTuning::stripsPerWorker * workers ? min(workers, worthwhile) : 1;
            m_parts = {extents[axis], max<std::size_t>(groups, 1), false};
        }

        //! How many values the pass leaves along the axis.
        [[nodiscard]] std::size_t groups() const
        {
            return m_parts.count();
        }

        template<typename TTag, std::size_t N, typename... TRest>
        void run(Executor<TTag> const& executor, Span<T, N, Strided> const& out, TRest const&... rest) const
        {
            auto const strips = stripsOf(out.extents());
            auto const visit = [self = *this, strips, out, rest...](IndexRange own)
            {
                RawArray<T, width> sums;
                auto at = unflatten(own.first, strips);
                for(auto left = own.size(); left != 0; --left, advance(at, strips))
                    self.reduceStrip(&sums[0], at, out, rest...);
            };
            enqueueOnHost(executor, [=] { inParallel<TTag>(strips.prod(), visit); });
        }

    private:
        static constexpr std::size_t width = max<std::size_t>(HostTuning::axisStripBytes / sizeof(T), 1);

        //! A strip is `width` cells along the last dimension. If that is the axis, it is one cell.
        template<typename TDim>
        [[nodiscard]] Sizes<TDim> stripsOf(Sizes<TDim> cells) const
        {
            if(m_axis + 1 != TDim::value)
                cells.x() = core::divCeil(cells.x(), width);
            return cells;
        }

        template<std::size_t N, typename TOp, typename TFunction, typename... TIns>
        void reduceStrip(
            T* sums,
            Sizes<DimInt<N>> cell,
            Span<T, N, Strided> const& out,
            Partial<T> const& init,
            TOp const& op,
            TFunction const& function,
            Span<TIns, N, Strided> const&... in) const
        {
            auto const part = componentOf(cell, m_axis);
            auto const length = m_parts.size(part);
            if(m_axis == N - 1)
            {
                auto const start = withComponent(cell, N - 1, m_parts.first(part));
                out[cell] = init.followedBy(reduceLines<T>(length, op, function, lineOf(in, start, N - 1)...), op);
                return;
            }
            cell.x() *= width;
            auto const columns = min(out.extent(N - 1) - cell.x(), width);
            reduceColumns(sums, columns, withComponent(cell, m_axis, m_parts.first(part)), length, op, function, in...);
            auto const results = lineOf(out, cell, N - 1);
            for(std::size_t column = 0; column != columns; ++column)
                results[column] = init.followedBy(sums[column], op);
        }

        //! Wide rows are added to the sums one by one. Narrow ones would make each addition wait for the one before,
        //! so there it reduces each column of a block of rows that stays in the cache.
        template<std::size_t N, typename TOp, typename TFunction, typename... TIns>
        void reduceColumns(
            T* sums,
            std::size_t columns,
            Sizes<DimInt<N>> const& corner,
            std::size_t rows,
            TOp const& op,
            TFunction const& function,
            Span<TIns, N, Strided> const&... in) const
        {
            bool const isNarrow = columns < HostTuning::minAddedRow;
            std::size_t const block = isNarrow ? HostTuning::narrowRows : 1;
            for(std::size_t row = 0; row < rows; row += block)
            {
                auto at = withComponent(corner, m_axis, corner[m_axis] + row);
                if(isNarrow)
                    for(T* sum = sums; sum != sums + columns; ++sum, ++at.x())
                    {
                        T const value = reduceRun<T>(min(block, rows - row), op, function, lineOf(in, at, m_axis)...);
                        *sum = row == 0 ? value : static_cast<T>(op(*sum, value));
                    }
                else if((lineOf(in, at, N - 1).isContiguous() && ...))
                    addRow(sums, columns, row == 0, op, function, &in[at]...);
                else
                    addRow(sums, columns, row == 0, op, function, lineOf(in, at, N - 1)...);
            }
        }

        template<typename TOp, typename TFunction, typename... TIns>
        ALPAKA_DETAIL_VECTORISED static void addRow(
            T* __restrict__ sums,
            std::size_t count,
            bool isFirst,
            TOp const op,
            TFunction const function,
            TIns... in)
        {
            if(isFirst)
                for(std::size_t i = 0; i != count; ++i)
                    sums[i] = static_cast<T>(function(in[i]...));
            else
                for(std::size_t i = 0; i != count; ++i)
                    sums[i] = static_cast<T>(op(sums[i], static_cast<T>(function(in[i]...))));
        }

        std::size_t m_axis;
        AxisParts m_parts;
    };
}
