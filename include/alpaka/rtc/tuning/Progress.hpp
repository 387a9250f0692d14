// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Clock.hpp>

#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <string>

namespace alpaka::detail::jit
{
    //! Prints a line for each variant that fails or takes the lead. A terminal gets a progress bar below those lines; a
    //! log file gets a line for the other variants too.
    class Progress
    {
    public:
        //! It prints nothing if `out` is null.
        Progress(std::FILE* out, std::string const& name, std::size_t total)
            : m_out(out)
            , m_isTerminal(out != nullptr && isatty(fileno(out)) != 0)
            , m_total(total)
        {
            print(join({"tuning ", name, ": ", total, " variants\n", bar()}));
        }

        Progress(Progress const&) = delete;
        Progress& operator=(Progress const&) = delete;

        ~Progress()
        {
            print("");
        }

        void timed(std::string const& variant, double seconds, bool isBest)
        {
            advance(join({variant, ": ", seconds * 1e6, " us", isBest ? ", the best so far" : ""}), isBest);
        }

        void skipped(std::string const& variant, std::string const& reason)
        {
            advance(variant + ": skipped, " + gistOf(reason), true);
        }

    private:
        //! The line of a compiler's log that has the first error.
        static std::string gistOf(std::string const& reason)
        {
            auto const error = reason.find("error");
            auto const begin = error == std::string::npos ? 0 : reason.rfind('\n', error) + 1;
            return reason.substr(begin, reason.find('\n', begin) - begin);
        }

        void advance(std::string const& line, bool isNews)
        {
            ++m_done;
            print((isNews || !m_isTerminal ? join({"  ", m_done, "/", m_total, " ", line, "\n"}) : "") + bar());
        }

        [[nodiscard]] std::string bar() const
        {
            if(!m_isTerminal)
                return {};
            constexpr std::size_t width = 30;
            auto cells = std::string(width * m_done / m_total, '#');
            cells.resize(width, '.');
            auto const seconds = static_cast<std::size_t>((Clock::now() - m_start) / std::chrono::seconds{1});
            auto const left = m_done == 0 ? "" : join({", about ", seconds * (m_total - m_done) / m_done, " s left"});
            return join({"  [", cells, "] ", m_done, "/", m_total, left});
        }

        void print(std::string const& text) const
        {
            if(m_out == nullptr)
                return;
            std::fprintf(m_out, "%s%s", m_isTerminal ? "\r\033[K" : "", text.c_str());
            std::fflush(m_out);
        }

        std::FILE* m_out;
        bool m_isTerminal;
        std::size_t m_total;
        std::size_t m_done = 0;
        Clock::time_point m_start = Clock::now();
    };
}
