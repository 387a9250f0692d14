// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What a C++ compiler must be told in order to compile CUDA for the CPU.

#include <alpaka/dialect/build/Process.hpp>

#include <filesystem>

namespace alpaka::detail::build
{
    //! What makes a file's kernels behave as on a GPU.
    inline Words dialectOptions()
    {
        return {
            "-fno-char8_t",
            "-fexceptions", // a failed assertion leaves its kernel by one
            "-fno-math-errno",
            "-fno-builtin-printf",
#if defined(__linux__) && defined(__x86_64__) // elsewhere some clangs warn of it
            "-fstack-clash-protection", // so that no frame steps over the guard zone of its fiber
#endif
            "-Wno-unknown-pragmas",
            "-Wno-deprecated"}; // C++20 deprecates what kernels do with volatile
    }

    //! Where <cuda_runtime.h> and its kin are, given the folder that holds alpaka/.
    inline std::filesystem::path dialectHeaders(std::filesystem::path const& headers)
    {
        return headers / "alpaka/dialect/include";
    }

    //! Returns the options for the preprocessor. They must precede the user's, which may name the folders of a CUDA
    //! toolkit.
    inline Words dialectDefinitions(
        std::filesystem::path const& headers,
        char const* boostHeaders,
        bool usesBoostContext)
    {
        Words words{"-I", dialectHeaders(headers), headers == "/usr/include" ? "-idirafter" : "-isystem", headers};
        words = words + Words{"-idirafter", boostHeaders, "-D__ALPAKA_CC__", "-U_FORTIFY_SOURCE"};
        if(usesBoostContext)
            words.emplace_back("-DALPAKA_FIBER_USE_BOOST_CONTEXT");
        return words;
    }
}
