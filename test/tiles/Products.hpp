// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Products of tiles in every form, against a plain loop. `launch(executor, extent, shape, body, args...)` runs them.

#include "Matrices.hpp"

namespace tilesTest
{
    enum class Operands
    {
        Staged,
        LeftHeld,
        BothHeld
    };

    //! `c += a * b`.
    template<Operands TOperands, tile::Precision TPrecision>
    struct Product
    {
        template<typename TTeam>
        ALPAKA_FN_ACC void operator()(
            TTeam const& team,
            int row,
            int column,
            auto const& c,
            auto const& a,
            auto const& b) const
        {
            constexpr int m = TTeam::rows;
            constexpr int n = TTeam::columns;
            constexpr int k = TTeam::depth;
            auto sum = tile::load<m, n>(team, c, row, column);
            auto const add
                = [&](int, auto const& left, auto const& right) { tile::multiplyAdd<TPrecision>(sum, left, right); };
            auto const addToNew = [&](int first, auto const& right)
            { sum = sum + tile::multiply<TPrecision>(tile::load<m, k>(team, a, row, first), right); };

            if constexpr(TOperands == Operands::Staged)
                tile::stagedLoop(team, a.extent(1), add, tile::across<m, k>(a, row, 0), tile::down<k, n>(b, 0, column));
            else if constexpr(TOperands == Operands::LeftHeld)
                tile::stagedLoop(team, a.extent(1), addToNew, tile::down<k, n>(b, 0, column));
            else
                for(int first = 0; first < static_cast<int>(a.extent(1)); first += k)
                    add(first, tile::load<m, k>(team, a, row, first), tile::load<k, n>(team, b, first, column));
            tile::store(c, row, column, sum);
        }
    };

    struct ByForEachTile
    {
        void operator()(auto const&... args) const
        {
            forEachTile(args...);
        }
    };

    template<typename TTag, typename TLaunch = ByForEachTile>
    class Products
    {
    public:
        template<
            Operands TOperands = Operands::Staged,
            typename TLayoutA = RowMajor,
            typename TLayoutB = RowMajor,
            tile::Precision TPrecision = tile::Precision::Exact,
            typename T,
            int... TSides>
        void check(tile::Shape<T, TSides...> shape)
        {
            for(auto const& [m, n, k, alignment] : sizes())
            {
                Matrix<TTag, T, TLayoutA> a{m_executor, m, k, m_random, alignment};
                Matrix<TTag, T, TLayoutB> b{m_executor, k, n, m_random, alignment};
                Matrix<TTag, tile::Sum<T>> c{m_executor, m, n, m_random, alignment};
                Product<TOperands, TPrecision> const product;
                TLaunch{}(m_executor, Vec{m, n}, shape, product, *c, a.constant(), b.constant());
                INFO(
                    __PRETTY_FUNCTION__ << ": " << m << " x " << n << " x " << k << ", "
                                        << static_cast<int>(alignment));
                CHECK(c.countWrong([&, k = k](int i, int j) { return c(i, j) + dot(a, b, k, i, j); }) == 0);
            }
        }

    private:
        struct Size
        {
            int m;
            int n;
            int k;
            Alignment alignment;
        };

        //! On a GPU, also more steps than stages and more tiles than processors.
        std::vector<Size> sizes()
        {
            auto const upTo = [&](int most) { return 1 + static_cast<int>(m_random(most)); };
            auto const alignment = static_cast<Alignment>(m_random(3));
            if constexpr(isEmulated<TTag>)
                return {{16 + upTo(32), 16 + upTo(32), 32 + upTo(32), alignment}};
            else if constexpr(!isGpu<TTag>)
                return {
                    {upTo(7), upTo(7), 0, {}},
                    {upTo(120), upTo(140), upTo(30), alignment},
                    {upTo(20), upTo(40), 300, {}}};
            else
                return {
                    {upTo(7), upTo(7), 0, {}},
                    {upTo(7), upTo(7), upTo(7), {}},
                    {upTo(300), upTo(300), 600 + upTo(100), Alignment::Chunks},
                    {512 + upTo(9), 256 + upTo(9), upTo(300), Alignment::Words},
                    {512 + upTo(9), 256 + upTo(9), upTo(300), Alignment::None},
                    {2600, 1792, upTo(20), Alignment::Chunks}};
        }

        Executor<TTag> m_executor;
        Random m_random{19};
    };
}
