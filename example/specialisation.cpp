// SPDX-License-Identifier: MPL-2.0

//! \file
//! One kernel with a path of its own for GPUs, chosen by tag while compiling.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <array>

template<typename TAcc>
concept Gpu = alpaka::accMatchesTags<TAcc, alpaka::TagGpuCudaRt, alpaka::TagGpuHipRt>;

//! Counts the multiples of three below `n`.
struct CountKernel
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, int n, int* total) const
    {
        int count = 0;
        for(int const i : alpaka::uniformElements(acc, n))
            count += i % 3 == 0 ? 1 : 0;

        // A GPU has many threads, so each warp first sums its lanes.
        if constexpr(Gpu<TAcc>)
        {
            int const lanes = alpaka::warp::getSize(acc);
            for(int distance = lanes / 2; distance != 0; distance /= 2)
                count += alpaka::warp::shfl_xor(acc, count, distance);
            if(alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0] % lanes != 0)
                return;
        }
        alpaka::atomicAdd(acc, total, count);
    }
};

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>;
            using WorkDiv = alpaka::WorkDivMembers<alpaka::DimInt<1>, int>;
            auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
            alpaka::Queue<Acc, alpaka::Blocking> queue{device};

            auto deviceTotal = alpaka::allocBuf<int, int>(device, 1);
            alpaka::fill(queue, deviceTotal, 0);
            auto const workDiv = Gpu<Acc> ? WorkDiv{128, 256, 1} : WorkDiv{16, 1, 4096};
            alpaka::exec<Acc>(queue, workDiv, CountKernel{}, 1'000'000, deviceTotal.data());
            std::array<int, 1> total{};
            alpaka::memcpy(queue, total, deviceTotal);
            return total[0] == 333'334;
        });
}
