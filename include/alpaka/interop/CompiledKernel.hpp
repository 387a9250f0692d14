// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What kernels from modules and from text have in common: they were compiled apart from the program.

#include <alpaka/api/host/launch/Advice.hpp>
#include <alpaka/api/host/launch/LaunchShape.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/api/host/launch/Submit.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/parallel/LaunchOptions.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TDim>
    using CompiledGrid = WorkDivMembers<TDim, std::size_t>;

    //! A task for `submitLaunch` that ends in `start(LaunchShape)`.
    template<typename TDim, typename TStart>
    struct CompiledKernelTask
    {
        using Launcher = CompiledKernelTask;
        using Bounds = void;
        static constexpr LaunchAdvice const& advice = adviceForLaunch;
        static constexpr bool isSingleThread = false;
        static constexpr bool isCooperative = false;
        static constexpr bool requestsSharedMemory = true;

        [[nodiscard]] LaunchLimits const& limits(auto const& /* device */) const
        {
            return deviceLimits;
        }

        static std::size_t ownSharedBytes()
        {
            return 0;
        }

        static void launch(auto& /* queue */, CompiledKernelTask const& task, std::size_t sharedBytes)
        {
            auto const& [blocks, threads, elements] = task.workDiv;
            task.start(LaunchShape{sidesOf(blocks), sidesOf(threads), sharedBytes});
        }

        CompiledGrid<TDim> const& workDiv;
        LaunchLimits const& deviceLimits;
        TStart const& start;
    };

    //! Calls `start(LaunchShape)` if the launch is not empty, and throws if it exceeds `limits`.
    template<typename TQueue, typename TDim, typename TBounds, typename TStart>
    void submitCompiled(
        TQueue& queue,
        CompiledGrid<TDim> const& grid,
        LaunchOptions<TBounds> options,
        LaunchLimits const& limits,
        TStart const& start)
    {
        static_assert(
            TDim::value <= 3, "alpaka::launch: a kernel from a module or from text takes at most three dimensions");
        static_assert(
            std::is_void_v<TBounds>,
            "alpaka::launch: LaunchBounds cannot change a kernel from a module or from text; give it "
            "__launch_bounds__");
        submitLaunch(queue, CompiledKernelTask<TDim, TStart>{grid, limits, start}, options.sharedBytes);
    }
}
