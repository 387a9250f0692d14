// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Catch2 2.13 and 3, under the names of 3. The build defines ALPAKA_TEST_CATCH_MAJOR, since both may be installed.

#if ALPAKA_TEST_CATCH_MAJOR >= 3
#    include <catch2/catch_template_test_macros.hpp>
#    include <catch2/catch_test_macros.hpp>
#    include <catch2/generators/catch_generators.hpp>
#    include <catch2/matchers/catch_matchers_exception.hpp>
#    include <catch2/matchers/catch_matchers_floating_point.hpp>
#    include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;
#else
#    include <catch2/catch.hpp>

#    include <string>

inline auto ContainsSubstring(std::string const& text)
{
    return Catch::Matchers::Contains(text);
}
#endif

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;
using Catch::Matchers::WithinULP;

// Catch2 has had SKIP since 3.3. This one returns, so call it from the body of the test case.
#ifndef SKIP
#    define SKIP(reason) \
        do \
        { \
            WARN("SKIPPED: " << reason); \
            return; \
        } while(false)
#endif
