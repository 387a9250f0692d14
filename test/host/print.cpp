// SPDX-License-Identifier: MPL-2.0

#include "support/Test.hpp"

#include <sstream>
#include <string>
#include <vector>

namespace printTest
{
    std::string printed(auto const& view)
    {
        std::ostringstream text;
        alpaka::print(view, text);
        return text.str();
    }

    TEMPLATE_LIST_TEST_CASE("print reads the memory of any device", "[view]", ::test::Devices)
    {
        using alpaka::Vec;
        ::test::Bench<TestType> bench;
        auto numbers = bench.upload(std::vector{0, 1, 2, 3, 4, 5, 6, 7});
        auto const view = [&](auto... shape) { return alpaka::createView(bench.device, numbers.data(), shape...); };
        CHECK(printed(numbers) == "[0, 1, 2, 3, 4, 5, 6, 7]");
        CHECK(printed(view(Vec{2, 2}, Vec{16, 4})) == "[[0, 1]\n[4, 5]]");
        CHECK(printed(view(Vec{2, 2}, Vec{16, 8})) == "[[0, 2]\n[4, 6]]");
        CHECK(printed(view(Vec{2, 0})) == "[[]\n[]]");
        CHECK(printed(view(Vec<alpaka::DimInt<0>, int>{})) == "0");
    }
}
