// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! One product on random data, by the vendor's library and by other contenders.

#include "../apps/Stage.hpp"
#include "Peers.hpp"

#include <alpaka/tile.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numbers>
#include <vector>

namespace gemm
{
    //! Normally distributed, since a GPU's power, and so its clock, depends on the data.
    struct Randomise
    {
        ALPAKA_FN_ACC void operator()(int row, int column, auto const& matrix, std::uint64_t seed) const
        {
            auto const index = 2 * ((seed << 40) + row * matrix.extent(1) + column);
            double const radius = alpaka::math::sqrt(-2 * alpaka::math::log((bench::scrambled(index) + 1.) * 0x1p-32));
            matrix(row, column) = radius * alpaka::math::cos(bench::scrambled(index + 1) * 0x1p-31 * std::numbers::pi);
        }
    };

    //! Within the rounding of the sum, of the result, and of the parts of it that cuBLAS may round on their own.
    struct IsSampleClose
    {
        template<typename T>
        ALPAKA_FN_ACC bool operator()(int sample, alpaka::Span<T, 2> c, auto const& a, auto const& b) const
        {
            auto const row = sample % c.extent(0);
            auto const column = bench::scrambled(sample) % c.extent(1);
            double sum = 0;
            for(std::size_t k = 0; k != a.extent(1); ++k)
                sum += static_cast<double>(a(row, k)) * static_cast<double>(b(k, column));
            double const allowed = std::numeric_limits<T>::epsilon()
                                     * (alpaka::math::abs(sum) + 2 * alpaka::math::sqrt(1. * a.extent(1)))
                                 + std::numeric_limits<alpaka::tile::Sum<T>>::epsilon() * 8. * a.extent(1);
            return alpaka::math::abs(static_cast<double>(c(row, column)) - sum) <= allowed;
        }
    };

    //! C is `m` by `n`, B has the layout `TLayout`, and no matrix has gaps.
    template<typename T, typename TLayout>
    class Problem
    {
    public:
        Problem(bench::Stage& stage, int m, int n, int k)
            : m_stage(stage)
            , m_a(alpaka::alloc<T>(stage.ex, alpaka::Vec{m, k}, alpaka::Dense{}))
            , m_b(alpaka::alloc<T>(stage.ex, alpaka::Vec{k, n}, TLayout{}, alpaka::Dense{}))
            , m_c(alpaka::alloc<T>(stage.ex, alpaka::Vec{m, n}, alpaka::Dense{}))
            , m_operations(2. * m * n * k)
        {
            alpaka::forEach(stage.ex, alpaka::Vec{m, k}, Randomise{}, m_a, 1);
            alpaka::forEach(stage.ex, alpaka::Vec{k, n}, Randomise{}, m_b, 2);
        }

        //! A contender that calls `multiply(c, a, b)` and then `finish()`.
        bench::Contender contender(std::string name, auto multiply, auto finish)
        {
            auto const step = [multiply, c = alpaka::span(m_c), this]
            { multiply(c, alpaka::span(std::as_const(m_a)), alpaka::span(std::as_const(m_b))); };
            return bench::repeating(std::move(name), step, finish);
        }

        //! A round takes some 20 ms, so that the device settles at its clock.
        bench::Case task(std::string name)
        {
            double const perRound = !bench::isOnGpu ? 4e10 : sizeof(T) == 2 ? 1.4e13 : 1e12;
            return {
                .name = std::move(name),
                .repeats = std::clamp(static_cast<int>(perRound / m_operations), 1, 3000),
                .work = m_operations,
                .reset =
                    [this]
                {
                    alpaka::memset(m_stage.ex, m_c, 0xff);
                    alpaka::wait(m_stage.ex);
                },
                .isCorrect = [this] { return isClose(); },
                .unit = "GFLOP/s"};
        }

    private:
        bool isClose()
        {
            return m_stage.isTrueOfAll(bench::isOnGpu ? 16'384 : 1024, IsSampleClose{}, alpaka::span(m_c), m_a, m_b);
        }

        bench::Stage& m_stage;
        alpaka::Buffer<T, 2> m_a;
        alpaka::Buffer<T, 2, alpaka::DefaultTag, TLayout> m_b;
        alpaka::Buffer<T, 2> m_c;
        double m_operations;
    };
}
