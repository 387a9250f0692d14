// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The real compilers, and the ways in which they come upon headers.

#include "Fixtures.hpp"
#include "support/Catch.hpp"

#include <optional>
#include <string>

namespace rtcTest
{
    TEST_CASE("text and headers compile with a byte-order mark, and with any line ends")
    {
        std::string const mark = "\xEF\xBB\xBF";
        auto const folder = test::newFolder();
        fs::create_directory(folder / "sub");
        writeFile(folder / "outer.h", mark + "#include \"sub/plain.h\"\r\n#define FIRST \\\r\n one\r\n");
        writeFile(folder / "sub/plain.h", "#include \"../inner.h\"\n");
        writeFile(folder / "inner.h", mark + "// old line ends\r#define SECOND two");
        writeFile(folder / "absolute.h", mark + "#define THIRD three\n");
        test::WorkingFolder const here{test::newFolder()};
        writeFile("near.h", mark + "#define FOURTH four\n");

        auto const head = mark + "#include <outer.h>\r\n#include \"" + (folder / "absolute.h").string()
                        + "\"\n#include \"near.h\"\r// old line ends\r";
        auto const binary = compile(
            Language::Cuda, head + "namespace FIRST::SECOND::THIRD { __global__ void FOURTH() {} }", {"-I", folder});
        REQUIRE(binary->kernels.size() == 1);
        CHECK(binary->kernels[0].name == "one::two::three::four");

        auto const translated
            = jit::sourceOf(Language::OpenCl, head + "kernel void FOURTH(int SECOND) {}", {"-I", folder});
        CHECK(translated.translatedKernels.at(0).name == "four");
        CHECK(translated.translatedKernels.at(0).parameters.at(0).name == "two");
        CHECK_THROWS_WITH(unitOf(std::string{"\xFF\xFE;\0", 4}), ContainsSubstring("UTF-16"));
    }

#if !ALPAKA_TEST_NVRTC // it searches only the folders of -I
    TEST_CASE("a header from CPATH is compiled again when it changes")
    {
        auto const folder = test::newFolder();
        test::Setting const path{"CPATH", "/absent:" + folder.string()};
        for(std::string const name : {"before", "after"})
        {
            writeFile(folder / "named.h", "#define NAME " + name + "\n");
            auto const* const text = "#include <named.h>\n__global__ void NAME() {}";
            auto const binary = compile(Language::Cuda, text);
            CHECK(binary->kernels.at(0).name == name);
            CHECK(compile(Language::Cuda, text) == binary);
        }
    }
#endif

#if ALPAKA_MODE_NO_GPU
    TEST_CASE("the cache's key follows every way in which a compiler finds headers")
    {
        auto const folder = test::newFolder();
        auto const header = (folder / "found.h").string();
        std::string text = "#include <found.h>";
        Words options;
        std::optional<test::Setting> setting;
        auto const wrap = [&](std::string const& flags)
        { setting.emplace("ALPAKA_RTC_CXX", test::newScript("exec c++ " + flags + " \"$@\"")); };

        // clang-format off
        SECTION("CPLUS_INCLUDE_PATH") { setting.emplace("CPLUS_INCLUDE_PATH", folder); }
        SECTION("-isystem") { options = {"-isystem " + folder.string()}; }
        SECTION("-include") { options = {"-include", header}; text = ""; }
        SECTION("a wrapper's folder") { wrap("-I'" + folder.string() + "'"); }
        SECTION("a wrapper's header") { wrap("-include '" + header + "'"); text = ""; }
        // clang-format on

        writeFile(header, "// one");
        auto const key = jit::keyOf(compiler(), unitOf(text, options));
        REQUIRE(key);
        CHECK(jit::keyOf(compiler(), unitOf(text, options)) == key);
        writeFile(header, "// two");
        CHECK(jit::keyOf(compiler(), unitOf(text, options)) != key);
    }

    TEST_CASE("the cache's key follows a header that hides the system's, and a wrapper's flags")
    {
        auto const folder = test::newFolder() / "later";
        test::Setting const path{"CPATH", folder};
        auto const key = [] { return jit::keyOf(compiler(), unitOf("#include <stdint.h>")).value_or(""); };
        auto const plain = key();
        fs::create_directory(folder);
        writeFile(folder / "stdint.h", "#include_next <stdint.h>");
        CHECK(key() != plain);

        auto const wrapper = test::newScript("exec c++ \"$@\"");
        test::Setting const wrapped{"ALPAKA_RTC_CXX", wrapper};
        auto const before = key();
        writeFile(wrapper, "#!/bin/sh\nexec c++ -fwrapv \"$@\"\n");
        CHECK(key() != before);
    }

    TEST_CASE("a binary is not kept if a macro has named one of its headers")
    {
        auto const folder = test::newFolder() / "área";
        fs::create_directory(folder);
        writeFile(folder / "chosen.h", "");
        auto const unit = unitOf("#include HEADER", {"-DHEADER=<chosen.h>", "-I", folder});
        jit::Recent recent{std::size_t{64} << 20U};
        jit::obtain(compiler(), unit, recent, jit::Folder{{}, 0});
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): value() throws, which fails the test
        CHECK(recent.find(jit::keyOf(compiler(), unit).value()) == nullptr);
        CHECK(
            jit::filesEnteredIn("\n# 1 \"\\303\\241 \\\"\\\\\" 1 3\n# 1 \"left\" 2\n# 1 \"<built-in>\" 1\n")
            == Words{"á \"\\"});
    }
#endif
}
