// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../Stage.hpp"
#include "Heat.hpp"

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "Cuda.hpp"
#else
#    include "OpenMp.hpp"
#endif

#include <cstddef>
#include <cstdint>

namespace heat
{
    //! Small integers, so that a step is exact.
    ALPAKA_FN_HOST_ACC inline float initial(Cell cell)
    {
        return static_cast<float>(bench::scrambled((cell.z() * std::uint64_t{4096} + cell.y()) * 4096 + cell.x()) % 64);
    }

    struct Initialise
    {
        ALPAKA_FN_ACC void operator()(Cell cell, alpaka::Span<float, 3> u) const
        {
            u[cell] = initial(cell);
        }
    };

    struct IsOneStepOn
    {
        ALPAKA_FN_ACC bool operator()(Cell inner, alpaka::Span<float const, 3> next) const
        {
            Cell const cell = inner + Cell{margin, margin, rowMargin};
            float flow = 0;
            for(Cell const way : {Cell{1, 0, 0}, Cell{0, 1, 0}, Cell{0, 0, 1}})
                flow += initial(cell - way) - 2 * initial(cell) + initial(cell + way);
            return next[cell] == initial(cell) + rate * flow;
        }
    };

    inline void compare(bench::Stage& stage, int side)
    {
        Cell const extent{side + 2 * margin, side + 2 * margin, side + 2 * rowMargin};
        auto before = alpaka::alloc<float>(stage.ex, extent);
        auto after = alpaka::alloc<float>(stage.ex, extent);
        auto const u = alpaka::span(before);
        auto const next = alpaka::span(after);
        alpaka::forEach(stage.ex, extent, Initialise{}, u);

        auto const byTwin = [=]
        {
            auto const pitches = alpaka::castVec<std::ptrdiff_t>(u.pitches() / sizeof(float));
            Cell const first{margin, margin, rowMargin};
            twin::heat::step(&next[first], &u[first], side, pitches.y(), pitches.z(), rate);
        };
        stage.compare(
            {.repeats = bench::isOnGpu ? 8 : 2,
             .work = 8. * side * side * side,
             .reset = [&] { alpaka::memset(stage.ex, after, 0); },
             .isCorrect = [&] { return stage.isTrueOfAll(Cell::all(side), IsOneStepOn{}, next); }},
            {bench::repeating(twin::name, byTwin, twin::finish)},
            [=](auto const& ex) { return [=] { step(ex, side, next, u); }; });
    }
}
