// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/host/launch/LaunchShape.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/backend/gpu/Entry.hpp>
#include <alpaka/backend/gpu/Memory.hpp>
#include <alpaka/backend/gpu/Queue.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace alpaka::detail::gpu
{
    //! Returns a new number at each call.
    ALPAKA_DETAIL_PROCESS_WIDE inline std::size_t drawKernelNumber()
    {
        static std::atomic<std::size_t> drawn{0};
        return drawn++;
    }

    template<typename TApi>
    struct Launcher
    {
        using Device = DevUniformCudaHipRt<TApi>;

        static constexpr bool isSingleThread = false;

        static LaunchLimits const& limits(Device const& device)
        {
            return stateOf(device).limits;
        }

        static Capacity capacity(Device const& device)
        {
            return stateOf(device).capacity;
        }

        //! A block leaves its processor only when its slowest warp ends, so larger ones leave more of it idle.
        //! A few rows rather than one let neighbours in both directions share the cache.
        static FastBlock fastBlock(Device const&, std::uint64_t /* gridThreads */)
        {
            return {256, 64};
        }

        //! The attributes of whichever variant of the kernel needs more registers.
        template<typename TTask>
        static KernelFunctionAttributes attributes(Device const& device)
        {
            TTask const* const task = nullptr;
            auto const general = attributesOf(device, entryOf(task));
            auto const special = attributesOf(device, entryOf<TTask::hasOneElementVariant>(task));
            return special.numRegs > general.numRegs ? special : general;
        }

        template<typename TTask>
        static int maxActiveBlocks(Device const& device, std::uint64_t threads, std::size_t sharedBytes)
        {
            stateOf(device).select();
            int perProcessor = 0;
            check<TApi>(
                TApi::occupancyMaxActiveBlocksPerMultiprocessor(
                    &perProcessor,
                    entryOf(static_cast<TTask const*>(nullptr)),
                    core::clipCast<int>(threads),
                    sharedBytes),
                "getMaxActiveBlocks");
            return perProcessor * static_cast<int>(capacity(device).processors);
        }

        //! Nothing here allocates or asks the device anything, unless the launch is cooperative or fails.
        template<typename TQueue, typename TTask>
        static void launch(TQueue& queue, TTask const& task, std::size_t sharedBytes)
        {
            auto& state = backEndOf(queue);
            if constexpr(TTask::isCooperative && !TApi::capturesCooperativeLaunch)
            {
                if(state.isRecording())
                    return state.recordStep([queue, task, sharedBytes] { launch(queue, task, sharedBytes); });
                state.refuseWhileCapturing("execCooperative");
            }
            auto const& workDiv = task.workDiv;
            Shape const shape{
                sidesOf<Dim3>(workDiv.m_gridBlockExtent), sidesOf<Dim3>(workDiv.m_blockThreadExtent), sharedBytes};
            task.call.unpack(
                [&](auto const&... parameters)
                {
                    // The entries differ in how many of the first two parameters they take.
                    void* addresses[] = {nullptr, addressOf(workDiv.m_threadElemExtent), addressOf(parameters)...};
                    if constexpr(TTask::isCooperative)
                        startCooperatively(queue, entryOf(&task), shape, addresses);
                    else if constexpr(!TTask::hasGeneralVariant)
                        start<true>(state, task, shape, addresses + 2);
                    else if(TTask::hasOneElementVariant && task.hasOneElementPerThread())
                        start<TTask::hasOneElementVariant>(state, task, shape, addresses + 2);
                    else
                        start<false>(state, task, shape, addresses + 1);
                });
            state.finish(typename TQueue::Property{});
        }

    private:
        using Dim3 = typename TApi::Dim3_t;

        struct Shape
        {
            Dim3 blocks;
            Dim3 threads;
            std::size_t sharedBytes;
        };

        template<typename T>
        static void* addressOf(T const& parameter)
        {
            return const_cast<void*>(static_cast<void const*>(std::addressof(parameter)));
        }

        template<bool TOneElement, typename TTask>
        ALPAKA_DETAIL_PER_LIBRARY static void start(
            QueueState<TApi>& queue,
            TTask const& task,
            Shape const& shape,
            void** parameters)
        {
            static std::size_t const number = drawKernelNumber();
            void const* const entry = entryOf<TOneElement, typename TTask::Bounds>(&task);
            auto const& [blocks, threads, sharedBytes] = shape;
            auto const stream = queue.open(TTask::advice.call);
            if constexpr(TTask::requestsSharedMemory)
                if(auto& slot = queue.lastRequest(number); sharedBytes != 0 && slot != number + 1)
                {
                    requestSharedMemory(queue.device(), entry);
                    slot = number + 1;
                }
            if constexpr(requires { &TApi::launchClusters; } && requires { task.clusterBlocks; })
                if(task.clusterBlocks > 1)
                    return check<TApi>(
                        TApi::launchClusters(
                            entry, blocks, threads, task.clusterBlocks, parameters, sharedBytes, stream),
                        TTask::advice.call);
            constexpr bool isDependent = TTask::allowsDependentLaunch;
            if(queue.fastLauncher().launch(
                   entry, number, isDependent, blocks, threads, parameters, sharedBytes, stream))
                return;
            if(auto const error = TApi::launchKernel(entry, blocks, threads, parameters, sharedBytes, stream);
               error != TApi::success)
                explainRefusal(TTask::advice, error, queue.device(), entry, shape, TTask::requestsSharedMemory);
        }

        //! Lifts a kernel's limit as far as the device allows. A launch takes only what it asks for.
        [[gnu::noinline]] ALPAKA_DETAIL_PER_LIBRARY static void requestSharedMemory(
            Device const& device,
            void const* entry)
        {
            if(limits(device).sharedBytesOnRequest <= limits(device).sharedBytes)
                return;
            auto const most
                = static_cast<int>(limits(device).maxSharedBytes(true) - attributesOf(device, entry).sharedSizeBytes);
            check<TApi>(TApi::funcSetAttribute(entry, TApi::funcAttributeMaxDynamicSharedMemorySize, most), "launch");
        }

        template<typename TQueue>
        ALPAKA_DETAIL_PER_LIBRARY static void startCooperatively(
            TQueue& queue,
            void const* entry,
            Shape const& shape,
            void** parameters)
        {
            constexpr std::size_t bytes = sizeof(unsigned long long);
            Owner const counter = MemoryOps<Device>::allocateInOrder(queue, bytes, bytes);
            void* arrivals = counter->data();
            parameters[0] = static_cast<void*>(&arrivals);
            auto const stream = backEndOf(queue).open("execCooperative");
            check<TApi>(TApi::memsetAsync(arrivals, 0, bytes, stream), "execCooperative");
            auto const sharedBytes = static_cast<unsigned>(shape.sharedBytes);
            if(auto const error
               = TApi::launchCooperativeKernel(entry, shape.blocks, shape.threads, parameters, sharedBytes, stream);
               error != TApi::success)
                explainRefusal(adviceForExec, error, getDev(queue), entry, shape, false);
        }

        ALPAKA_DETAIL_PER_LIBRARY static KernelFunctionAttributes attributesOf(Device const& device, void const* entry)
        {
            stateOf(device).select();
            typename TApi::FuncAttributes_t native{};
            check<TApi>(TApi::funcGetAttributes(&native, entry), "getFunctionAttributes");
            auto const blockBytes = limits(device).sharedBytes;
            return {
                .constSizeBytes = native.constSizeBytes,
                .localSizeBytes = native.localSizeBytes,
                .sharedSizeBytes = native.sharedSizeBytes,
                .maxDynamicSharedSizeBytes = static_cast<int>(blockBytes - min(blockBytes, native.sharedSizeBytes)),
                .numRegs = native.numRegs,
                .asmVersion = native.ptxVersion,
                .maxThreadsPerBlock = native.maxThreadsPerBlock};
        }

        //! The runtime enforces a kernel's own limits, so they are looked up only once it has refused.
        [[noreturn, gnu::cold]] ALPAKA_DETAIL_PER_LIBRARY static void explainRefusal(
            LaunchAdvice const& advice,
            typename TApi::Error_t error,
            Device const& device,
            void const* entry,
            Shape const& shape,
            bool requestsSharedMemory)
        {
            auto const answer = describe<TApi>(error);
            if(typename TApi::FuncAttributes_t probe{}; TApi::funcGetAttributes(&probe, entry) != TApi::success)
                failWith<TApi>(error, advice.call);
            auto const kernel = attributesOf(device, entry);
            if(auto const threads = shape.threads.x * shape.threads.y * shape.threads.z;
               threads > static_cast<unsigned>(kernel.maxThreadsPerBlock))
                refuse(
                    advice,
                    {"a block of ",
                     threads,
                     " threads exceeds this kernel's limit of ",
                     kernel.maxThreadsPerBlock,
                     ", at ",
                     kernel.numRegs,
                     " registers each; ",
                     advice.forTooManyThreads});
            if(auto const most = limits(device).maxSharedBytes(requestsSharedMemory);
               shape.sharedBytes + kernel.sharedSizeBytes > most)
                refuse(
                    advice,
                    {shape.sharedBytes,
                     " bytes of dynamic and ",
                     kernel.sharedSizeBytes,
                     " of static shared memory exceed the limit of ",
                     most,
                     "; ask for less"});
            fail({"alpaka: ", advice.call, " failed with ", answer});
        }
    };
}
