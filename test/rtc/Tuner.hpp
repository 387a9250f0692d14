// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Fixtures.hpp"
#include "support/Catch.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

namespace rtcTest
{
    TEST_CASE_METHOD(OnDevice, "the tuner skips what fails, and remembers the fastest", "[device]")
    {
        auto out = upload(ex, Ints{0});
        std::vector<int> tried;
        auto const log = test::newFolder() / "progress";
        rtc::Tuning<> tuning{
            .name = "test",
            .language = Language::Cuda,
            .text = "#if MODE == 2\n#error no\n#endif\n"
                    "__global__ void work(int volatile* out, int n) { for(int i = 0; i <= n; ++i) *out = MODE; }",
            .parameters = {{"MODE", {1, 2, 3, 4, 5}}},
            .allows = [](rtc::Variant const& variant) { return variant["MODE"] != 5; },
            .reset = [&] { alpaka::memset(ex, out, 0); },
            .run =
                [&](rtc::Program<> const& program, rtc::Variant const& variant)
            {
                int const mode = variant["MODE"];
                tried.push_back(mode);
                launch(ex, 1, 1, program.kernel("work"), out, mode == 1 ? 20'000'000 : mode == 3 ? 0 : -1);
            },
            .check = [&] { return download(ex, out)[0] != 0; },
            .progress = std::fopen(log.c_str(), "w")};

        auto const found = rtc::tune(ex, tuning);
        std::fclose(std::exchange(tuning.progress, nullptr));
        CHECK((found.variant.text() == "MODE=3" && !found.isRemembered && found.seconds > 0));
        CHECK_THAT(
            alpaka::detail::build::readFile(log),
            ContainsSubstring("2/4 MODE=2: skipped, program")
                && ContainsSubstring("4/4 MODE=4: skipped, its result is wrong"));

        tried.clear();
        CHECK(rtc::tune(ex, tuning).isRemembered);
        CHECK(tried == Ints(tried.size(), 3));

        tuning.run
            = [&](rtc::Program<> const& program, rtc::Variant const&) { launch(ex, 1, 1, program.kernel("work")); };
        CHECK_THROWS_WITH(
            rtc::tune(ex, tuning), ContainsSubstring("no variant") && ContainsSubstring("takes 2 arguments"));
        tuning.parameters.assign(1, {"MODE", {}});
        CHECK_THROWS_WITH(rtc::tune(ex, tuning), ContainsSubstring("at least one value"));
        tuning.parameters = {{"A", Ints(1001)}, {"B", Ints(1000)}};
        CHECK_THROWS_WITH(rtc::tune(ex, tuning), ContainsSubstring("more than 1000000 combinations"));
    }

    TEST_CASE_METHOD(OnDevice, "no variant wins on another's output", "[device]")
    {
        // The only right variant is by far the slowest.
        auto out = upload(ex, Ints(96, -1));
        auto sums = upload(ex, Ints(96, 5));
        rtc::Tuning<> tuning{
            .name = "without a reset",
            .language = Language::OpenCl,
            .text = "kernel void fill(global volatile int* out, global int* sums, int rounds)"
                    "{ for(int i = 0; i <= rounds; ++i) out[get_global_id(0)] = 7; ++sums[get_global_id(0)]; }",
            .parameters = {{"BLOCK", {32, 64, 128}}},
            .run =
                [&](rtc::Program<> const& program, rtc::Variant const& variant)
            {
                int const block = variant["BLOCK"];
                launch(ex, 96 / block, block, program.kernel("fill"), out, sums, block == 32 ? 20'000 : 0);
            },
            .check = [&] { return download(ex, out) == Ints(96, 7); },
            .progress = nullptr};
        CHECK(rtc::tune(ex, tuning).variant.text() == "BLOCK=32");
        CHECK(download(ex, out) == Ints(96, -1));
        CHECK(download(ex, sums) == Ints(96, 5));

        auto const cannotFail = ContainsSubstring("passes although no kernel has run");
        tuning.name = "with an output that is right already";
        out = upload(ex, Ints(96, 7));
        CHECK_THROWS_WITH(rtc::tune(ex, tuning), cannotFail);
        tuning.reset = [&] { alpaka::memset(ex, sums, 0); };
        CHECK_THROWS_WITH(rtc::tune(ex, tuning), cannotFail);
        tuning.parameters = {{"BLOCK", {128}}};
        CHECK_THROWS_WITH(rtc::tune(ex, tuning), ContainsSubstring("it launches no block"));
    }
}
