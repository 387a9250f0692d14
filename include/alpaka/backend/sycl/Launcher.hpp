// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Advice.hpp>
#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/backend/sycl/Check.hpp>
#include <alpaka/backend/sycl/Device.hpp>
#include <alpaka/backend/sycl/Entry.hpp>
#include <alpaka/backend/sycl/Queue.hpp>

#include <sycl/sycl.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

namespace alpaka::detail::dpcpp
{
    template<typename TTag>
    struct Launcher
    {
        using Device = DevGenericSycl<TTag>;

        static constexpr bool isSingleThread = false;

        static LaunchLimits const& limits(Device const& device)
        {
            return stateOf(device).limits;
        }

        static Capacity capacity(Device const& device)
        {
            return stateOf(device).capacity;
        }

        static FastBlock fastBlock(Device const& device, std::uint64_t /* gridThreads */)
        {
            // On the CPU device, a block is a loop, and one long row suits the prefetcher best.
            auto const most = limits(device).threadsPerBlock;
            return stateOf(device).isCpu ? FastBlock{most, most} : FastBlock{256, 64};
        }

        //! SYCL tells neither a kernel's registers nor its static shared memory.
        template<typename TTask>
        static KernelFunctionAttributes attributes(Device const& device)
        {
            static_cast<void>(&start<Variant::General, TTask>); // Only what might be launched is compiled.
            checkWarpSize(TTask::advice, device, requestedWarpSize<TTask>);
            auto const ask = [&]
            {
                namespace info = sycl::info::kernel_device_specific;
                using sycl::ext::oneapi::get_kernel_info;
                using Name = EntryOf<TTask, Variant::General>;
                sycl::device const& native = stateOf(device).native;
                auto const threads = get_kernel_info<Name, info::work_group_size>(contextOf<TTag>(), native);
                return KernelFunctionAttributes{
                    .localSizeBytes = get_kernel_info<Name, info::private_mem_size>(contextOf<TTag>(), native),
                    .maxDynamicSharedSizeBytes = static_cast<int>(limits(device).sharedBytes),
                    .maxThreadsPerBlock
                    = static_cast<int>(min<std::uint64_t>(threads, capacity(device).threadsPerBlock))};
            };
            return check("getFunctionAttributes", ask);
        }

        //! SYCL does not promise that two blocks run at once.
        template<typename TTask>
        static int maxActiveBlocks(Device const& device, std::uint64_t threads, std::size_t sharedBytes)
        {
            return threads <= limits(device).threadsPerBlock && sharedBytes <= limits(device).sharedBytes ? 1 : 0;
        }

        template<typename TQueue, typename TTask>
        static void launch(TQueue& queue, TTask const& task, std::size_t sharedBytes)
        {
            auto& state = backEndOf(queue);
            if constexpr(requestedWarpSize<TTask> != defaultWarpSize)
                checkWarpSize(TTask::advice, state.device(), requestedWarpSize<TTask>);
            Fault* const fault = state.fault();
            state.submit(
                TTask::advice.call, [=](sycl::queue& native) { return choose(native, task, sharedBytes, fault); });
            state.finish(typename TQueue::Property{});
        }

    private:
        static void checkWarpSize(LaunchAdvice const& advice, Device const& device, std::size_t wanted)
        {
            auto const& sizes = stateOf(device).warpSizes;
            if(std::ranges::find(sizes, wanted) != sizes.end())
                return;
            std::string choices;
            for(std::size_t const size : sizes)
                choices += (choices.empty() ? "" : ", ") + std::to_string(size);
            refuse(
                advice,
                {"the kernel asks for a sub-group size of ",
                 wanted,
                 ", which ",
                 getName(device),
                 " does not offer; give trait::WarpSize one of ",
                 choices});
        }

        template<typename TTask>
        static sycl::event choose(sycl::queue& queue, TTask const& task, std::size_t sharedBytes, Fault* fault)
        {
            if constexpr(Dim<TTask>::value > 1 && !requires { requires TTask::KernelType::hasIndependentThreads; })
            {
                auto const row = static_cast<std::uint64_t>(task.workDiv.m_blockThreadExtent.x());
                if(row % requestedWarpSize<TTask> != 0 && row != volumeOf(task.workDiv.m_blockThreadExtent))
                    return start<Variant::OneRow>(queue, task, sharedBytes, fault);
            }
            if constexpr(TTask::hasOneElementVariant && TTask::hasGeneralVariant)
                if(task.hasOneElementPerThread())
                    return start<Variant::OneElement>(queue, task, sharedBytes, fault);
            constexpr Variant other = TTask::hasGeneralVariant ? Variant::General : Variant::OneElement;
            return start<other>(queue, task, sharedBytes, fault);
        }

        template<Variant TVariant, typename TTask>
        static sycl::event start(sycl::queue& queue, TTask const& task, std::size_t sharedBytes, Fault* fault)
        {
            auto const& workDiv = task.workDiv;
            auto group = rangeOf(workDiv.m_blockThreadExtent);
            if constexpr(TVariant == Variant::OneRow)
            {
                constexpr int last = rankOf<Dim<TTask>> - 1;
                for(int d = 0; d != last; ++d)
                    group[last] *= std::exchange(group[d], 1);
            }
            auto const localBytes = sharedBytes == 0 ? 0 : sharedBytes + dynamicSharedAlignment;
            return queue.submit(
                [&](sycl::handler& handler)
                {
                    handler.parallel_for(
                        sycl::nd_range{rangeOf(workDiv.m_gridBlockExtent) * group, group},
                        EntryOf<TTask, TVariant>{
                            {task.call},
                            workDiv.m_blockThreadExtent,
                            workDiv.m_threadElemExtent,
                            {localBytes, handler},
                            {fault}});
                });
        }
    };
}
