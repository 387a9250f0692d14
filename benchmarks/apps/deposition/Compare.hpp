// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../Stage.hpp"
#include "Deposition.hpp"

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "Cuda.hpp"
#else
#    include "OpenMp.hpp"
#endif

#include <cmath>
#include <cstdint>

namespace deposition
{
    inline constexpr int gridSide = bench::isOnGpu ? 256 : 128;

    //! Places a particle at random, and deposits it the plain way. Positions are in quarters, so every sum is exact.
    struct Scatter
    {
        ALPAKA_FN_ACC void operator()(int i, alpaka::Span<Particle> particles, Grid expected) const
        {
            auto const bits = bench::scrambled(i);
            auto const position
                = [&](int axis) { return static_cast<float>((bits >> 10 * axis) % (4 * gridSide)) / 4; };
            Particle const particle{position(0), position(1), position(2), static_cast<float>(1 + (bits >> 30))};
            particles[i] = particle;

            auto const hat = [](float at, int node) { return 1 - std::abs(at - static_cast<float>(node)); };
            for(int corner = 0; corner != 8; ++corner)
            {
                auto const [z, y, x] = cellOf(particle) + Node{corner / 4, corner / 2 % 2, corner % 2};
                alpaka::atomicAdd(
                    &expected(z % gridSide, y % gridSide, x % gridSide),
                    particle.charge * hat(particle.z, z) * hat(particle.y, y) * hat(particle.x, x));
            }
        }
    };

    struct AreEqual
    {
        ALPAKA_FN_ACC bool operator()(Node node, alpaka::Span<float const, 3> a, alpaka::Span<float const, 3> b) const
        {
            return a[node] == b[node];
        }
    };

    inline void compare(bench::Stage& stage, int n)
    {
        auto particles = alpaka::alloc<Particle>(stage.ex, n);
        auto grid = alpaka::alloc<float>(stage.ex, Node::all(gridSide));
        auto expected = alpaka::alloc<float>(stage.ex, Node::all(gridSide));
        alpaka::memset(stage.ex, expected, 0);
        alpaka::forEach(stage.ex, n, Scatter{}, particles, expected);

        twin::deposition::Depositor depositor{gridSide, n};
        stage.compare(
            {.repeats = bench::isOnGpu ? 4 : 1,
             .work = 1e3 * n,
             .reset = [&] { alpaka::memset(stage.ex, grid, 0); },
             .isCorrect = [&] { return stage.isTrueOfAll(Node::all(gridSide), AreEqual{}, grid, expected); },
             .unit = "Mparticles/s"},
            {bench::repeating(
                twin::name, [&] { depositor.deposit(grid.data(), &particles.data()->x); }, twin::finish)},
            [&](auto const& ex) { return [&, ex] { deposit(ex, alpaka::span(grid), alpaka::span(particles)); }; });
    }
}
