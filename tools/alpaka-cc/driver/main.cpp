// SPDX-License-Identifier: MPL-2.0

//! \file
//! alpaka-cc: preprocesses each source, rewrites what is not C++, compiles it, and links the runtime.

#include "Request.hpp"

#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/dialect/build/Options.hpp>
#include <alpaka/dialect/build/Process.hpp>
#include <alpaka/dialect/source/Rewriter.hpp>
#include <alpaka/version.hpp>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <string>

namespace alpaka::detail::cc
{
    namespace
    {
        namespace fs = std::filesystem;
        using build::operator+;

        //! A command has failed, and has said why.
        struct Failed
        {
            int status;
        };

        //! Returns a folder of the installation, given relative to this program, so that the installation can be moved.
        fs::path installedFolder(char const* fromProgram)
        {
            return (fs::read_symlink("/proc/self/exe").parent_path() / fromProgram).lexically_normal();
        }

        class Build
        {
        public:
            explicit Build(Request request) : m_request(std::move(request))
            {
            }

            void make()
            {
                refuseMistakes();
                Words objects;
                for(auto const& input : m_request.inputs)
                    objects.push_back(input.language == Language::None ? input.word : translate(input));

                auto const output = m_request.output.empty() ? "a.out" : m_request.output;
                if(m_request.goal == Goal::DeviceLink) // there is no device code, but a Makefile wants its object
                    run({m_request.compiler, "-c", "-x", "c", "/dev/null", "-o", output});
                else if(m_request.goal == Goal::Program || m_request.goal == Goal::Run)
                    link(objects, output);
                if(m_request.goal == Goal::Run)
                    execute({fs::absolute(output).string()}, {});
            }

        private:
            void refuseMistakes() const
            {
                auto const isSource = [](Input const& input) { return input.language != Language::None; };
                auto const sources = std::ranges::count_if(m_request.inputs, isSource);
                bool const isOneByOne = m_request.goal == Goal::Objects || m_request.goal == Goal::Preprocessed;
                if(m_request.inputs.empty() || (isOneByOne && sources == 0))
                    fail({"there is no source file (.cu, .hip, .cpp, .c); see alpaka-cc --help"});
                if(isOneByOne && sources > 1 && !m_request.output.empty())
                    fail({"-o names one file, but there are ", sources, " sources"});
                for(auto const& input : m_request.inputs)
                    if(std::error_code absent; fs::equivalent(input.word, m_request.output, absent))
                        fail({"the output would overwrite the input ", input.word});
            }

            //! The compiler's own temporary files go among ours, so that an interrupt leaves none.
            void run(Words const& command) const
            {
                execute(command, {"TMPDIR=" + m_temporaries.path()});
            }

            void execute(Words const& command, Words const& settings) const
            {
                if(m_request.isVerbose)
                {
                    for(auto const& word : command)
                        std::cerr << std::quoted(word) << ' ';
                    std::cerr << '\n';
                }
                int const status = build::execute(command, settings).value_or(EXIT_FAILURE);
                if(int const signal = status - 128; signal > 0 && signal <= SIGSYS) // no shell is there to say so
                    std::cerr << "alpaka-cc: " << command[0] << ": " << strsignal(signal) << '\n';
                if(status != 0)
                    throw Failed{status};
            }

            //! The compiler, with the options that all its steps must agree on.
            [[nodiscard]] Words compiler() const
            {
                Words const checks{"-fsanitize=thread,bounds", "-fno-sanitize-recover=bounds", "-g"};
                return Words{m_request.compiler, "-pthread", optimisation()} + (m_request.isChecked ? checks : Words{})
                     + m_request.commonOptions;
            }

            //! nvcc's -O concerns host code alone, and g++ splits and vectorises a block's loop only at -O3.
            [[nodiscard]] std::string optimisation() const
            {
                auto const& given = m_request.optimisation;
                if(m_request.isChecked) // A higher level would merge the accesses and calls that a report names.
                    return given == "-O0" ? given : "-O1";
                return given.empty() || given == "-O2" ? "-O3" : given;
            }

            [[nodiscard]] Words dialectOptions() const
            {
                return Words{m_request.standard} + build::dialectOptions();
            }

            [[nodiscard]] Words dialectDefinitions(Input const& source) const
            {
                auto const headers = installedFolder(ALPAKA_CC_HEADERS);
                auto words = build::dialectDefinitions(headers, ALPAKA_CC_BOOST_HEADERS, ALPAKA_CC_USES_BOOST_CONTEXT)
                           + Words{"-I", installedFolder(ALPAKA_CC_LIBRARIES) / "unsupported"};
                if(m_request.isChecked)
                    words.emplace_back("-DALPAKA_DETAIL_DIALECT_CHECKED");
                if(auto const prelude = build::dialectHeaders(headers) / "cuda_runtime.h";
                   source.language == Language::Cuda)
                    words = words + Words{"-DALPAKA_DETAIL_DIALECT_SOURCE", "-include", prelude};
                return words;
            }

            //! Returns the names for a dependency file. A compiler would derive them from its output, which is a
            //! temporary file here.
            [[nodiscard]] Words dependencyOptions(std::string const& object) const
            {
                auto const has = [&](char const* option)
                { return std::ranges::count(m_request.preprocessorOptions, option) != 0; };
                if(!has("-MD") && !has("-MMD"))
                    return {};
                return (has("-MF") ? Words{} : Words{"-MF", fs::path{object}.replace_extension(".d")})
                     + (has("-MT") || has("-MQ") ? Words{} : Words{"-MQ", object});
            }

            //! Compiles a source, and returns the path of its object.
            std::string translate(Input const& source)
            {
                auto const named = m_request.output.empty()
                                     ? fs::path{source.word}.filename().replace_extension(".o").string()
                                     : m_request.output;
                auto object = m_request.goal == Goal::Objects ? named : m_temporaries.newFile(".o");
                bool const isC = source.language == Language::C;
                auto const front = (isC ? compiler() : compiler() + dialectOptions() + dialectDefinitions(source))
                                 + m_request.preprocessorOptions + dependencyOptions(named)
                                 + Words{"-x", isC ? "c" : "c++", source.word};

                if(m_request.goal == Goal::Preprocessed)
                    run(front + Words{"-E", "-o", m_request.output.empty() ? "-" : m_request.output});
                else if(isC)
                    run(front + Words{"-c", "-o", object});
                else
                {
                    auto const text = m_temporaries.newFile(".ii");
                    run(front + Words{"-E", "-o", text});
                    rewrite(text);
                    run(compiler() + dialectOptions() + Words{"-c", text, "-o", object});
                }
                return object;
            }

            void rewrite(std::string const& path) const
            {
                auto const text = build::readFile(path);
                m_temporaries.write(
                    path, source::Rewriter::rewrite(text, {m_request.isChecked, m_request.isRelocatable}));
            }

            void link(Words const& objects, std::string const& program) const
            {
                auto const runtime = installedFolder(ALPAKA_CC_LIBRARIES)
                                   / (m_request.isChecked ? "libruntime-checked.a" : "libruntime.a");
                run(compiler() + objects + Words{runtime, "-o", program}
                    + (ALPAKA_CC_USES_BOOST_CONTEXT ? Words{"-lboost_context"} : Words{}));
            }

            Request m_request;
            build::TemporaryFolder m_temporaries;
        };
    }
}

int main(int argc, char** argv)
{
    using namespace alpaka::detail::cc;
    std::signal(SIGCHLD, SIG_DFL); // a parent that ignores it hands that down, and a compiler's status would be lost
    try
    {
        auto const request = parse(Words(argv + 1, argv + argc));
        if(request.goal == Goal::Help)
            std::cout << usage;
        else if(request.goal == Goal::Version)
            std::cout << "alpaka-cc " << ALPAKA_VERSION_MAJOR << '.' << ALPAKA_VERSION_MINOR << '.'
                      << ALPAKA_VERSION_PATCH << ", for programs of CUDA release 12.0\n";
        else
            Build{request}.make();
        return 0;
    }
    catch(Failed const& failed)
    {
        return failed.status;
    }
    catch(std::exception const& exception)
    {
        std::cerr << "alpaka-cc: error: " << exception.what() << '\n';
        return 1;
    }
}
