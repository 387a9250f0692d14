// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! OpenCL's build options.

#include <alpaka/rtc/Options.hpp>
#include <alpaka/rtc/opencl/Refusal.hpp>
#include <alpaka/rtc/opencl/Text.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace alpaka::detail::opencl
{
    struct Options
    {
        std::vector<std::string> directives; //!< Those that -D and -U stand for.
        std::vector<std::filesystem::path> includeFolders;
        bool hasSingleConstants = false;
    };

    inline Options readOptions(std::span<std::string const> words)
    {
        // These options either permit something that we need not do, or ask for what we do anyway.
        constexpr std::string_view harmless
            = "-w -Werror -g -cl-std=CL1.0 -cl-std=CL1.1 -cl-std=CL1.2 -cl-mad-enable -cl-no-signed-zeros "
              "-cl-unsafe-math-optimizations -cl-finite-math-only -cl-denorms-are-zero -cl-opt-disable "
              "-cl-strict-aliasing -cl-kernel-arg-info -cl-fp32-correctly-rounded-divide-sqrt";
        auto const [directives, includeFolders, others] = jit::sortOptions(words);
        Options options{directives, includeFolders};
        for(auto const& word : others)
            if(word == "-cl-single-precision-constant")
                options.hasSingleConstants = true;
            else if(word == "-cl-fast-relaxed-math")
                options.directives.insert(options.directives.begin(), "#define __FAST_RELAXED_MATH__ 1");
            else if(!isAmong(word, harmless))
                refuse({"'", word, "' is not a build option of OpenCL C 1.2"});
        return options;
    }
}
