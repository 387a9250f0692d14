// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cmath>
#include <cstddef>

namespace twin::nbody
{
    //! Both arrays have four floats for each body.
    inline void step(std::ptrdiff_t n, float* bodies, float* velocities, float softening, float timeStep)
    {
        constexpr int group = 16;
#pragma omp parallel for firstprivate(softening)
        for(std::ptrdiff_t first = 0; first < n; first += group)
        {
            float own[3][group];
            float pulls[3][group] = {};
            for(int i = 0; i != group; ++i)
                for(int axis = 0; axis != 3; ++axis)
                    own[axis][i] = bodies[4 * (first + i) + axis];
            for(float const* other = bodies; other != bodies + 4 * n; other += 4)
#pragma omp simd simdlen(group)
                for(int i = 0; i < group; ++i)
                {
                    float const dx = other[0] - own[0][i];
                    float const dy = other[1] - own[1][i];
                    float const dz = other[2] - own[2][i];
                    float const nearness = 1 / std::sqrt(softening + dx * dx + dy * dy + dz * dz);
                    float const pull = other[3] * nearness * nearness * nearness;
                    pulls[0][i] += pull * dx;
                    pulls[1][i] += pull * dy;
                    pulls[2][i] += pull * dz;
                }
            for(int i = 0; i != group; ++i)
                for(int axis = 0; axis != 3; ++axis)
                    velocities[4 * (first + i) + axis] += timeStep * pulls[axis][i];
        }
#pragma omp parallel for
        for(std::ptrdiff_t i = 0; i < n; ++i)
            for(int axis = 0; axis != 3; ++axis)
                bodies[4 * i + axis] += timeStep * velocities[4 * i + axis];
    }
}
