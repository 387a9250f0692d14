// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/dialect/build/Options.hpp>
#include <alpaka/dialect/build/Process.hpp>
#include <alpaka/dialect/source/Rewriter.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/KernelNames.hpp>
#include <alpaka/rtc/Probe.hpp>
#include <alpaka/rtc/cache/Folder.hpp>
#include <alpaka/rtc/cache/Includes.hpp>
#include <alpaka/rtc/cache/Record.hpp>
#include <alpaka/rtc/cpu/Job.hpp>

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

// The target alpaka::rtc defines these two.
#ifndef ALPAKA_DETAIL_RTC_HEADERS
#    define ALPAKA_DETAIL_RTC_HEADERS (std::filesystem::path{__FILE__}.parent_path() / "../../..")
#endif
#ifndef ALPAKA_DETAIL_RTC_BOOST_HEADERS
#    define ALPAKA_DETAIL_RTC_BOOST_HEADERS "/usr/include"
#endif

namespace alpaka::detail::jit
{
    //! Makes a shared library with the system's C++ compiler, in the steps of alpaka-cc.
    class HostCompiler
    {
    public:
        //! The compiler's predefined macros hold its version and the processor's features. They are asked for once.
        [[nodiscard]] std::string identity() const
        {
            static std::mutex mutex;
            static auto* const known = new std::map<std::string, std::string>;
            auto const command = packed(compiler() + definitions());
            std::lock_guard const lock{mutex};
            auto& answer = (*known)[command];
            if(answer.empty())
            {
                requireHeaders();
                build::TemporaryFolder folder;
                auto const macros = run(folder, compiler() + Words{"-E", "-dM", "-x", "c++", "/dev/null"});
                auto const ours = Includes::of(prelude, {m_headers}).value_or(Words{});
                answer = packed({command, digestOf(macros), digestOf(packed(ours))});
            }
            return answer;
        }

        [[nodiscard]] Binary compile(Unit const& unit) const
        {
            requireHeaders();
            build::TemporaryFolder folder;
            auto const program = folder.newFile(".cpp"), expanded = folder.newFile(".ii");
            auto const exports = folder.newFile(".map"), library = folder.newFile(".so");
            auto const common = compiler() + unit.options;

            auto front = common + definitions() + Words{"-iquote", "."};
            for(auto const& includeFolder : unit.includeFolders)
                front.push_back("-I" + includeFolder.string());
            build::writeFile(program, prelude + unit.text);
            Binary binary;
            binary.log = run(folder, front + Words{"-E", program, "-o", expanded});

            auto const text = build::readFile(expanded);
            auto const kernels = unit.kernels.empty() ? unambiguous(kernelsDefinedIn(text)) : unit.kernels;
            build::writeFile(expanded, source::Rewriter::rewrite(text, {}) + tablesOf(kernels));
            // With nothing else exported, no symbol is shared with the program, or keeps the library loaded.
            build::writeFile(exports, join({"{ global: ", libraryEntry, "; local: *; };"}));
            Words const linking{"-shared", "-Wl,-z,defs", "-Xlinker", "--version-script=" + exports};
            binary.log += run(
                folder,
                common + linking + Words{expanded, "-o", library}
                    + (usesBoostContext ? Words{"-lboost_context"} : Words{}));

            binary.image = build::readFile(library);
            for(auto const& name : kernels)
                binary.kernels.push_back({name, {}, {}});
            return binary;
        }

    private:
        static constexpr char const* prelude = "#include <alpaka/rtc/cpu/Library.inl>\n";
#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(ALPAKA_FIBER_USE_BOOST_CONTEXT)
        static constexpr bool usesBoostContext = false;
#else
        static constexpr bool usesBoostContext = true;
#endif
#ifdef __powerpc64__
        static constexpr char const* forThisProcessor = "-mcpu=native";
#else
        static constexpr char const* forThisProcessor = "-march=native";
#endif

        [[nodiscard]] Words compiler() const
        {
            Words const forLibrary{"-fPIC", "-fvisibility=hidden", "-ftls-model=local-dynamic", "-pthread"};
            return Words{m_program, "-std=c++20", "-O3", forThisProcessor} + forLibrary + build::dialectOptions();
        }

        [[nodiscard]] Words definitions() const
        {
            return build::dialectDefinitions(m_headers, ALPAKA_DETAIL_RTC_BOOST_HEADERS, usesBoostContext);
        }

        void requireHeaders() const
        {
            if(!std::filesystem::exists(m_headers / "alpaka/rtc/cpu/Library.inl"))
                fail({"alpaka::rtc: alpaka's headers are not in ", m_headers, "; set ALPAKA_RTC_INCLUDE_DIR"});
        }

        //! Returns what the compiler has printed.
        static std::string run(build::TemporaryFolder& folder, Words const& command)
        {
            auto const file = folder.newFile(".log");
            int status = 0;
            try
            {
                status = build::execute(command, file);
            }
            catch(std::runtime_error const& failure)
            {
                fail({"alpaka::rtc: ", failure.what(), "; set ALPAKA_RTC_CXX to g++ or clang++"});
            }
            auto log = build::readFile(file);
            if(status != 0)
                failToCompile(log.empty() ? join({command[0], " ended with status ", status}) : log);
            return log;
        }

        static std::string tablesOf(Words const& kernels)
        {
            auto text = "\n# 1 \"kernels\"\n" + signaturesText(kernels, "__attribute__((used))");
            for(std::size_t index = 0; index != kernels.size(); ++index)
                text += join({"constexpr auto alpakaKernel", index, " = &", kernels[index], ";\n"});
            text += "void (*const alpaka::detail::jit::kernelLoops[])() = {";
            for(std::size_t index = 0; index != kernels.size(); ++index)
                text += join({"&loopOf<alpakaKernel", index, ">, "});
            return text + "nullptr};\n";
        }

        std::string m_program = textFromEnvironment("ALPAKA_RTC_CXX", "c++");
        std::filesystem::path m_headers = textFromEnvironment(
            "ALPAKA_RTC_INCLUDE_DIR",
            std::filesystem::path{ALPAKA_DETAIL_RTC_HEADERS}.lexically_normal());
    };
}
