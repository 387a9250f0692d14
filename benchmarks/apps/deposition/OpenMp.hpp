// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace twin::deposition
{
    //! It sorts by counting, in one pass. All memory is allocated beforehand.
    class Depositor
    {
    public:
        Depositor(int side, int n)
            : m_side(side)
            , m_across(side / tileSide)
            , m_tileCount(m_across * m_across * m_across)
            , m_tiles(n)
            , m_order(n)
            , m_starts(m_tileCount + 1, n)
            , m_places(omp_get_max_threads(), std::vector<int>(m_tileCount))
        {
        }

        //! `particles` has four floats for each.
        void deposit(float* grid, float const* particles)
        {
#pragma omp parallel num_threads(m_places.size())
            {
                sort(particles);
#pragma omp for
                for(int tile = 0; tile < m_tileCount; ++tile)
                    depositTile(tile, grid, particles);
            }
        }

    private:
        static constexpr int tileSide = 8;

        void sort(float const* particles)
        {
            auto const n = static_cast<std::ptrdiff_t>(m_tiles.size());
            int const across = m_across;
            int* const places = m_places[omp_get_thread_num()].data();
            std::fill_n(places, m_tileCount, 0);
#pragma omp for schedule(static)
            for(std::ptrdiff_t i = 0; i < n; ++i)
            {
                auto const tileOf = [&](int axis) { return static_cast<int>(particles[4 * i + axis]) / tileSide; };
                m_tiles[i] = static_cast<std::uint16_t>((tileOf(2) * across + tileOf(1)) * across + tileOf(0));
                ++places[m_tiles[i]];
            }
#pragma omp single
            for(int tile = 0, next = 0; tile != m_tileCount; ++tile)
            {
                m_starts[tile] = next;
                for(auto& ofThread : m_places)
                    next += std::exchange(ofThread[tile], next);
            }
#pragma omp for schedule(static)
            for(std::ptrdiff_t i = 0; i < n; ++i)
                m_order[places[m_tiles[i]]++] = static_cast<int>(i);
        }

        void depositTile(int tile, float* grid, float const* particles) const
        {
            float nodes[tileSide + 1][tileSide + 1][tileSide + 1] = {};
            for(int i = m_starts[tile]; i != m_starts[tile + 1]; ++i)
            {
                float const* const particle = particles + std::ptrdiff_t{4} * m_order[i];
                int cell[3];
                float weights[3][2];
                for(int axis = 0; axis != 3; ++axis)
                {
                    auto const whole = static_cast<int>(particle[axis]);
                    cell[axis] = whole & (tileSide - 1);
                    weights[axis][1] = particle[axis] - static_cast<float>(whole);
                    weights[axis][0] = 1 - weights[axis][1];
                }
                for(int z = 0; z != 2; ++z)
                    for(int y = 0; y != 2; ++y)
                        for(int x = 0; x != 2; ++x)
                            nodes[cell[2] + z][cell[1] + y][cell[0] + x]
                                += particle[3] * weights[2][z] * weights[1][y] * weights[0][x];
            }

            auto const wrapped = [&](int tileAlong, int node)
            { return tileAlong * tileSide + node == m_side ? 0 : tileAlong * tileSide + node; };
            for(int z = 0; z <= tileSide; ++z)
                for(int y = 0; y <= tileSide; ++y)
                {
                    int const row
                        = wrapped(tile / m_across / m_across, z) * m_side + wrapped(tile / m_across % m_across, y);
                    for(int x = 0; x <= tileSide; ++x)
                    {
                        float& node = grid[row * m_side + wrapped(tile % m_across, x)];
#pragma omp atomic
                        node += nodes[z][y][x];
                    }
                }
        }

        int m_side;
        int m_across;
        int m_tileCount;
        std::vector<std::uint16_t> m_tiles;
        std::vector<int> m_order;
        std::vector<int> m_starts;
        std::vector<std::vector<int>> m_places; //!< For each thread and tile: first a count, then the next place.
    };
}
