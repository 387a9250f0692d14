// SPDX-License-Identifier: MPL-2.0

//! \file
//! The host compiler's file. It builds a cube with three round holes, has it mirrored on the device, and asks both
//! which points of a lattice lie inside.

#include "Shapes.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <vector>

static_assert(!ALPAKA_MODE_GPU_COMPILER);

int main()
{
    using namespace geometry;
    if(auto const reason = Mirror::whyNoDevice(); !reason.empty())
    {
        std::printf("skipped: %s\n", reason.c_str());
        return 77;
    }

    Cube const cube{0.875F};
    Row<Ball, 3> const holes{0.25F};
    Difference const block{&cube, &holes};

    Mirror mirror;
    alpaka::DeviceType<Shape> const* const twin = block.mirrorIn(mirror);

    // Multiples of 1/128, on which all the arithmetic is exact.
    constexpr int side = 128;
    auto const coordinate = [](int i) { return static_cast<float>(2 * (i % side) + 1 - side) / side; };
    std::vector<Point> points(std::size_t{side} * side * side);
    for(int i = 0; Point & point : points)
    {
        point = {coordinate(i), coordinate(i / side), coordinate(i / side / side)};
        ++i;
    }

    auto const answers = mirror.contains(twin, points);
    int differing = 0;
    int inside = 0;
    for(std::size_t i = 0; i != points.size(); ++i)
    {
        differing += answers[i] != block.contains(points[i]) ? 1 : 0;
        inside += answers[i] ? 1 : 0;
    }

    double const volume = 8.0 * inside / static_cast<double>(points.size());
    double const exact = std::pow(1.75, 3) - 4 * std::numbers::pi * std::pow(0.25, 3);
    std::printf(
        "%d of %zu answers differ; the volume is %.4f, and should be %.4f\n", differing, points.size(), volume, exact);
    return differing == 0 && std::abs(volume - exact) < 0.005 ? EXIT_SUCCESS : EXIT_FAILURE;
}
