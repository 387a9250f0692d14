// SPDX-License-Identifier: MPL-2.0

// Not to be united: it has large kernels.

//! \file
//! Bodies that try what a GPU's loaders must keep up with: neighbours that do and do not stage the same tiles, and
//! loops whose steps differ in size.

#include "Matrices.hpp"

namespace tilesTest
{
    //! A team skips the first product, or cuts it short, as `lengths` says for its place. The second has other tiles.
    struct UnevenProducts
    {
        template<typename TTeam>
        ALPAKA_FN_ACC void operator()(
            TTeam const& team,
            int row,
            int column,
            Span<float, 2> c,
            Span<Half const, 2> a,
            Span<Half const, 2> b,
            Span<int const, 2> lengths) const
        {
            constexpr int m = TTeam::rows;
            constexpr int n = TTeam::columns;
            int const length = lengths(row / m, column / n);
            if(length < 0)
                return;
            auto sum = tile::filled<m, n>(team, 0.F);
            auto const add = [&](int, auto const& left, auto const& right) { tile::multiplyAdd(sum, left, right); };
            tile::stagedLoop(team, length, add, tile::across<m, 64>(a, row, 0), tile::down<64, n>(b, 0, column));
            if(length % 3 == 1)
                tile::stagedLoop(team, 256, add, tile::across<m, 128>(a, row, 0), tile::down<128, n>(b, 0, column));
            tile::store(c, row, column, sum);
        }
    };

    //! For `down` by `across` tiles.
    template<typename TTag>
    void checkUnevenProducts(int down, int across)
    {
        constexpr int depth = 384;
        Executor<TTag> const ex;
        Random random{13};
        Matrix<TTag, Half> a{ex, down * 128, depth, random};
        Matrix<TTag, Half> b{ex, depth, across * 256, random};
        for(int const evenOf8 : {8, 7, 0})
        {
            constexpr int choices[] = {-1, 0, 64, 100, 192, depth};
            std::vector<int> lengths(static_cast<std::size_t>(down) * across);
            for(int& length : lengths)
                length = static_cast<int>(random(8)) < evenOf8 ? depth : choices[random(6)];
            Matrix<TTag, float> c{ex, down * 128, across * 256, random};
            forEachTile(
                ex,
                (*c).extents(),
                tile::Shape<Half, 128, 256, 64>{},
                UnevenProducts{},
                *c,
                *a,
                *b,
                upload(ex, lengths, Vec{down, across}));

            // A diagonal of each box of 64 by 64 keeps the check short.
            auto const found = download(ex, upload(ex, *c));
            int wrong = 0;
            for(int i = 0; i != down * 128; ++i)
                for(int j = i % 64; j < across * 256; j += 64)
                {
                    int const length = lengths[i / 128 * across + j / 256];
                    double const wanted
                        = length < 0 ? c(i, j) : dot(a, b, length, i, j) + dot(a, b, length % 3 == 1 ? 256 : 0, i, j);
                    wrong += found[i * across * 256 + j] == wanted ? 0 : 1;
                }
            CHECK(wrong == 0);
        }
    }

    TEMPLATE_LIST_TEST_CASE("neighbouring teams may stage the same tiles, or others, or none", "[tiles]", Tags)
    {
        checkUnevenProducts<TestType>(3, 3);
    }

    TEMPLATE_LIST_TEST_CASE("neighbours may differ anew in each round of tiles", "[tiles][large]", Tags)
    {
        checkUnevenProducts<TestType>(37, 9);
    }
}
