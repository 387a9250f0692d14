// SPDX-License-Identifier: MPL-2.0

//! \file
//! Solves the heat equation u_t = u_xx + u_yy on the unit square, with u = 0 on its edge, by one kernel on every back
//! end, and compares with the analytic solution.
//!
//! Usage: heatEquation [IMAGE.png]. With an image to draw, it uses a larger grid.

#include "support/EachBackEnd.hpp"
#include "support/Png.hpp"

#include <alpaka/alpaka.hpp>

#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <utility>
#include <vector>

namespace
{
    using Dim = alpaka::DimInt<2>;
    using Vec = alpaka::Vec<Dim, int>;

    //! The time step over the square of the grid spacing. The scheme is stable up to 1/4.
    constexpr double ratio = 0.2;

    //! One explicit Euler step on the interior of a square grid whose rows lie `pitch` elements apart.
    struct HeatKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int interior, int pitch, double const* u, double* next) const
        {
            for(auto const [y, x] : alpaka::uniformElementsND(acc, Vec::all(interior)))
            {
                int const i = (y + 1) * pitch + x + 1;
                next[i] = u[i] + ratio * (u[i - 1] + u[i + 1] + u[i - pitch] + u[i + pitch] - 4 * u[i]);
            }
        }
    };

    struct Problem
    {
        int side; //!< Grid points, the edges included.
        int steps;

        //! The analytic solution after `step` steps: three sine modes, each fading at its own rate.
        [[nodiscard]] std::vector<double> exact(int step) const
        {
            double const spacing = 1.0 / (side - 1);
            double const time = step * ratio * spacing * spacing;
            auto const size = static_cast<std::size_t>(side);
            std::vector<double> field(size * size);
            for(auto const& [m, n] : {std::pair{1, 1}, std::pair{3, 2}, std::pair{6, 7}})
            {
                constexpr double pi = std::numbers::pi;
                double const amplitude = std::exp(-pi * pi * (m * m + n * n) * time) / std::sqrt(m);
                std::vector<double> alongX(size);
                for(std::size_t x = 0; x != size; ++x)
                    alongX[x] = amplitude * std::sin(m * pi * spacing * static_cast<double>(x));
                for(std::size_t y = 0; y != size; ++y)
                {
                    double const alongY = std::sin(n * pi * spacing * static_cast<double>(y));
                    for(std::size_t x = 0; x != size; ++x)
                        field[y * size + x] += alongY * alongX[x];
                }
            }
            return field;
        }
    };

    //! Advances `field` on the first device of `TAcc`, and returns the seconds that the steps took.
    template<typename TAcc>
    double simulate(Problem const& problem, std::vector<double>& field)
    {
        auto const device = alpaka::getDevByIdx(alpaka::Platform<TAcc>{}, 0);
        alpaka::Queue<TAcc, alpaka::NonBlocking> queue{device};

        auto const extent = Vec::all(problem.side);
        auto onHost = alpaka::createView(alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0), field, extent);
        auto u = alpaka::allocBuf<double, int>(device, extent);
        auto next = alpaka::allocBuf<double, int>(device, extent);
        alpaka::memcpy(queue, u, onHost);
        alpaka::memset(queue, next, 0);

        // A CPU thread takes whole rows, which it vectorises; a GPU thread takes one point.
        int const interior = problem.side - 2;
        int const pitch = alpaka::getPitchesInBytes(u)[0] / static_cast<int>(sizeof(double));
        Vec const perThread = std::is_same_v<alpaka::Dev<TAcc>, alpaka::DevCpu> ? Vec{8, interior} : Vec{1, 1};
        alpaka::KernelCfg<TAcc> const config{Vec::all(interior), perThread, false};
        auto const workDiv
            = alpaka::getValidWorkDiv(config, device, HeatKernel{}, interior, pitch, u.data(), next.data());
        alpaka::exec<TAcc>(queue, workDiv, HeatKernel{}, interior, pitch, u.data(), next.data()); // warms up
        alpaka::wait(queue);

        auto const start = std::chrono::steady_clock::now();
        for(int step = 0; step != problem.steps; ++step)
        {
            alpaka::exec<TAcc>(queue, workDiv, HeatKernel{}, interior, pitch, u.data(), next.data());
            std::swap(u, next);
        }
        alpaka::wait(queue);
        std::chrono::duration<double> const elapsed = std::chrono::steady_clock::now() - start;

        alpaka::memcpy(queue, onHost, u);
        alpaka::wait(queue);
        return elapsed.count();
    }

    //! The largest difference; NaN if there is one.
    double distance(std::vector<double> const& a, std::vector<double> const& b)
    {
        double largest = 0;
        for(std::size_t i = 0; i != a.size() && !std::isnan(largest); ++i)
            largest = std::max(std::abs(a[i] - b[i]), largest);
        return largest;
    }

    //! Red where it is warm, blue where it is cold.
    void draw(char const* path, std::vector<double> const& field, std::size_t side)
    {
        std::size_t const stride = side / 512;
        auto const colourAt = [&](std::size_t y, std::size_t x)
        {
            double const u = field[(y * side + x) * stride] / 1.8;
            return std::array{1 + std::min(u, 0.0), 1 - std::abs(u), 1 - std::max(u, 0.0)};
        };
        example::writePng(path, side / stride, side / stride, colourAt);
    }
}

int main(int argc, char** argv)
{
    char const* const image = argc > 1 ? argv[1] : nullptr;
    Problem const problem = image != nullptr ? Problem{4096, 200} : Problem{256, 100};
    auto const initial = problem.exact(0);
    auto const expected = problem.exact(problem.steps);
    // The scheme errs by less than this share of how much the field changes; one step too few errs by more.
    double const tolerance = 1e-3 * distance(initial, expected);

    std::printf(
        "Heat equation: %d x %d points, %d steps, tolerance %.1e\n\n",
        problem.side,
        problem.side,
        problem.steps,
        tolerance);
    std::printf("%-16s %-44s %9s %9s\n", "back end", "device", "error", "GB/s");
    std::vector<double> field;
    int const status = example::onEachBackEnd(
        [&]<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, Dim, int>;
            field = initial;
            double const seconds = simulate<Acc>(problem, field);
            double const error = distance(field, expected);
            double const bytes = 2.0 * sizeof(double) * static_cast<double>(field.size()) * problem.steps;
            auto const device = alpaka::getName(alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0));
            std::printf(
                "%-16s %-44s %9.1e %9.1f\n",
                TTag::get_name().substr(3).c_str(),
                device.c_str(),
                error,
                bytes / seconds * 1e-9);
            return error <= tolerance;
        });
    if(status != 0 || image == nullptr)
        return status;

    try
    {
        draw(image, field, static_cast<std::size_t>(problem.side));
        std::printf("\nThe field is drawn in %s\n", image);
        return EXIT_SUCCESS;
    }
    catch(std::exception const& failure)
    {
        std::fprintf(stderr, "%s\n", failure.what());
        return EXIT_FAILURE;
    }
}
