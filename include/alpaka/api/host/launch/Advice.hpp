// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <initializer_list>

namespace alpaka::detail
{
    //! How a refused launch is worded: the call that the program made, and the remedies that are open to it.
    struct LaunchAdvice
    {
        char const* call;
        char const* forTooManyBlocks;
        char const* forTooManyThreads;
        char const* forSingleThreadAcc;
    };

    [[noreturn, gnu::cold]] inline void refuse(LaunchAdvice const& advice, std::initializer_list<MessagePart> reason)
    {
        fail({"alpaka::", advice.call, ": ", join(reason)});
    }

    inline constexpr LaunchAdvice adviceForExec{
        "exec",
        "launch fewer blocks and use uniformElements",
        "use getValidWorkDiv",
        "use getValidWorkDiv, or give the thread more elements"};

    inline constexpr LaunchAdvice adviceForLaunch{
        "launch",
        "launch fewer blocks and let each do more",
        "use smaller blocks",
        "size the block by hasWarps, or use an Executor<TagCpuThreads>"};
}
