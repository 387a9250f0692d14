// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Checks.hpp"

#include <alpaka/vec/MapIdx.hpp>

#include <atomic>

namespace test
{
    //! A rank's part of a domain in which each cell holds its own number. Ghosts start at -1.
    template<std::size_t N>
    struct Numbered
    {
        mpi::Cartesian<N> const& grid;
        Index<N> domain;
        Index<N> width;
        mpi::Part<N, int> part = grid.partOf(domain);
        Index<N> extent = part.extent + width + width;

        //! With the ghosts filled that lie outside the part along at most `mostAxes` axes.
        [[nodiscard]] std::vector<int> values(int mostAxes, int first = 0) const
        {
            std::vector<int> cells;
            for(int i = 0; i != extent.prod(); ++i)
            {
                auto const local = alpaka::mapIdx<N>(Index<1>{i}, extent) - width;
                int number = 0;
                int axes = 0;
                bool exists = true;
                for(std::size_t d = 0; d != N; ++d)
                {
                    int const global = part.offset[d] + local[d];
                    axes += local[d] < 0 || local[d] >= part.extent[d] ? 1 : 0;
                    exists = exists && (grid.periodic()[d] || (0 <= global && global < domain[d]));
                    number = number * domain[d] + (global + domain[d]) % domain[d];
                }
                cells.push_back(exists && axes <= mostAxes ? first + number : -1);
            }
            return cells;
        }
    };

    //! With each choice of periodic dimensions and of ghosts.
    template<std::size_t N>
    void ghostsGetTheirOwnersValues(
        mpi::Communicator const& world,
        Executor const& ex,
        Index<N> const& shape,
        Index<N> const& domain,
        Index<N> const& width)
    {
        for(unsigned bits = 0; bits != 1U << N; ++bits)
        {
            typename mpi::Cartesian<N>::Mask periodic;
            for(std::size_t d = 0; d != N; ++d)
                periodic[d] = (bits >> d & 1U) != 0;
            mpi::Cartesian<N> const grid{world, periodic, shape};
            Numbered<N> const numbered{grid, domain, width};
            expect(mpi::allReduce(grid, numbered.part.extent.prod()) == domain.prod(), "the parts add up");
            for(auto const ghosts : {mpi::Ghosts::All, mpi::Ghosts::Faces})
            {
                auto field = filled(ex, numbered.extent, numbered.values(0));
                mpi::Halo{ex, grid, field, width, ghosts}.exchange(field);
                auto const expected = numbered.values(ghosts == mpi::Ghosts::All ? N : 1);
                expect(alpaka::download(ex, field) == expected, "the ghosts asked for are filled, and no others");
            }
        }
    }

    inline void anExchangeOverlapsWithTheQueue(mpi::Communicator const& world, Executor const& ex)
    {
        mpi::Cartesian<2> const grid{world, {true, true}};
        Numbered<2> const numbered{grid, {9, 11}, {1, 1}};
        Queue queue{ex.device()};
        auto const fresh = filled(ex, numbered.extent, numbered.values(0, 500));
        auto field = filled(ex, numbered.extent, numbered.values(0));
        mpi::Halo halo{queue, grid, field};
        halo.exchange(field);

        std::atomic<bool> hasFinished = false;
        auto const compute = [&]
        {
            for(int naps = 0; !hasFinished; ++naps, usleep(1000))
                expect(naps != 20'000, "finish does not wait for the work since start");
        };
        delay(queue);
        alpaka::memcpy(queue, field, fresh);
        halo.start(field);
        alpaka::enqueue(queue, compute);
        halo.finish();
        hasFinished = true;
        expect(alpaka::download(Executor{queue}, field) == numbered.values(2, 500), "start follows earlier work");

        // A window of a larger buffer, through a blocking queue.
        auto larger = filled(ex, Index<2>{20, 20}, std::vector(400, -1));
        auto window = alpaka::createSubView(larger, numbered.extent, Index<2>{2, 3});
        BlockingQueue blocking{ex.device()};
        alpaka::memcpy(blocking, window, fresh);
        mpi::Halo second{blocking, grid, window};
        second.exchange(window);
        expect(alpaka::download(ex, window) == numbered.values(2, 500), "a blocking queue has the ghosts on return");
    }

    inline void haloMistakesThrow(mpi::Communicator const& world, Executor const& ex)
    {
        mpi::Cartesian<2> const grid{world, {true, true}, {0, 1}};
        Numbered<2> const numbered{grid, {12, 5}, {1, 1}};
        auto field = filled(ex, numbered.extent, numbered.values(0));
        auto other = alpaka::alloc<int>(ex, Index<2>{30, world.rank() == 1 ? 9 : 8});
        expectError(MPI_ERR_COUNT, "on rank 0, the extent", [&] { mpi::Halo(ex, grid, field, 6); });
        expectError(MPI_ERR_COUNT, "is negative", [&] { mpi::Halo(ex, grid, field, -1); });
        if(world.size() > 1)
        {
            expectError(MPI_ERR_COUNT, "does not meet rank", [&] { mpi::Halo(ex, grid, other); });
            expectError(MPI_ERR_COUNT, "differ from rank", [&] { mpi::Halo(ex, grid, field, world.rank() % 2); });
        }
        {
            mpi::Halo halo{ex, grid, field};
            expectError(MPI_ERR_COUNT, "make a Halo for each", [&] { halo.start(other); });
            expectError(MPI_ERR_OTHER, "call start first", [&] { halo.finish(); });
            halo.start(field);
            expectError(MPI_ERR_OTHER, "is under way", [&] { halo.start(field); });
        }
        expect(alpaka::download(ex, field) == numbered.values(2), "a dropped halo finishes its exchange");
    }

    inline void gridsAgreeWithMpi(mpi::Communicator const& world)
    {
        mpi::Cartesian<3> const made{world, {true, false, true}};
        mpi::Cartesian<3> const grid{made.getNativeHandle()};
        expect(grid.rank() == world.rank() && grid.shape().prod() == world.size(), "a grid keeps the ranks");
        for(int d = 0; d != 3; ++d)
        {
            int before = 0;
            int after = 0;
            Index<3> step;
            step[d] = 1;
            MPI_Cart_shift(made.getNativeHandle(), d, 1, &before, &after);
            expect(grid.neighbor(step) == after && grid.neighbor(Index<3>{} - step) == before, "neighbours agree");
        }
        expectError(
            MPI_ERR_DIMS, "cannot have the shape", [&] { mpi::Cartesian<2>(world, {}, {world.size() + 1, 0}); });
        expectError(MPI_ERR_DIMS, "cannot have the shape", [&] { mpi::Cartesian<2>(world, {}, {-1, 0}); });
        expectError(MPI_ERR_DIMS, "3 dimensions, not 2", [&] { mpi::Cartesian<2>{made.getNativeHandle()}; });
        expectError(MPI_ERR_TOPOLOGY, "is no grid", [&] { mpi::Cartesian<2>{world.getNativeHandle()}; });
    }
}
