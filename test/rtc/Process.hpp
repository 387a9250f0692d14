// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Compiling for a CPU starts programs, writes files and loads a library. The caller must not notice.

#include "Fixtures.hpp"
#include "support/Catch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <limits>
#include <string>

namespace rtcTest
{
    //! A compiler that has a temporary file when it sends a signal to the process VICTIM.
    inline fs::path interruptingCompiler(int signal)
    {
        return test::newScript(
            "mkdir \"$TMPDIR/own\" && : >\"$TMPDIR/own/file\" && kill -" + std::to_string(signal) + " $VICTIM");
    }

    //! Runs `work` in a child that is the VICTIM, and returns what waitpid tells.
    inline int statusOfChild(int signal, void (*handler)(int), auto const& work)
    {
        pid_t const child = fork();
        if(child == 0)
            [&]() noexcept
            {
                std::signal(signal, handler);
                setenv("VICTIM", std::to_string(getpid()).c_str(), 1);
                work();
                _exit(0);
            }();
        int status = -1;
        waitpid(child, &status, 0);
        return status;
    }

    TEST_CASE("an interrupt ends the process, and leaves no temporary file")
    {
        auto const temporary = test::newFolder();
        for(int const signal : {SIGINT, SIGTERM, SIGHUP})
        {
            test::Setting const folder{"TMPDIR", temporary};
            test::Setting const program{"ALPAKA_RTC_CXX", interruptingCompiler(signal)};
            auto const work = [] { static_cast<void>(compiler().compile(unitOf(""))); };
            int const status = statusOfChild(signal, SIG_DFL, work);
            CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
            CHECK(fs::is_empty(temporary));
        }
        CHECK(fs::exists(temporary)); // it lies in the parent's folder
    }

    TEST_CASE("a program's own handler stays in charge")
    {
        auto const work = []
        {
            build::TemporaryFolder const folder;
            std::raise(SIGINT);
        };
        test::Setting const folder{"TMPDIR", test::newFolder()};
        CHECK(WEXITSTATUS(statusOfChild(SIGINT, [](int) { _exit(42); }, work)) == 42);
        CHECK(statusOfChild(SIGINT, SIG_IGN, work) == 0);
    }

    TEST_CASE("a compiler's verdict arrives while SIGCHLD is ignored")
    {
        auto const before = std::signal(SIGCHLD, SIG_IGN);
        auto const outcome = build::capture({"sh", "-c", "printf %s \"$0\"; exit 3", "$(a) *; \"b"});
        CHECK(outcome.status == 3);
        CHECK(outcome.output == "$(a) *; \"b");
        CHECK(compile(Language::Cuda, "__global__ void orphan() {}")->kernels.size() == 1);
        CHECK_THROWS_AS(compile(Language::Cuda, "#error no"), rtc::CompileError);
        std::signal(SIGCHLD, before);
    }

    TEST_CASE_METHOD(OnDevice, "what the machine lacks is not blamed on the text", "[device]")
    {
        auto const temporary = test::newFolder();
        test::Setting const folder{"TMPDIR", temporary};
        auto const isFull = ContainsSubstring(temporary.string() + ", is full");
        CHECK_THROWS_WITH(build::TemporaryFolder{}.write("/dev/full", "bytes"), isFull);
        {
            test::Setting const program{"ALPAKA_RTC_CXX", test::newScript("exec c++ -E -x c++ /dev/null -o /dev/full")};
            CHECK_THROWS_WITH(rtc::Program(ex, Language::Cuda, ""), isFull);
            rtc::Tuning<> const tuning{
                .language = Language::Cuda,
                .parameters = {{"A", {1, 2}}},
                .run = [](auto const&, auto const&) {},
                .check = [] { return true; },
                .progress = nullptr};
            CHECK_THROWS_WITH(rtc::tune(ex, tuning), ContainsSubstring("is full") && !ContainsSubstring("no variant"));
        }
        test::Setting const program{"ALPAKA_RTC_CXX", temporary / "absent"};
        CHECK_THROWS_WITH(rtc::Program(ex, Language::Cuda, ""), ContainsSubstring("set ALPAKA_RTC_CXX"));
        fs::remove(temporary);
        CHECK_THROWS_WITH(rtc::Program(ex, Language::Cuda, ""), ContainsSubstring("cannot be written"));
    }

    TEST_CASE_METHOD(OnDevice, "fast mathematics in a kernel leaves the host its denormals", "[device]")
    {
        rtc::Program const program{
            ex, Language::Cuda, "__global__ void idle() {}", {"-Ofast -ffast-math -funsafe-math-optimizations"}};
        launch(ex, 64, 1, program.kernel("idle"));
        alpaka::wait(ex);
        float const volatile least = std::numeric_limits<float>::min();
        float const volatile denormal = least / 4;
        CHECK(denormal * 4 == least);
    }

    TEST_CASE_METHOD(OnDevice, "a kernel rounds to nearest, as on a GPU, however the host rounds", "[device]")
    {
        rtc::Program const program{ex, Language::Cuda, "__global__ void third(float* x) { x[blockIdx.x] /= 3; }"};
        auto values = upload(ex, std::vector(64, 1.F));
        std::fesetround(FE_DOWNWARD);
        launch(ex, 64, 1, program.kernel("third"), values);
        std::fesetround(FE_TONEAREST);
        CHECK(download(ex, values) == std::vector(64, 0x1.555556p-2F));
    }

    TEST_CASE("alpaka-cc works while SIGCHLD is ignored, and an interrupt leaves no temporary file")
    {
#ifdef ALPAKA_TEST_CC
        auto const temporary = test::newFolder();
        auto const files = test::newFolder();
        writeFile(files / "plain.c", "int answer = 42;\n");
        test::Setting const folder{"TMPDIR", temporary};
        auto const driver = [&](std::string const& program)
        {
            Words words{ALPAKA_TEST_CC, "-ccbin", program, "-c", files / "plain.c", "-o", files / "plain.o"};
            return [words]() mutable { execv(ALPAKA_TEST_CC, build::pointersTo(words).data()); };
        };
        CHECK(statusOfChild(SIGCHLD, SIG_IGN, [&] { driver("c++")(); }) == 0);
        CHECK(fs::exists(files / "plain.o"));

        auto const interrupting = interruptingCompiler(SIGINT);
        int const status = statusOfChild(SIGINT, SIG_DFL, [&] { driver(interrupting)(); });
        CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
        CHECK(fs::is_empty(temporary));
#else
        SKIP("it needs alpaka_BUILD_CC, and clang");
#endif
    }
}
