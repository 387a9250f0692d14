// SPDX-License-Identifier: MPL-2.0

//! \file
//! A kernel's printf, assertions and traps.

#include "Grid.hpp"
#include "Printing.hpp"
#include "Streams.hpp"

#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Clock.hpp>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>

namespace alpaka::detail::dialect
{
    namespace
    {
        class KernelOutput
        {
        public:
            static KernelOutput& instance()
            {
                static auto* const output = new KernelOutput;
                return *output;
            }

            int print(char const* format, std::va_list arguments)
            {
                char* text = nullptr;
                int const length = vasprintf(&text, format, arguments);
                if(length < 0)
                    return length;
                std::unique_lock lock{m_mutex};
                m_text.append(text, static_cast<std::size_t>(length));
                std::free(text);
                if(m_text.size() > mostBytes)
                {
                    lock.unlock();
                    flush();
                }
                return length;
            }

            void flush()
            {
                std::lock_guard const lock{m_mutex};
                std::fwrite(m_text.data(), 1, m_text.size(), stdout);
                m_text.clear();
            }

        private:
            //! Where a GPU would overwrite the oldest text, we print it early.
            static constexpr std::size_t mostBytes = std::size_t{1} << 20;

            std::mutex m_mutex;
            std::string m_text;
        };
    }

    void flushKernelOutput()
    {
        KernelOutput::instance().flush();
    }

    std::string whereInKernel()
    {
        if(!isInKernel())
            return {};
        auto const text = [](uint3 index) { return join({"(", index.x, ", ", index.y, ", ", index.z, ")"}); };
        return join(
            {" in kernel ", runningGrid->kernel.name, ", block ", text(blockIdx), ", thread ", text(threadIdx)});
    }

    void trap()
    {
        throw Refusal{cudaErrorLaunchFailure};
    }

    void failKernel(char const* reason)
    {
        std::fprintf(stderr, "%s%s\n", reason, whereInKernel().c_str());
        trap();
    }

    bool isCooperative()
    {
        return runningGrid->isCooperative;
    }

    void requireCooperative()
    {
        if(!isCooperative())
            failKernel("alpaka: a grid barrier without cudaLaunchCooperativeKernel");
    }

    long long cycles()
    {
        return Clock::now().time_since_epoch() / std::chrono::nanoseconds{1};
    }
}

using namespace alpaka::detail::dialect;

//! Whoever has asked for blocking launches, or for the checker, is debugging: the text must survive a crash.
extern "C" int alpakaPrintf(char const* format, ...)
{
    std::va_list arguments;
    va_start(arguments, format);
    bool const isDeferred = asynchronousPace() == Pace::Deferred;
    int const length = isDeferred ? KernelOutput::instance().print(format, arguments) : std::vprintf(format, arguments);
    va_end(arguments);
    if(!isDeferred)
        std::fflush(stdout);
    return length;
}

extern "C" [[noreturn]] void alpakaFailAssertion(
    char const* condition,
    char const* file,
    unsigned line,
    char const* function)
{
    uint3 const block = blockIdx;
    uint3 const thread = threadIdx;
    std::fprintf(
        stderr,
        "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
        // clang-format off
        file, line, function, block.x, block.y, block.z, thread.x, thread.y, thread.z, condition);
    // clang-format on
    throw Refusal{cudaErrorAssert};
}
