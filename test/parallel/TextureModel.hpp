// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Texture fetching by the textbook's formulae, in double precision and without any rounding.

#include <alpaka/texture.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace test
{
    using Channels = std::array<double, 4>;

    struct TextureModel
    {
        std::array<int, 3> extent; //!< x, y and z of one layer or face.
        std::size_t axes;
        std::vector<Channels> texels;

        //! `position` is in texels, and `image` counts layers and faces.
        [[nodiscard]] Channels sample(alpaka::Sampling const& how, int image, std::array<double, 3> position) const
        {
            std::array const modes{how.address.x, how.address.y, how.address.z};
            bool const blends = how.filter == alpaka::TextureFilter::Linear;
            Channels sum{};
            for(unsigned corner = 0; corner != (blends ? 1U << axes : 1U); ++corner)
            {
                double weight = 1;
                int index = image;
                for(auto d = axes; d-- != 0;)
                {
                    double const from = position[d] - (blends ? 0.5 : 0);
                    double const place = std::floor(from) + (corner >> d & 1);
                    int const folded = fold(static_cast<int>(place), extent[d], modes[d]);
                    weight *= folded < 0 ? 0 : blends ? 1 - std::abs(from - place) : 1;
                    index = index * extent[d] + std::max(folded, 0);
                }
                for(std::size_t k = 0; k != 4; ++k)
                    sum[k] += weight * texels.at(static_cast<std::size_t>(index))[k];
            }
            return sum;
        }

        //! -1 for the border.
        static int fold(int index, int count, alpaka::TextureAddress mode)
        {
            using enum alpaka::TextureAddress;
            while(index < 0 || index >= count)
                if(mode == Border)
                    return -1;
                else if(mode == Wrap)
                    index += index < 0 ? count : -count;
                else
                    index = mode == Clamp ? std::clamp(index, 0, count - 1) : (index < 0 ? -1 : 2 * count - 1) - index;
            return index;
        }
    };

    //! The direction (x, y, z) of the point of a face whose coordinates run from -1 to 1.
    inline std::array<double, 3> directionOf(int face, double s, double t)
    {
        std::array<double, 3> direction{};
        auto const axis = static_cast<std::size_t>(face / 2);
        double const sign = face % 2 == 0 ? 1 : -1;
        direction[axis] = sign;
        direction[axis == 0 ? 2 : 0] = axis == 0 ? -sign * s : axis == 1 ? s : sign * s;
        direction[axis == 1 ? 2 : 1] = axis == 1 ? sign * t : -t;
        return direction;
    }
}
