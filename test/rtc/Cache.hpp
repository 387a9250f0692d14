// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The cache, in front of a compiler that only counts its calls.

#include "Scratch.hpp"
#include "support/Catch.hpp"

#include <alpaka/rtc/Source.hpp>
#include <alpaka/rtc/cache/Cache.hpp>
#include <alpaka/rtc/tuning/Remembered.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cacheTest
{
    namespace fs = std::filesystem;
    using namespace alpaka::detail::jit;
    using alpaka::detail::build::readFile;
    using alpaka::detail::build::writeFile;

    struct CountingCompiler
    {
        std::string target = "one";
        mutable int calls = 0;

        [[nodiscard]] std::optional<std::string> identityFor(Unit const& unit, Words const& /* headersRead */) const
        {
            auto const headers = Includes::of(unit.text, unit.includeFolders);
            return headers ? std::optional{target + packed(*headers)} : std::nullopt;
        }

        //! An ELF file with no sections, followed by the text.
        [[nodiscard]] Binary compile(Unit const& unit) const
        {
            ++calls;
            std::string image = ELFMAG "\2";
            image.resize(1000);
            return {image + unit.text, "a warning", {}};
        }
    };

    struct Fixture
    {
        fs::path path = test::newFolder() / "cache";
        std::uintmax_t mostBytes = 1'000'000;
        CountingCompiler compiler;

        //! Whether a new process would have to compile.
        bool compiles(Unit const& unit)
        {
            Recent none{0};
            int const before = compiler.calls;
            auto const binary = obtain(compiler, unit, none, {path, mostBytes});
            if(binary->image.substr(1000) != unit.text || binary->log != "a warning")
                throw std::runtime_error{"the binary is another's"};
            return compiler.calls != before;
        }

        [[nodiscard]] std::vector<fs::path> files() const
        {
            return {fs::directory_iterator{path}, fs::directory_iterator{}};
        }
    };

    inline Unit unitOf(std::string const& text)
    {
        return {text, {}, {}, {}};
    }

    TEST_CASE_METHOD(Fixture, "the cache tells apart texts, options, kernels and targets", "[cache]")
    {
        std::vector<Unit> const units{
            unitOf("a"),
            unitOf("b"),
            {"a", {"-x", "y"}, {}, {}},
            {"a", {"-xy"}, {}, {}},
            {"a", {}, {"folder"}, {}},
            {"a", {}, {}, {}, true}};
        for(bool const isFirstRound : {true, false})
            for(auto const& unit : units)
                CHECK(compiles(unit) == isFirstRound);
        CHECK(keyOf(compiler, {"a", {}, {}, {"k<1>"}}) != keyOf(compiler, {"a", {}, {}, {"k<2>"}}));
        compiler.target = "two";
        CHECK(compiles(units[0]));
    }

    TEST_CASE_METHOD(Fixture, "the cache notices a header that changes or is shadowed", "[cache]")
    {
        auto const near = test::newFolder(), far = test::newFolder();
        writeFile(far / "outer.h", " #  include \"inner.h\"\n#if __has_include(<optional.h>)\n");
        writeFile(far / "inner.h", "#include \"outer.h\"\n1");
        Unit const unit{"#include <outer.h>", {}, {near, far}, {}};
        CHECK(compiles(unit));
        CHECK(!compiles(unit));
        for(auto const& header : {far / "inner.h", near / "outer.h", near / "optional.h"})
        {
            writeFile(header, "2");
            CHECK(compiles(unit));
            CHECK(!compiles(unit));
        }
        CHECK((compiles(unitOf("#include HEADER")) && compiles(unitOf("#include HEADER"))));
    }

    TEST_CASE_METHOD(Fixture, "a damaged entry, or one of another version, is rebuilt", "[cache]")
    {
        compiles(unitOf("a"));
        auto const file = files().at(0);
        auto const whole = readFile(file);
        REQUIRE(whole.starts_with("alpaka-rtc 1 "));
        for(std::size_t place = 0; place < whole.size(); place += place < 40 ? 1 : 97)
        {
            auto flipped = whole;
            flipped[place] ^= 3;
            for(auto const& damaged : {flipped, whole.substr(0, place)})
            {
                writeFile(file, damaged);
                CHECK(compiles(unitOf("a")));
                CHECK(readFile(file) == whole);
            }
        }
    }

    inline void useCacheWith(char const* name, char const* record)
    {
        auto const cache = test::useNewCache();
        fs::create_directory(cache);
        fs::permissions(cache, fs::perms::owner_all);
        writeFile(cache / name, record);
    }

    // Never change this record: users have ones like it.
    TEST_CASE("a tuning of format 1 is read, until its header changes", "[cache]")
    {
        useCacheWith(
            "7aee23b430ac5b57.tuning",
            "alpaka-rtc 1 cd25e409bdc1aea0\n15:TILE=16 WIDTH=1\n16:09e9626b49338565\n"
            "77:4:gemm\n8:a device\n15:2:-I\n7:kernels\n\n16:c3bbf4bb6e2af799\n16:60c5862b9e3ace63\n\n");
        test::WorkingFolder const here{test::newFolder()};
        fs::create_directory("kernels");

        auto const variants = variantsOf({{"TILE", {8, 16}}, {"WIDTH", {1, 4}}}, {});
        auto const winnerWith = [&](char const* header)
        {
            writeFile("kernels/gemm.cl", header);
            auto const winner
                = Remembered{"gemm", "a device", "#include <gemm.cl>", {"-I", "kernels"}, variants}.winner();
            return winner ? winner->text() : "none";
        };
        CHECK(winnerWith("old") == "TILE=16 WIDTH=1");
        CHECK(winnerWith("new") == "none");
    }

    // Nor this one, which a release that did not split options has made.
    TEST_CASE("a tuning of format 1 is read, whatever its options' strings hold", "[cache]")
    {
        useCacheWith(
            "abac1e687a226828.tuning",
            "alpaka-rtc 1 17cf65b327fc5267\n7:TILE=16\n16:d06b3a668a947ac3\n108:4:blur\n8:a device\n"
            "46:7:-DA -DB\n12:-Imy kernels\n16:-DT=unsigned int\n\n16:f355e25c4fc761ef\n16:6fb56ef4725e0158\n\n");
        test::WorkingFolder const here{test::newFolder()};
        fs::create_directory("my kernels");
        writeFile("my kernels/outer.h", "#include \"inner.h\"\n// #include <outer.h>\n");
        writeFile("my kernels/inner.h", "old");

        auto const variants = variantsOf({{"TILE", {8, 16}}}, {});
        Words const options{"-DA -DB", "-Imy kernels", "-DT=unsigned int"};
        auto const winner = Remembered{"blur", "a device", "#include <outer.h>", options, variants}.winner();
        CHECK((winner ? winner->text() : "none") == "TILE=16");
    }

    TEST_CASE("a tuning lasts until a header from CPATH changes", "[cache]")
    {
        test::useNewCache();
        auto const folder = test::newFolder();
        test::Setting const path{"CPATH", folder};
        auto const variants = variantsOf({{"TILE", {8}}}, {});
        auto const remembered = [&] { return Remembered{"search", "a device", "#include <tile.h>", {}, variants}; };
        writeFile(folder / "tile.h", "before");
        remembered().keep(variants[0]);
        CHECK(remembered().winner());
        writeFile(folder / "tile.h", "after");
        CHECK(!remembered().winner());
    }

    TEST_CASE("both languages and the tuner find a folder, however -I is spelled", "[cache]")
    {
        test::useNewCache();
        auto const folder = test::newFolder();
        auto const variants = variantsOf({{"TILE", {8}}}, {});
        std::string const text = "#include <tile.h>";
        for(auto const& options : {Words{"-I", folder}, {"-I" + folder.string()}, {"-I " + folder.string()}})
        {
            INFO(options[0]);
            writeFile(folder / "tile.h", "kernel void before() {}");
            CHECK(sourceOf(alpaka::rtc::Language::OpenCl, text, options).unit.kernels.size() == 1);
            CHECK(sourceOf(alpaka::rtc::Language::Cuda, text, options).unit.includeFolders == std::vector{folder});

            auto const remembered = [&] { return Remembered{"search", "a device", text, options, variants}; };
            remembered().keep(variants[0]);
            CHECK(remembered().winner());
            writeFile(folder / "tile.h", "kernel void after() {}");
            CHECK(!remembered().winner());
        }
    }

    TEST_CASE_METHOD(Fixture, "a full cache drops what was used longest ago, and only its own files", "[cache]")
    {
        compiles(unitOf("a"));
        mostBytes = fs::file_size(files().at(0)) * 5 / 2;
        writeFile(path / "notes.binary", std::string(mostBytes, 'x'));
        Folder{path, mostBytes}.keep(Folder::tunings, "search", {"winner"});
        compiles(unitOf("b"));
        CHECK(!compiles(unitOf("a")));
        compiles(unitOf("c"));
        CHECK(files().size() == 4);
        CHECK(Folder{path, mostBytes}.find(Folder::tunings, "search") == Words{"winner"});
        CHECK(!compiles(unitOf("a")));
        CHECK(compiles(unitOf("b")));
    }

    TEST_CASE_METHOD(Fixture, "the cache in memory needs no folder, and has a cap", "[cache]")
    {
        Recent recent{3 * (keyOf(compiler, unitOf("a")).value_or("").size() + 1001) - 1};
        for(auto const* const text : {"a", "b", "a", "c", "a", "b"})
            obtain(compiler, unitOf(text), recent, {path, 0});
        CHECK(compiler.calls == 4);
        CHECK(!fs::exists(path));
    }

    TEST_CASE_METHOD(Fixture, "a folder that others can write to is not trusted", "[cache]")
    {
        compiles(unitOf("a"));
        CHECK(fs::status(path).permissions() == fs::perms::owner_all);
        fs::permissions(path, fs::perms::all);
        CHECK(compiles(unitOf("a")));
    }

    TEST_CASE_METHOD(Fixture, "processes that share a small cache always get their own binary", "[cache]")
    {
        mostBytes = 12'000;
        std::vector<pid_t> children;
        for(int child = 0; child != 4; ++child)
            if(children.push_back(fork()); children.back() == 0)
                [&]() noexcept
                {
                    for(int round = 0; round != 100; ++round)
                        compiles(unitOf(std::to_string(round * (child + 1) % 7)));
                    _exit(0);
                }();
        for(auto const child : children)
        {
            int status = -1;
            waitpid(child, &status, 0);
            CHECK(status == 0);
        }
        compiles(unitOf("last"));
        std::uintmax_t total = 0;
        for(auto const& file : files())
            total += fs::file_size(file);
        CHECK(total <= mostBytes);
    }
}
