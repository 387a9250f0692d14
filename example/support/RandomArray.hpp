// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/parallel.hpp>

#include <cstddef>
#include <random>
#include <vector>

namespace example
{
    //! Seeded, normally distributed numbers on the host.
    template<typename T, std::size_t N>
    class RandomArray
    {
    public:
        using Extent = alpaka::Vec<alpaka::DimInt<N>, int>;

        RandomArray(Extent const& extent, unsigned seed) : m_values(extent.prod()), m_extent(extent)
        {
            std::mt19937 engine{seed};
            std::normal_distribution<float> normal;
            for(T& value : m_values)
                value = normal(engine);
        }

        //! A copy on the device.
        [[nodiscard]] auto on(auto const& ex) const
        {
            return alpaka::upload(ex, m_values, m_extent);
        }

        double operator()(auto... index) const
        {
            return m_values[alpaka::mapIdx<1>(Extent{index...}, m_extent)[0]];
        }

    private:
        std::vector<T> m_values;
        Extent m_extent;
    };
}
