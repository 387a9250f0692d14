// SPDX-License-Identifier: MPL-2.0

//! \file
//! <alpaka/mpi.hpp> beside hand-written MPI, on the first 1, 2, 4... ranks of one run. Each rank has one core, or
//! shares a GPU with the others. Both contenders work on the same memory.

#include "../../example/mpi/Diffusion.hpp"
#include "../Harness.hpp"

#include <alpaka/mpi.hpp>
#include <alpaka/parallel.hpp>

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "PlainCuda.hpp"
#else
#    include "PlainHost.hpp"
#endif

#include <chrono>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

namespace bench
{
    namespace mpi = alpaka::mpi;
    using heat::Cell;

    constexpr bool isGpu = !std::is_same_v<alpaka::Executor<>::Device, alpaka::DevCpu>;

    //! The ranks that take part in some cases.
    struct Team
    {
        Harness& harness;
        mpi::Communicator ranks;
        alpaka::Executor<> ex;
        bool isDirect = mpi::isDirect(ex.device());

        //! A run ends when the last rank has finished, and is right if it is right on all.
        void compare(Case work, auto const& twin, auto const& twinWait, auto const& ours) const
        {
            auto const meet = [&] { MPI_Barrier(ranks.getNativeHandle()); };
            work.name += ", " + std::to_string(ranks.size()) + (ranks.size() == 1 ? " rank" : " ranks");
            work.isCorrect = [&, own = work.isCorrect] { return mpi::allReduce(ranks, own() ? 0 : 1) == 0; };
            harness.compare(
                work,
                {repeating("MPI", twin, [&] { twinWait(), meet(); }),
                 repeating("alpaka", ours, [&] { alpaka::wait(ex), meet(); })});
        }

        void heatEquation(int side, int repeats, bool computes) const
        {
            mpi::Cartesian<2> const grid{ranks, {true, true}};
            Cell const extent = Cell::all(side + 2);
            auto now = alpaka::alloc<double>(ex, extent);
            auto next = alpaka::alloc<double>(ex, extent);
            mpi::Halo halo{ex, grid, now, 1, mpi::Ghosts::Faces};
            plain::Heat twin{{grid.getNativeHandle(), side, alpaka::span(now).pitches()[0] / sizeof(double)}, isDirect};

            Cell const plate = grid.shape() * Cell::all(side);
            Cell const origin = grid.coordinates() * Cell::all(side) + plate - Cell::ones();
            std::vector<double> ofRow(side + 2);
            std::vector<double> ofColumn(side + 2);
            for(int i = 0; i != side + 2; ++i)
            {
                ofRow[i] = (origin.y() + i) % plate.y() * 7 % 31;
                ofColumn[i] = 0.5 * ((origin.x() + i) % plate.x() * 5 % 23);
            }
            auto const initial = [&](int y, int x) { return ofRow[y] + ofColumn[x]; };
            auto const isOwn = [&](int at) { return 0 < at && at <= side; };
            std::vector<double> cells(extent.prod());
            auto onHost = alpaka::createView(alpaka::getDev(cells), cells.data(), extent);
            auto const reset = [&]
            {
                for(int y = 0; y != extent.y(); ++y)
                    for(int x = 0; x != extent.x(); ++x)
                        cells[y * extent.x() + x] = isOwn(y) && isOwn(x) ? initial(y, x) : -1;
                alpaka::memcpy(ex, now, onHost);
                alpaka::memset(ex, next, 0);
                alpaka::wait(ex);
            };
            auto const isCorrect = [&]
            {
                alpaka::memcpy(ex, onHost, now);
                alpaka::wait(ex);
                auto const stepped = [&](int y, int x)
                {
                    return initial(y, x) / 2
                         + (initial(y - 1, x) + initial(y + 1, x) + initial(y, x - 1) + initial(y, x + 1)) / 8;
                };
                for(int y = 0; y != extent.y(); ++y)
                    for(int x = 0; x != extent.x(); ++x)
                        if(double const cell = cells[y * extent.x() + x];
                           computes ? isOwn(y) && isOwn(x) && cell != stepped(y, x)
                                    : isOwn(y) != isOwn(x) && cell != initial(y, x))
                            return false;
                return true;
            };
            auto const plainStep = [&]
            {
                twin.step(now.data(), computes ? next.data() : nullptr);
                if(computes)
                    std::swap(now, next);
            };
            auto const name = (computes ? "heat step, " : "halo alone, ") + std::to_string(side) + "^2 a rank";
            compare(
                {name, repeats, 0, reset, isCorrect},
                plainStep,
                [&] { twin.wait(); },
                [&] { computes ? heat::step(ex, halo, now, next) : halo.exchange(now); });
        }

        //! Times a use of `count` doubles that start as `rank`, and end as `result`.
        void onArray(std::string const& name, int count, int repeats, double result, auto const& twin, auto const& ours)
            const
        {
            auto array = alpaka::allocBuf<double, int>(ex.device(), count);
            plain::Array const staged{array.data(), count, isDirect};
            auto const reset = [&]
            {
                std::vector<double> const values(count, ranks.rank());
                alpaka::memcpy(ex, array, values);
                alpaka::wait(ex);
            };
            auto const isCorrect = [&] { return alpaka::download(ex, array) == std::vector(count, result); };
            compare(
                {name + ", " + std::to_string(sizeof(double) * count) + " bytes", repeats, 0, reset, isCorrect},
                [&] { twin(staged); },
                [&] { staged.wait(); },
                [&] { ours(array); });
        }

        //! \pre There are two ranks.
        void pingPong(int count, int repeats) const
        {
            int const other = 1 - ranks.rank();
            auto const twin = [&](plain::Array const& array)
            {
                for(int sender = 1; sender >= 0; --sender)
                    if(sender != other)
                        MPI_Send(array.load(), count, MPI_DOUBLE, other, 0, ranks.getNativeHandle());
                    else
                    {
                        MPI_Recv(
                            array.vacate(), count, MPI_DOUBLE, other, 0, ranks.getNativeHandle(), MPI_STATUS_IGNORE);
                        array.store();
                    }
            };
            auto const ours = [&](auto& array)
            {
                for(int sender = 1; sender >= 0; --sender)
                    if(sender != other)
                        mpi::send(ex, ranks, array, other);
                    else
                        mpi::receive(ex, ranks, array, other);
            };
            onArray("there and back", count, repeats, 1, twin, ours);
        }

        void maximum(int count, int repeats) const
        {
            auto const twin = [&](plain::Array const& array)
            {
                MPI_Allreduce(MPI_IN_PLACE, array.load(), count, MPI_DOUBLE, MPI_MAX, ranks.getNativeHandle());
                array.store();
            };
            auto const ours = [&](auto& array) { mpi::allReduce(ex, ranks, array, alpaka::Maximum{}); };
            onArray("all-reduce", count, repeats, ranks.size() - 1, twin, ours);
        }

        void run(bool isLargest) const
        {
            heatEquation(isGpu ? 8192 : 1024, isGpu ? 8 : 16, true);
            heatEquation(isGpu ? 2048 : 256, isGpu ? 20 : 200, true);
            if(ranks.size() == 2)
            {
                pingPong(1, isGpu ? 100 : 5000);
                pingPong(1 << 13, isGpu ? 100 : 500);
                pingPong(1 << 21, 4);
            }
            if(isLargest)
            {
                heatEquation(1024, isGpu ? 20 : 200, false);
                maximum(1, isGpu ? 100 : 1000);
                maximum(1 << 13, 100);
                maximum(1 << 20, 2);
            }
        }
    };

    //! MPI_Barrier would spin, on cores that those at work may need.
    void sleepUntilAllArrive()
    {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Ibarrier(MPI_COMM_WORLD, &request);
        for(int haveArrived = 0;
            MPI_Test(&request, &haveArrived, MPI_STATUS_IGNORE) == MPI_SUCCESS && haveArrived == 0;)
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }

    void runTeams(int argc, char** argv)
    {
        mpi::Environment const environment;
        mpi::Communicator const world;
        alpaka::Platform<alpaka::Executor<>> const platform;
        if(world.rank() != 0 && std::freopen("/dev/null", "w", stdout) == nullptr)
            throw std::runtime_error("cannot silence a rank");
        Harness harness{argc, argv};
        auto const device = mpi::localDevice(world, platform);
        harness.begin(alpaka::getName(device) + (!isGpu ? "" : mpi::isDirect(device) ? ", direct" : ", staged"));

        int const most = isGpu ? std::min(world.size(), 4) : world.size();
        for(int size = 1; size <= most; size *= 2)
        {
            MPI_Comm team = MPI_COMM_NULL;
            MPI_Comm_split(MPI_COMM_WORLD, world.rank() < size ? 0 : MPI_UNDEFINED, 0, &team);
            if(team != MPI_COMM_NULL)
            {
                Team{harness, mpi::Communicator{team}, alpaka::Executor<>{device}}.run(2 * size > most);
                MPI_Comm_free(&team);
            }
            sleepUntilAllArrive();
        }
        if(world.rank() == 0)
            harness.finish();
    }
}

int main(int argc, char** argv)
{
    return bench::guarded([&] { bench::runTeams(argc, argv); });
}
