// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! gemm against a plain loop.

#include "tiles/Matrices.hpp"

#include <alpaka/libraries.hpp>

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

namespace gemmTest
{
    using namespace tilesTest;
    using Tag = DefaultTag;

    template<typename T, typename TResult, typename TLayoutC, typename TLayoutA, typename TLayoutB>
    void checkProducts()
    {
        Executor<> const ex;
        Random random{23};
        for(int round = 0; round != 12; ++round)
        {
            auto const side = [&] { return static_cast<int>(round < 6 ? random(3) : random(isGpu<Tag> ? 150 : 40)); };
            int const m = side();
            int const n = side();
            int const k = side();
            int const alpha = static_cast<int>(random(4)) - 1;
            int const beta = static_cast<int>(random(3));
            auto const alignment = static_cast<Alignment>(random(3));
            Matrix<Tag, T, TLayoutA> a{ex, m, k, random, alignment};
            Matrix<Tag, T, TLayoutB> b{ex, k, n, random, alignment};
            Matrix<Tag, TResult, TLayoutC> c{ex, m, n, random, alignment};
            gemm(ex, *c, *a, *b, alpha, beta);
            INFO(__PRETTY_FUNCTION__ << ": " << m << " x " << n << " x " << k);
            CHECK(c.countWrong([&](int i, int j) { return alpha * dot(a, b, k, i, j) + beta * c(i, j); }) == 0);
        }
    }

    TEST_CASE("gemm takes every type, size, pitch and layout", "[gemm]")
    {
        checkProducts<float, float, RowMajor, RowMajor, ColumnMajor>();
        checkProducts<double, double, ColumnMajor, Strided, RowMajor>();
        checkProducts<Half, Half, Strided, ColumnMajor, RowMajor>();
        checkProducts<std::int8_t, std::int32_t, RowMajor, RowMajor, RowMajor>();
        if constexpr(isGpu<Tag>)
            checkProducts<BFloat16, float, ColumnMajor, ColumnMajor, ColumnMajor>();
    }

    //! Powers of the matrices `{{1, i}, {0, 1}}`, in place and from a graph.
    template<typename T>
    void checkBatchInPlace()
    {
        constexpr int batches = 5;
        Executor<> const ex;
        auto const shears = [](int times, int more)
        {
            std::vector<T> values;
            for(int i = 0; i != batches; ++i)
                values.insert(values.end(), {T(1), T(times * i + more), T(0), T(1)});
            return values;
        };
        auto all = upload(ex, shears(1, 0), Vec{batches, 2, 2});
        auto const one = upload(ex, std::vector<T>{1, 1, 0, 1}, Vec{2, 2});
        Graph const square{ex, [&] { gemm(ex, all, all, all); }};
        square.replay();
        square.replay();
        CHECK(download(ex, all) == shears(4, 0));

        auto results = alloc<T>(ex, Vec{batches, 2, 2});
        fill(ex, results, std::numeric_limits<T>::quiet_NaN());
        gemm(ex, results, all, one);
        CHECK(download(ex, results) == shears(4, 1));
    }

    TEST_CASE("gemm takes batches, may overwrite an operand, and reads no result that it only sets", "[gemm]")
    {
        checkBatchInPlace<float>();
        checkBatchInPlace<BFloat16>();
    }

    TEST_CASE("gemm refuses shapes that do not match", "[gemm]")
    {
        Executor<> const ex;
        auto wide = alloc<float>(ex, Vec{2, 3});
        auto square = alloc<float>(ex, Vec{2, 2});
        CHECK_THROWS_WITH(
            gemm(ex, square, wide, square),
            ContainsSubstring("alpaka::gemm: extents (2, 3) times (2, 2) do not give the result's (2, 2)"));
        CHECK_THROWS_AS(gemm(ex, square, square, wide), std::invalid_argument);
        CHECK_THROWS_AS(
            gemm(ex, alloc<float>(ex, Vec{3, 2, 2}), alloc<float>(ex, Vec{4, 2, 2}), square), std::invalid_argument);
        Span<float, 2> const repeated{wide.data(), Vec{2, 2}, Vec{0, 4}};
        CHECK_THROWS_WITH(gemm(ex, repeated, square, square), ContainsSubstring("elements overlap each other"));
    }
}
