// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Runs the programs of one build.

#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/dialect/build/Process.hpp>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <iostream>

namespace alpaka::detail::cc
{
    using build::Words;
    using build::operator+;

    //! A command has failed, and has said why.
    struct Failed
    {
        int status;
    };

    class Commands
    {
    public:
        explicit Commands(bool isVerbose) : m_isVerbose(isVerbose)
        {
        }

        //! A compiler's own temporary files go among ours, so that an interrupt leaves none.
        void compile(Words const& command) const
        {
            execute(command, {"TMPDIR=" + temporaries.path()});
        }

        //! Like `compile`, but it prints nothing and throws nothing until it is given to `conclude`.
        [[nodiscard]] build::Outcome attempt(Words const& command) const
        {
            announce(command);
            return build::capture(command, {"TMPDIR=" + temporaries.path()});
        }

        static void conclude(Words const& command, build::Outcome const& outcome)
        {
            std::cerr << outcome.output;
            if(int const signal = outcome.status - 128; signal > 0 && signal <= SIGSYS) // no shell is there to say so
                std::cerr << "alpaka-cc: " << command[0] << ": " << strsignal(signal) << '\n';
            if(outcome.status != 0)
                throw Failed{outcome.status};
        }

        void execute(Words const& command, Words const& settings = {}) const
        {
            announce(command);
            conclude(command, {build::execute(command, settings).value_or(EXIT_FAILURE), {}});
        }

        build::TemporaryFolder temporaries;

    private:
        void announce(Words const& command) const
        {
            if(!m_isVerbose)
                return;
            for(auto const& word : command)
                std::cerr << std::quoted(word) << ' ';
            std::cerr << '\n';
        }

        bool m_isVerbose;
    };
}
