// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace test::random
{
    struct Run
    {
        std::string name;
        std::vector<std::uint32_t> digests;
        bool asLoops;
    };

    struct WithPass;
    struct WithoutPass;

    //! Runs each kernel with several shapes of a block and several inputs.
    template<typename TBuild>
    std::vector<Run> runKernels();
}
