// SPDX-License-Identifier: MPL-2.0

// Cooperative groups: blocks, tiles, coalesced threads, their algorithms, and a barrier for the grid.

#include "support.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

constexpr unsigned threads = 64, columns = 12;

__device__ unsigned sumOf(cg::thread_group group, unsigned* workspace, unsigned value)
{
    auto const rank = static_cast<unsigned>(group.thread_rank());
    for(auto half = static_cast<unsigned>(group.size() / 2); half > 0; half /= 2)
    {
        workspace[rank] = value;
        group.sync();
        value += rank < half ? workspace[rank + half] : 0;
        group.sync();
    }
    return rank == 0 ? value : 0;
}

__global__ void exercise(unsigned* results)
{
    __shared__ unsigned workspace[threads];
    cg::thread_block const block = cg::this_thread_block();
    unsigned const t = block.thread_rank(), value = scrambled(t) % 100;
    auto const store = [&](unsigned column, unsigned long long result)
    { results[column * threads + t] = static_cast<unsigned>(result); };

    store(0, block.size() + 100 * block.thread_index().y + 1000 * block.group_dim().x);
    store(1, sumOf(block, workspace, value));
    cg::sync(block);
    store(2, sumOf(cg::tiled_partition(block, 16), workspace + t / 16 * 16, value));

    cg::thread_block_tile<32> const warp = cg::tiled_partition<32>(block);
    auto const tile = cg::tiled_partition<8>(warp);
    store(3, tile.thread_rank() + 10 * tile.meta_group_rank() + 100 * tile.meta_group_size() + 1000 * tile.size());
    store(4, tile.shfl(value, 3) + 100 * tile.shfl_down(value, 2));
    store(5, tile.shfl_up(value, 1) + 100 * tile.shfl_xor(value, 4));
    store(6, tile.ballot(value % 2) + 1000 * tile.any(value < 9) + 2000 * tile.all(value > 9));
    store(7, tile.match_any(value % 3));
    store(8, cg::reduce(warp, value, cg::plus<unsigned>()) + 10000 * cg::reduce(tile, value, cg::less<unsigned>()));
    store(9, cg::inclusive_scan(warp, value) + 10000 * cg::exclusive_scan(tile, value));

    auto const alike = cg::binary_partition(warp, value % 3 == 0);
    store(10, alike.thread_rank() + 100 * alike.size() + 10000 * cg::reduce(alike, value, cg::greater<unsigned>()));
    warp.sync();
    if(t % 4 == 1)
    {
        cg::coalesced_group const active = cg::coalesced_threads();
        store(11, active.thread_rank() + 100 * active.size() + 10000 * active.shfl(t, 1));
    }
}

__global__ void rotate(unsigned* values, int steps)
{
    cg::grid_group const grid = cg::this_grid();
    auto const i = grid.thread_rank();
    for(int step = 0; step < steps && grid.is_valid(); ++step)
    {
        unsigned const next = values[(i + 37) % grid.size()];
        grid.sync();
        values[i] = next + 1;
        cg::sync(grid);
    }
}

int main()
{
    DeviceArray<unsigned> const results(size_t{columns} * threads);
    exercise<<<1, dim3(16, threads / 16)>>>(results);
    auto const all = results.download();
    for(size_t column = 0; column < columns; ++column)
        printf(
            "%zu: %08x\n",
            column,
            digestOf(std::vector<unsigned>(&all[column * threads], &all[column * threads] + threads)));

    unsigned const n = 6 * 32;
    int steps = 5;
    auto const values = randomValues<unsigned>(n, 1000);
    std::vector<unsigned> expected(n);
    for(unsigned i = 0; i < n; ++i)
        expected[i] = values[(i + 37 * steps) % n] + steps;
    DeviceArray<unsigned> const data(values);
    unsigned* pointer = data;
    void* arguments[] = {static_cast<void*>(&pointer), &steps};
    CHECK(cudaLaunchCooperativeKernel((void*)rotate, dim3(3, 2), 32, arguments));
    compare("grid barrier", data.download(), expected);
    SHOW(cudaLaunchCooperativeKernel((void*)rotate, 1000000, 32, arguments));
}
