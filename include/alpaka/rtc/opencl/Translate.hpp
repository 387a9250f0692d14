// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Turns OpenCL C 1.2 into CUDA C++, which NVRTC, hipRTC and the CPU's dialect all compile.
//!
//! The text is preprocessed, then parsed in one pass that knows every expression's type. That is what tells a
//! swizzle from a member, and where OpenCL's rules differ from those of C++.

#include <alpaka/rtc/opencl/Preprocessor.hpp>
#include <alpaka/rtc/opencl/ProgramParser.hpp>
#include <alpaka/rtc/opencl/Translation.hpp>

#include <span>
#include <string>
#include <string_view>

namespace alpaka::detail::opencl
{
    //! `options` are OpenCL's build options.
    //! \throws std::runtime_error at the first mistake; for one in the text, as "file:line: error: cause".
    inline Translation translate(std::string_view text, std::span<std::string const> options)
    {
        Sources sources;
        sources.current = {"<options>", 1};
        try
        {
            auto const settings = readOptions(options);
            return ProgramParser::run(Preprocessor::run(text, "program.cl", settings, sources), settings, sources);
        }
        catch(Refusal const& refusal)
        {
            fail({sources.current.file, ":", sources.current.line, ": error: ", refusal.what()});
        }
    }
}
