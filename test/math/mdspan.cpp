// SPDX-License-Identifier: MPL-2.0

#include "support/Test.hpp"

#ifndef ALPAKA_USE_MDSPAN

TEST_CASE("views convert to mdspan", "[mdspan]")
{
    SKIP("ALPAKA_USE_MDSPAN is not defined: no mdspan package was found");
}

#else

#    include <array>
#    include <cstddef>
#    include <cstdint>
#    include <experimental/mdspan>
#    include <tuple>
#    include <type_traits>
#    include <utility>
#    include <vector>

namespace mathTest::spans
{
    namespace experimental = alpaka::experimental;
    using alpaka::DimInt;
    using alpaka::Vec;

    //! Its 12 bytes divide no GPU's pitch.
    struct Cell
    {
        int row;
        int column;
        int rowPlusColumn;
    };

    struct LabelCells
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, experimental::MdSpan<T, int, DimInt<2>> cells) const
        {
            for(int const row : alpaka::uniformElements(acc, cells.extent(0)))
            {
                for(int column = 0; column != cells.extent(1); ++column)
                {
                    cells(row, column) = {row, column, 0};
                    cells[std::array<int, 2>{row, column}].rowPlusColumn = row + column;
                }
            }
        }
    };

    TEMPLATE_LIST_TEST_CASE("a kernel reaches a pitched buffer through its mdspan", "[mdspan]", test::Accs1D)
    {
        constexpr int rows = 7;
        constexpr int columns = 5;
        test::Bench<TestType> bench;
        auto buffer = alpaka::allocBuf<Cell, int>(bench.device, Vec(rows, columns));
        std::vector<Cell> cells(std::size_t{rows} * columns);

        test::WorkDiv<TestType> const workDiv(3, 1, 1);
        alpaka::exec<TestType>(bench.queue, workDiv, LabelCells{}, experimental::getMdSpan(buffer));
        alpaka::memcpy(bench.queue, alpaka::createView(test::host(), cells.data(), Vec(rows, columns)), buffer);

        for(int i = 0; Cell const& cell : cells)
        {
            auto const expected = Vec(i / columns, i % columns, i / columns + i % columns);
            CHECK(Vec(cell.row, cell.column, cell.rowPlusColumn) == expected);
            ++i;
        }
    }

    template<typename T>
    constexpr bool isMdSpan = false;

    template<typename T, typename TExtents, typename TLayout, typename TAccessor>
    constexpr bool isMdSpan<std::experimental::mdspan<T, TExtents, TLayout, TAccessor>> = true;

    //! Three planes of 3 x 3 cells, whose pitches are no multiples of a cell.
    struct PaddedCube
    {
        alignas(Cell) char bytes[3 * 124];
        alpaka::ViewPlainPtr<alpaka::DevCpu, Cell, DimInt<3>, int> view{
            reinterpret_cast<Cell*>(bytes),
            test::host(),
            Vec(3, 3, 3),
            Vec(124, 40, 12)};

        std::ptrdiff_t offsetOf(Cell const& cell) const
        {
            return reinterpret_cast<char const*>(&cell) - bytes;
        }
    };

    TEST_CASE_METHOD(PaddedCube, "an mdspan has the view's extents, byte pitches and constness", "[mdspan]")
    {
        auto const span = experimental::getMdSpan(view);
        using Span = experimental::MdSpan<Cell, int, DimInt<3>>;
        using ConstSpan = experimental::MdSpan<Cell const, int, DimInt<3>>;
        STATIC_REQUIRE(std::is_same_v<decltype(span), Span const>);
        STATIC_REQUIRE(std::is_same_v<decltype(experimental::getMdSpan(std::as_const(view))), ConstSpan>);
        STATIC_REQUIRE(isMdSpan<Span> && std::is_trivially_copyable_v<Span> && Span::rank() == 3);

        CHECK(span.size() == 27);
        CHECK(Vec(span.stride(0), span.stride(1), span.stride(2)) == Vec(124, 40, 12));
        CHECK(offsetOf(span(2, 1, 1)) == 2 * 124 + 40 + 12);
        CHECK(span.mapping().required_span_size() == 2 * (124 + 40 + 12) + 1);

        ConstSpan const readOnly = span;
        CHECK(&readOnly(1, 2, 0) == &span(1, 2, 0));
        CHECK(readOnly.mapping() == span.mapping());
    }

    TEST_CASE_METHOD(PaddedCube, "a transposed mdspan reverses the indices", "[mdspan]")
    {
        CHECK(offsetOf(experimental::getMdSpanTransposed(view)(2, 1, 0)) == 40 + 2 * 12);
        CHECK(offsetOf(experimental::getMdSpanTransposed(view)(0, 2, 1)) == 124 + 2 * 40);
    }

    TEST_CASE_METHOD(PaddedCube, "submdspan slices a pitched mdspan", "[mdspan]")
    {
        auto const slice
            = experimental::submdspan(experimental::getMdSpan(view), std::tuple(1, 3), 2, experimental::full_extent);
        CHECK(slice.extent(0) == 2);
        CHECK(slice.extent(1) == 3);
        CHECK(offsetOf(slice(1, 1)) == 2 * 124 + 2 * 40 + 12);
    }

    TEST_CASE("getMdSpan refuses gaps within a row", "[mdspan]")
    {
        int numbers[6]{};
        auto everyOther = alpaka::createView(test::host(), &numbers[0], Vec(1, 3), Vec(24, 8));
        CHECK_THROWS_WITH(
            experimental::getMdSpan(everyOther),
            ContainsSubstring("pitches (24, 8) leave gaps between the 4-byte elements of a row"));
    }

    TEST_CASE("an mdspan reaches more bytes than its index type can count", "[mdspan]")
    {
        auto buffer = alpaka::allocBuf<double, std::int16_t>(test::host(), Vec<DimInt<2>, std::int16_t>(100, 100));
        CHECK(&experimental::getMdSpan(buffer)(99, 99) == buffer.data() + 9'999);
    }

    TEST_CASE("vectors and zero-dimensional buffers have an mdspan", "[mdspan]")
    {
        std::vector numbers{1, 2, 3};
        CHECK(experimental::getMdSpan(numbers).extent(0) == 3);
        CHECK(&experimental::getMdSpan(numbers)[2] == &numbers[2]);

        auto scalar = alpaka::allocBuf<int, int>(test::host(), Vec<DimInt<0>, int>{});
        CHECK(&experimental::getMdSpan(scalar)() == scalar.data());
    }
}

#endif
