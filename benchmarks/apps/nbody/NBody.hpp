// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A leapfrog step of bodies that all attract one another.

#include <alpaka/parallel.hpp>

#include <type_traits>

namespace nbody
{
    namespace simd = alpaka::simd;

    //! A position with its mass, or a velocity.
    struct alignas(16) Point
    {
        float x, y, z, mass;
    };

    inline constexpr float softening = 0.01F; //!< Added to the square of each distance.
    inline constexpr int tileSize = 256;

    //! A thread has a pack of bodies, and the block passes all the others through shared memory.
    //! A lone thread has nobody to share with, and reads them where they are.
    template<typename TTag>
    struct Kick
    {
        using Pack = std::conditional_t<alpaka::hasWarps<TTag>, alpaka::Simd<float, 2>, simd::Native<float, TTag>>;
        static constexpr int lanes = simd::lanes<Pack>;
        static constexpr int threads = alpaka::hasWarps<TTag> ? tileSize / lanes : 1;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            alpaka::Span<Point> velocities,
            alpaka::Span<Point const> bodies,
            float timeStep) const
        {
            auto& tile = alpaka::declareSharedVar<Point[tileSize], __COUNTER__>(acc);
            int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
            int const first = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0] * lanes;
            auto const x = simd::generate<Pack>([&](int lane) { return bodies[first + lane].x; });
            auto const y = simd::generate<Pack>([&](int lane) { return bodies[first + lane].y; });
            auto const z = simd::generate<Pack>([&](int lane) { return bodies[first + lane].z; });

            Pack pullX = 0.F;
            Pack pullY = 0.F;
            Pack pullZ = 0.F;
            for(int done = 0; done != static_cast<int>(bodies.size()); done += tileSize)
            {
                if constexpr(threads != 1)
                    for(int i = 0; i != tileSize; i += threads)
                        tile[i + thread] = bodies[done + i + thread];
                alpaka::syncBlockThreads(acc);
                ALPAKA_UNROLL(32)
                for(Point const other : alpaka::Span<Point const>{threads != 1 ? tile : &bodies[done], tileSize})
                {
                    Pack const dx = other.x - x;
                    Pack const dy = other.y - y;
                    Pack const dz = other.z - z;
                    Pack const nearness = alpaka::math::rsqrt(acc, softening + dx * dx + dy * dy + dz * dz);
                    Pack const pull = other.mass * nearness * nearness * nearness;
                    pullX += pull * dx;
                    pullY += pull * dy;
                    pullZ += pull * dz;
                }
                alpaka::syncBlockThreads(acc);
            }
            for(int lane = 0; lane != lanes; ++lane)
            {
                Point& velocity = velocities[first + lane];
                velocity.x += timeStep * pullX[lane];
                velocity.y += timeStep * pullY[lane];
                velocity.z += timeStep * pullZ[lane];
            }
        }
    };

    struct Drift
    {
        ALPAKA_FN_ACC void operator()(
            int i,
            alpaka::Span<Point> bodies,
            alpaka::Span<Point const> velocities,
            float timeStep) const
        {
            Point const body = bodies[i];
            Point const v = velocities[i];
            bodies[i] = {body.x + timeStep * v.x, body.y + timeStep * v.y, body.z + timeStep * v.z, body.mass};
        }
    };

    //! \pre The number of bodies is a multiple of `tileSize`.
    template<typename TTag>
    void step(
        alpaka::Executor<TTag> const& ex,
        alpaka::Span<Point> bodies,
        alpaka::Span<Point> velocities,
        float timeStep)
    {
        using Kernel = Kick<TTag>;
        auto const n = static_cast<int>(bodies.size());
        alpaka::launch(
            ex, n / (Kernel::threads * Kernel::lanes), +Kernel::threads, Kernel{}, velocities, bodies, timeStep);
        alpaka::forEach(ex, n, Drift{}, bodies, velocities, timeStep);
    }
}
