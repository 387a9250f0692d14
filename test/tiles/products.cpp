// SPDX-License-Identifier: MPL-2.0

//! \file
//! The product of tiles, for every type, layout and kind of operand.

#include "Products.hpp"

#include <cstdint>

namespace tilesTest
{
    TEMPLATE_LIST_TEST_CASE("tiles multiply matrices of every type, size and alignment", "[tiles]", Tags)
    {
        Products<TestType> products;
        products.check(tile::Shape<float>{});
        products.template check<Operands::Staged, ColumnMajor, ColumnMajor>(tile::Shape<double, 48, 48, 16>{});
        products.template check<Operands::LeftHeld, RowMajor, Strided>(tile::Shape<Half, 32, 32, 32>{});
        products.template check<Operands::BothHeld>(tile::Shape<std::int8_t, 16, 16, 32>{});
    }

    struct MultiplyOnce
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int, int, Span<float, 2> square) const
        {
            auto sum = tile::load<16, 16>(team, square, 0, 0);
            tile::multiplyAdd(sum, sum, sum);
            tile::store(square, 0, 0, sum);
        }
    };

    TEMPLATE_LIST_TEST_CASE("a product keeps every bit of a float, and its sum may be an operand", "[tiles]", Tags)
    {
        Executor<TestType> const ex;
        std::vector<float> values(256);
        values[1] = 1 + 0x1p-23F;
        values[16 + 2] = 2;
        auto square = upload(ex, values, Vec{16, 16});
        forEachTile(ex, Vec{16, 16}, tile::Shape<float, 16, 16, 16>{}, MultiplyOnce{}, square);
        values[2] = 2 + 0x1p-22F;
        CHECK(download(ex, square) == values);
    }
}
