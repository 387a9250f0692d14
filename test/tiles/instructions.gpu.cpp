// SPDX-License-Identifier: MPL-2.0

// Not to be united: it has many kernels.

//! \file
//! Products in the shapes and layouts that reach each of a GPU's matrix instructions.

#include "Products.hpp"

#include <cstdint>

namespace tilesTest
{
    using enum Operands;
    using tile::Shape;

    TEMPLATE_LIST_TEST_CASE("matrix instructions take 16 bits in every layout and width", "[tiles]", Tags)
    {
        Products<TestType> products;
        products.check(Shape<BFloat16>{});
        products.template check<Staged, ColumnMajor, ColumnMajor>(Shape<Half, 256, 112, 32>{});
        products.template check<Staged, ColumnMajor, RowMajor>(Shape<BFloat16, 192, 48, 80>{});
        products.template check<LeftHeld, RowMajor, ColumnMajor>(Shape<Half, 64, 128, 64>{});
        products.template check<BothHeld>(Shape<BFloat16, 128, 144, 128>{});
        products.template check<Staged, ColumnMajor, ColumnMajor>(Shape<BFloat16, 80, 32, 32>{});
    }

    TEMPLATE_LIST_TEST_CASE("matrix instructions take bytes, doubles, and floats on request", "[tiles]", Tags)
    {
        Products<TestType> products;
        products.template check<Staged, RowMajor, ColumnMajor>(Shape<std::int8_t>{});
        products.template check<Staged, RowMajor, RowMajor>(Shape<std::int8_t, 64, 48, 64>{});
        products.template check<Staged, ColumnMajor, ColumnMajor>(Shape<std::int8_t, 32, 32, 48>{});
        products.check(Shape<double>{});
        products.template check<LeftHeld>(Shape<double, 64, 32, 32>{});
        products.template check<Staged, RowMajor, ColumnMajor, tile::Precision::Tf32>(Shape<float, 128, 96, 48>{});
        products.template check<LeftHeld, RowMajor, RowMajor, tile::Precision::Tf32>(Shape<float, 64, 32, 32>{});
        products.template check<LeftHeld, RowMajor, ColumnMajor>(Shape<float, 64, 32, 32>{});
    }
}
