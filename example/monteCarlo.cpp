// SPDX-License-Identifier: MPL-2.0

//! \file
//! Estimates pi from random points. Each batch has a stream of its own, so the result does not depend on the back end.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <iostream>

constexpr unsigned batches = 2048;
constexpr unsigned pointsPerBatch = 512;

struct DartsKernel
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, std::uint32_t seed, unsigned* hits) const
    {
        auto uniform = alpaka::rand::distribution::createUniformReal<float>(acc);
        unsigned inside = 0;
        for(auto const batch : alpaka::uniformElements(acc, batches))
        {
            auto engine = alpaka::rand::engine::createDefault(acc, seed, batch);
            for(unsigned point = 0; point != pointsPerBatch; ++point)
            {
                double const x = uniform(engine);
                double const y = uniform(engine);
                inside += x * x + y * y < 1 ? 1 : 0;
            }
        }
        alpaka::atomicAdd(acc, hits, inside);
    }
};

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, unsigned>;
            auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
            alpaka::Queue<Acc, alpaka::Blocking> queue{device};

            auto deviceHits = alpaka::allocBuf<unsigned, unsigned>(device, 1U);
            alpaka::memset(queue, deviceHits, 0);
            alpaka::exec<Acc>(
                queue, alpaka::getValidWorkDiv<Acc>(device, batches), DartsKernel{}, 2026U, deviceHits.data());
            std::array<unsigned, 1> hits{};
            alpaka::memcpy(queue, hits, deviceHits);

            constexpr double pi = alpaka::math::constants::pi;
            double const points = 1.0 * batches * pointsPerBatch;
            double const estimate = 4 * hits[0] / points;
            std::cout << TTag::get_name() << ": pi is about " << estimate << '\n';
            return std::abs(estimate - pi) < 4 * std::sqrt(pi * (4 - pi) / points); // four standard errors
        });
}
