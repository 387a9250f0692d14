// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Fixtures.hpp"
#include "support/Catch.hpp"

#include <string>
#include <vector>

namespace rtcTest
{
    TEST_CASE("a string may hold several options")
    {
        auto const macros = [](Words const& options) { return jit::sortOptions(options).directives; };
        CHECK(macros({" -DA\t-D B=2\r\n-UC "}) == Words{"#define A 1", "#define B 2", "#undef C"});
        CHECK(macros({"-DA -D", "B", ""}) == Words{"#define A 1", "#define B 1"});
        CHECK(macros({"-DT=unsigned int -DN=a - b -1"}) == Words{"#define T unsigned int", "#define N a - b -1"});
        CHECK(
            macros({"-DF(x, y)=(x -y) -DC='\"' -DS=\"a -b\""})
            == Words{"#define F(x, y) (x -y)", "#define C '\"'", "#define S \"a -b\""});
        CHECK(macros({"-D \"X=a -b\" -D'Y=c -d'"}) == Words{"#define X a -b", "#define Y c -d"});
        CHECK(macros({"-D", "X=a -b"}) == Words{"#define X a -b"});
        CHECK_THROWS_WITH(macros({"-DA B"}), ContainsSubstring("has a space in its name"));

        CHECK(
            jit::sortOptions(Words{"-O2 -include my file.h --maxrregcount=32 -Xlinker -z -Wl,-rpath,/a b"}).others
            == Words{"-O2", "-include", "my file.h", "--maxrregcount=32", "-Xlinker", "-z", "-Wl,-rpath,/a b"});
        CHECK(unitOf("", {"-DA --use_fast_math"}).hasFastMath);
        CHECK(jit::sourceOf(Language::OpenCl, "", {"-DA -cl-fast-relaxed-math"}).unit.hasFastMath);
        CHECK_THROWS_WITH(
            jit::sourceOf(Language::OpenCl, "", {"-DA -cl-nonsense"}), ContainsSubstring("'-cl-nonsense'"));
    }

    TEST_CASE("a folder may have spaces in its name")
    {
        auto const root = test::newFolder();
        for(auto const* const name : {"my kernels", "o'neil (old", "kernels -Draft"})
        {
            auto const folder = (root / name).string();
            fs::create_directory(folder);
            for(auto const& options :
                {Words{"-I", folder, "-DA"},
                 {"-I" + folder, "-DA"},
                 {"-DA -I " + folder},
                 {"-I" + folder + " -DA"},
                 {"-I \"" + folder + "\" -DA"}})
            {
                INFO(options[0]);
                auto const sorted = jit::sortOptions(options);
                CHECK(sorted.includeFolders == std::vector<fs::path>{folder});
                CHECK(sorted.directives == Words{"#define A 1"});
            }
        }
    }
}
