// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/gpu/RuntimeCompiler.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/Elf.hpp>
#include <alpaka/rtc/KernelNames.hpp>
#include <alpaka/rtc/Probe.hpp>

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>
#include <utility>

namespace alpaka::detail::jit
{
    //! How C++ names the kernel behind a symbol. Empty for an instance of a template, whose arguments a demangler does
    //! not always spell as C++ does. `guesses` tell the namespace of one that is `extern "C"`.
    inline std::string nameOfSymbol(std::string const& symbol, Words const& guesses)
    {
        if(!symbol.starts_with("_Z"))
        {
            auto const guess
                = std::ranges::find_if(guesses, [&](auto const& name) { return name.ends_with("::" + symbol); });
            return contains(guesses, symbol) || guess == guesses.end() ? symbol : *guess;
        }
        std::unique_ptr<char, void (*)(void*)> const demangled{
            abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free};
        std::string name = demangled ? demangled.get() : "";
        for(std::string const unnamed = "(anonymous namespace)::"; name.find(unnamed) != name.npos;)
            name.erase(name.find(unnamed), unnamed.size());
        name = name.substr(0, name.find('('));
        return name.find('<') == name.npos ? name : "";
    }

    //! NVRTC or hipRTC. It needs no GPU.
    template<typename TApi>
    class GpuCompiler
    {
        using Rtc = gpu::RuntimeCompiler<TApi>;

    public:
        //! As in "sm_90" or "gfx90a".
        explicit GpuCompiler(std::string architecture) : m_architecture(std::move(architecture))
        {
        }

        [[nodiscard]] std::string identity() const
        {
            return join({Rtc::version(), " ", m_architecture});
        }

        [[nodiscard]] Binary compile(Unit const& unit) const
        {
            auto const guesses = unit.kernels.empty() ? kernelsDefinedIn(unit.text) : Words{};
            auto binary = unit.kernels.empty() ? compileAll(unit, guesses) : compileOnly(unit, unit.kernels);
            auto const present = kernelsIn(binary.image, guesses);
            for(auto& kernel : binary.kernels)
                if(auto const known = std::ranges::find(present, kernel.name, &Binary::Kernel::name);
                   known != present.end())
                    kernel.symbol = known->symbol;
            return binary;
        }

    private:
        struct Program
        {
            typename Rtc::Program_t handle{};

            explicit Program(std::string const& text)
            {
                check(Rtc::createProgram(&handle, text.c_str(), "program", 0, nullptr, nullptr));
            }

            Program(Program const&) = delete;
            Program& operator=(Program const&) = delete;

            ~Program()
            {
                static_cast<void>(Rtc::destroyProgram(&handle));
            }

            std::string read(auto getSize, auto get) const
            {
                std::size_t size = 0;
                check(getSize(handle, &size));
                std::string bytes(size, '\0');
                if(size != 0)
                    check(get(handle, bytes.data()));
                return bytes;
            }
        };

        static void check(typename Rtc::Result_t result)
        {
            if(result != Rtc::success)
                fail({"alpaka::rtc: ", Rtc::version(), " failed with ", Rtc::getErrorString(result)});
        }

        //! But for the instances of templates.
        static std::vector<Binary::Kernel> kernelsIn(std::string const& image, Words const& guesses)
        {
            std::vector<Binary::Kernel> kernels;
            for(auto const& symbol : Elf::symbolsOf(image))
                if(std::string const kernel{Rtc::kernelOf(symbol.name, symbol.flags)}; !kernel.empty())
                    if(auto name = nameOfSymbol(kernel, guesses); !name.empty())
                        kernels.push_back({std::move(name), kernel, {}});
            return kernels;
        }

        [[nodiscard]] Words optionsOf(Unit const& unit) const
        {
            auto options = Rtc::options(m_architecture, unit.hasFastMath);
            if(std::ranges::none_of(unit.options, [](auto const& word) { return word.find("-std") < 2; }))
                options.emplace_back("-std=c++20");
            for(auto const& folder : unit.includeFolders)
                options.push_back("-I" + folder.string());
            return options + unit.options;
        }

        //! The signatures need the kernels' names, which only a compiled binary tells for certain. A guess from the
        //! text is right unless macros or headers have a say, and saves a pass.
        [[nodiscard]] Binary compileAll(Unit const& unit, Words const& guesses) const
        {
            Binary binary;
            auto expected = unambiguous(guesses);
            try
            {
                binary = compileOnly(unit, expected);
            }
            catch(rtc::CompileError const&) // the user's mistake, or ours
            {
                expected.clear();
                binary = compileOnly(unit, expected);
            }

            Words found;
            for(auto const& kernel : kernelsIn(binary.image, guesses))
                found.push_back(kernel.name);
            found = unambiguous(found);
            return std::ranges::is_permutation(found, expected) ? binary : compileOnly(unit, found);
        }

        [[nodiscard]] Binary compileOnly(Unit const& unit, Words const& kernels) const
        {
            auto const signatures = signaturesText(kernels, "__device__");
            Program const program{unit.text + (kernels.empty() ? "" : "\n#line 1 \"kernels\"\n" + signatures)};
            for(auto const& name : kernels)
                if(isInstance(name)) // hipRTC 5.2 does not find all other names again
                    check(Rtc::addNameExpression(program.handle, name.c_str()));

            auto const options = optionsOf(unit);
            std::vector<char const*> words;
            words.reserve(options.size());
            for(auto const& option : options)
                words.push_back(option.c_str());
            auto const result = Rtc::compileProgram(program.handle, static_cast<int>(words.size()), words.data());
            Binary binary{{}, program.read(Rtc::getProgramLogSize, Rtc::getProgramLog), {}};
            binary.log.erase(binary.log.find_last_not_of('\0') + 1);
            if(result != Rtc::success)
                failToCompile(binary.log.empty() ? Rtc::getErrorString(result) : binary.log);

            binary.image = program.read(Rtc::getImageSize, Rtc::getImage);
            for(auto const& name : kernels)
            {
                char const* symbol = "";
                if(isInstance(name) && Rtc::getLoweredName(program.handle, name.c_str(), &symbol) != Rtc::success)
                    fail(
                        {"alpaka::rtc: ",
                         Rtc::version(),
                         " cannot find ",
                         name,
                         "; spell out its arguments, as in \"k<unsigned int, 7>\""});
                binary.kernels.push_back({name, symbol, {}});
            }
            return binary;
        }

        std::string m_architecture;
    };
}
