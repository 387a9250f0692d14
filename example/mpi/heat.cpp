// SPDX-License-Identifier: MPL-2.0

//! \file
//! The heat equation on a plate that is dealt out to the ranks: `mpirun -n 4 mpiHeat-cpu`.
//! Each rank also solves the whole plate alone, and its part must agree with that bit for bit.

#include "Diffusion.hpp"

#include <alpaka/mpi.hpp>
#include <alpaka/parallel.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <numbers>
#include <vector>

namespace heat
{
    namespace mpi = alpaka::mpi;

    constexpr Cell plate{203, 157};
    constexpr int steps = 200;

    //! The angle from one cell to the next of the slowest wave between two cold edges.
    double pace(int cells)
    {
        return std::numbers::pi / (cells + 1);
    }

    double initial(int y, int x)
    {
        return std::sin((y + 1) * pace(plate.y())) * std::sin((x + 1) * pace(plate.x()));
    }

    //! This rank's cells after all steps.
    std::vector<double> solve(alpaka::Executor<> const& ex, mpi::Cartesian<2> const& grid)
    {
        auto const [offset, own] = grid.partOf(plate);
        Cell const extent = own + Cell::all(2);
        std::vector<double> start(extent.prod()); // the ghosts at the plate's edges stay cold
        for(int y = 0; y != own.y(); ++y)
            for(int x = 0; x != own.x(); ++x)
                start[(y + 1) * extent.x() + x + 1] = initial(offset.y() + y, offset.x() + x);
        auto now = alpaka::upload(ex, alpaka::Span{start.data(), extent});
        auto next = alpaka::upload(ex, now);

        mpi::Halo halo{ex, grid, now, 1, mpi::Ghosts::Faces};
        for(int done = 0; done != steps; ++done)
            step(ex, halo, now, next);
        return alpaka::download(ex, alpaka::span(now).slice(Cell::ones(), own));
    }

    bool run(alpaka::Executor<> const& ex, mpi::Communicator const& world)
    {
        mpi::Cartesian<2> const grid{world};
        auto const part = solve(ex, grid);
        auto const whole = solve(ex, mpi::Cartesian<2>{mpi::Communicator{MPI_COMM_SELF}});

        // The wave keeps its shape, and each step lowers it by a known factor.
        double const factor = 1 + 2 * rate * (std::cos(pace(plate.y())) + std::cos(pace(plate.x())) - 2);
        double const height = std::pow(factor, steps);
        auto const [offset, own] = grid.partOf(plate);
        int differing = 0;
        double error = 0;
        for(int i = 0; i != own.prod(); ++i)
        {
            auto const [y, x] = offset + Cell{i / own.x(), i % own.x()};
            differing
                += std::bit_cast<std::uint64_t>(part[i]) != std::bit_cast<std::uint64_t>(whole[y * plate.x() + x]);
            error += std::abs(part[i] - height * initial(y, x)) / plate.prod();
        }
        differing = mpi::allReduce(world, differing);
        error = mpi::allReduce(world, error);
        if(world.rank() == 0)
            std::printf(
                "%d x %d ranks on %s: %d cells differ from one rank's; the mean error is %.1e\n",
                grid.shape().y(),
                grid.shape().x(),
                alpaka::getName(ex.device()).c_str(),
                differing,
                error);
        return differing == 0 && error < 1e-13;
    }
}

int main()
try
{
    alpaka::mpi::Environment const environment;
    alpaka::mpi::Communicator const world;
    alpaka::Platform<alpaka::Executor<>> const platform;
    if(alpaka::getDevCount(platform) == 0)
    {
        std::printf("skipped: %s\n", alpaka::getDevCountError(platform).c_str());
        return 77;
    }
    return heat::run(alpaka::Executor{alpaka::mpi::localDevice(world, platform)}, world) ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch(std::exception const& failure)
{
    std::fprintf(stderr, "%s\n", failure.what());
    return EXIT_FAILURE;
}
