// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The one path of every launch from the host: `exec`, `launch`, `forEach`, the algorithms, modules and text.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! A task that runs a grid of blocks. `Bounds` is its LaunchBounds, or void.
    template<typename TTask>
    concept GridTask = requires(TTask const& task) {
        typename TTask::Bounds;
        task.workDiv;
        task.ownSharedBytes();
        TTask::advice;
        TTask::isSingleThread;
        TTask::isCooperative;
        TTask::requestsSharedMemory;
    };

    //! Checks a task against the device of `queue`, and hands it to its `Launcher`. An empty grid does nothing.
    //! The kernel gets `extraSharedBytes` beyond what it asks for itself. A loop on the host has no grid to check.
    template<typename TQueue, typename TTask>
    void submitLaunch(TQueue& queue, TTask const& task, std::size_t extraSharedBytes = 0)
    {
        std::size_t sharedBytes = extraSharedBytes;
        if constexpr(requires { task.workDiv; })
        {
            static_assert(GridTask<TTask>);
            auto const& workDiv = task.workDiv;
            if constexpr(!std::is_void_v<typename TTask::Bounds>)
                checkBound(workDiv.m_blockThreadExtent, TTask::Bounds::maxThreads);
            checkShape(TTask::advice, workDiv, TTask::isSingleThread);
            if(isEmpty(workDiv))
                return;

            auto const device = getDev(queue);
            sharedBytes += min(task.ownSharedBytes(), highest<std::size_t> - sharedBytes);
            checkLimits(TTask::advice, workDiv, sharedBytes, TTask::requestsSharedMemory, task.limits(device));
            if constexpr(TTask::isCooperative)
                checkResidency(task, device, sharedBytes);
        }
        TTask::Launcher::launch(queue, task, sharedBytes);
    }
}
