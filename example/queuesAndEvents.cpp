// SPDX-License-Identifier: MPL-2.0

//! \file
//! A pipeline of three queues: while one piece is squared, the next is uploaded and the one before is downloaded.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <numeric>

struct SquareKernel
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, int n, long long* values) const
    {
        for(int const i : alpaka::uniformElements(acc, n))
            values[i] *= values[i];
    }
};

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>;
            using Queue = alpaka::Queue<Acc, alpaka::NonBlocking>;
            constexpr int piece = 1 << 14;
            constexpr int n = 8 * piece;
            alpaka::Platform<Acc> const platform;
            auto const device = alpaka::getDevByIdx(platform, 0);

            // Only copies from and to pinned memory overlap with other work.
            auto onHost
                = alpaka::allocMappedBuf<long long, int>(alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0), platform, n);
            auto onDevice = alpaka::allocBuf<long long, int>(device, n);
            std::iota(onHost.begin(), onHost.end(), 0);

            Queue upload{device};
            Queue compute{device};
            Queue download{device};
            alpaka::Event<Queue> done{device};
            // A wait is tied to the recording that is current when it is issued, so one event serves every step.
            auto const handOver = [&](Queue& from, Queue& to)
            {
                alpaka::enqueue(from, done);
                alpaka::wait(to, done);
            };

            auto const workDiv = alpaka::getValidWorkDiv<Acc>(device, piece, 16);
            for(int start = 0; start != n; start += piece)
            {
                auto hostPiece = alpaka::createSubView(onHost, piece, start);
                auto devicePiece = alpaka::createSubView(onDevice, piece, start);
                alpaka::memcpy(upload, devicePiece, hostPiece);
                handOver(upload, compute);
                alpaka::exec<Acc>(compute, workDiv, SquareKernel{}, piece, devicePiece.data());
                handOver(compute, download);
                alpaka::memcpy(download, hostPiece, devicePiece);
            }

            long long sum = 0;
            alpaka::enqueue(download, [&] { sum = std::accumulate(onHost.begin(), onHost.end(), 0LL); });
            alpaka::wait(download);
            return sum == (n - 1LL) * n * (2 * n - 1) / 6;
        });
}
