// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/memory/Allocation.hpp>

#include <cstddef>
#include <vector>

namespace alpaka::detail
{
    //! The bytes that a copy, set or fill touches, free of types and of every dimension that adds no gap.
    struct Region
    {
        struct Axis
        {
            std::size_t count;
            std::size_t targetPitch;
            std::size_t sourcePitch;
        };

        char* target = nullptr;
        char const* source = nullptr; //!< Equals `target` in a set or fill.
        std::size_t runBytes = 0; //!< Contiguous on both sides; 0 if there is nothing to do.
        std::vector<Axis> axes; //!< The fastest first. None if the region is one run.
        Owner targetOwner;
        Owner sourceOwner;

        //! Repeats all that the region holds so far along a slower axis.
        void repeat(Axis const& axis)
        {
            Axis const inner = axes.empty() ? Axis{runBytes, 1, 1} : axes.back();
            bool const leavesNoGap = axis.targetPitch == inner.count * inner.targetPitch
                                  && axis.sourcePitch == inner.count * inner.sourcePitch;
            if(axis.count == 0 || runBytes == 0)
                runBytes = 0;
            else if(leavesNoGap || axis.count == 1)
                (axes.empty() ? runBytes : axes.back().count) *= axis.count;
            else
                axes.push_back(axis);
        }

        //! Calls `visit(target, source)` at the start of each part that spans the first `innerAxes` axes.
        template<typename TVisit>
        void forEachPart(std::size_t innerAxes, TVisit const& visit) const
        {
            if(runBytes != 0)
                descend(axes.size(), innerAxes, target, source, visit);
        }

        //! Whether source and target share a byte. Only a region with equal pitches on both sides is examined.
        [[nodiscard]] bool overlaps() const
        {
            for(auto const& axis : axes)
                if(axis.targetPitch != axis.sourcePitch)
                    return false;
            auto const to = reinterpret_cast<std::size_t>(target);
            auto const from = reinterpret_cast<std::size_t>(source);
            return runBytes != 0 && meetsItselfAt(axes.size(), to < from ? from - to : to - from);
        }

    private:
        template<typename TVisit>
        void descend(std::size_t level, std::size_t innerAxes, char* to, char const* from, TVisit const& visit) const
        {
            if(level <= innerAxes)
                return visit(to, from);
            Axis const& axis = axes[level - 1];
            for(std::size_t i = 0; i != axis.count; ++i)
                descend(level - 1, innerAxes, to + i * axis.targetPitch, from + i * axis.sourcePitch, visit);
        }

        //! Parts lie at least their own size apart, so a shifted part can meet only its two nearest originals.
        [[nodiscard]] bool meetsItselfAt(std::size_t level, std::size_t shift) const
        {
            if(level == 0)
                return shift < runBytes;
            Axis const& axis = axes[level - 1];
            auto const steps = shift / axis.targetPitch;
            auto const rest = shift % axis.targetPitch;
            return (steps < axis.count && meetsItselfAt(level - 1, rest))
                || (steps + 1 < axis.count && meetsItselfAt(level - 1, axis.targetPitch - rest));
        }
    };
}
