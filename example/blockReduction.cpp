// SPDX-License-Identifier: MPL-2.0

//! \file
//! Sums an array: each thread sums its share, each block combines its threads in shared memory, and one atomic per
//! block adds to the total.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <numeric>
#include <vector>

//! \pre The block size is a power of two, up to `mostThreads`.
struct SumKernel
{
    static constexpr int mostThreads = 256;

    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, int n, int const* values, long long* total) const
    {
        auto& sums = alpaka::declareSharedVar<long long[mostThreads], __COUNTER__>(acc);
        int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];

        long long sum = 0;
        for(int const i : alpaka::uniformElements(acc, n))
            sum += values[i];
        sums[thread] = sum;

        for(int half = alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(acc)[0] / 2; half != 0; half /= 2)
        {
            alpaka::syncBlockThreads(acc);
            if(thread < half)
                sums[thread] += sums[thread + half];
        }
        if(thread == 0)
            alpaka::atomicAdd(acc, total, sums[0], alpaka::hierarchy::Blocks{});
    }
};

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>;
            auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
            alpaka::Queue<Acc, alpaka::Blocking> queue{device};

            int const n = 1'000'001;
            std::vector<int> values(n);
            std::iota(values.begin(), values.end(), 1);
            auto deviceValues = alpaka::allocBuf<int, int>(device, n);
            auto deviceTotal = alpaka::allocBuf<long long, int>(device, 1);
            alpaka::memcpy(queue, deviceValues, values);
            alpaka::memset(queue, deviceTotal, 0);

            int const threads = alpaka::isMultiThreadAcc<Acc> ? SumKernel::mostThreads : 1;
            alpaka::WorkDivMembers<alpaka::DimInt<1>, int> const workDiv{64, threads, 4};
            alpaka::exec<Acc>(queue, workDiv, SumKernel{}, n, deviceValues.data(), deviceTotal.data());

            std::vector<long long> total(1);
            alpaka::memcpy(queue, total, deviceTotal);
            return total[0] == 1LL * n * (n + 1) / 2;
        });
}
