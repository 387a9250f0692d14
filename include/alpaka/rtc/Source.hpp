// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Brings either language to CUDA C++.

#include <alpaka/core/Error.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/KernelNames.hpp>
#include <alpaka/rtc/opencl/Translate.hpp>

#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace alpaka::rtc
{
    enum class Language
    {
        OpenCl, //!< OpenCL C 1.2
        Cuda //!< CUDA C++ without host code
    };
}

namespace alpaka::detail::jit
{
    struct Source
    {
        Unit unit;
        std::vector<opencl::Kernel> translatedKernels;
    };

    //! As an option, -DT=float would also change the T of the headers that a compiler reads ahead of the text.
    inline std::string directiveFor(std::string const& flag, std::string const& value)
    {
        if(value.find_first_of("\r\n") != std::string::npos || value.ends_with('\\'))
            failToCompile(join({"the option ", flag, " needs a value of one line"}));
        if(flag == "-U")
            return "#undef " + value + '\n';
        auto const equals = value.find('=');
        return join(
            {"#define ",
             value.substr(0, equals),
             " ",
             equals == std::string::npos ? "1" : value.substr(equals + 1),
             "\n"});
    }

    inline Source fromCuda(std::string_view text, Words const& options)
    {
        Unit unit;
        unit.text = "#line 1 \"options\"\n";
        for(auto option = options.begin(); option != options.end(); ++option)
            if(auto const flag = option->substr(0, 2); flag == "-D" || flag == "-U" || flag == "-I")
            {
                auto const value = *option == flag && option + 1 != options.end() ? *++option : option->substr(2);
                if(value.empty())
                    failToCompile(join({"the option ", flag, " needs a value"}));
                if(flag == "-I")
                    unit.includeFolders.emplace_back(value);
                else
                    unit.text += directiveFor(flag, value);
            }
            else if(*option == "--use_fast_math" || *option == "-use_fast_math")
                unit.hasFastMath = true;
            else if(!option->empty())
                unit.options.push_back(*option);
        unit.text.append("#line 1 \"program\"\n").append(text).append("\n");
        return {std::move(unit), {}};
    }

    inline Source fromOpenCl(std::string_view text, Words const& options)
    {
        opencl::Translation translation;
        try
        {
            translation = opencl::translate(text, options);
        }
        catch(std::runtime_error const& refusal)
        {
            throw rtc::CompileError{refusal.what()};
        }
        Unit unit;
        unit.text = std::move(translation.cuda) + '\n';
        unit.hasFastMath = contains(options, "-cl-fast-relaxed-math");
        for(auto const& kernel : translation.kernels)
            unit.kernels.push_back(kernel.symbol);
        return {std::move(unit), std::move(translation.kernels)};
    }

    inline Source sourceOf(rtc::Language language, std::string_view text, Words const& options)
    {
        // A compiler would take it for the end.
        auto const hasNul = [](std::string_view word) { return word.find('\0') != std::string_view::npos; };
        if(hasNul(text) || std::ranges::any_of(options, hasNul))
            failToCompile("the text or an option has a NUL character");
        return language == rtc::Language::OpenCl ? fromOpenCl(text, options) : fromCuda(text, options);
    }
}
