// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Launches a module's kernel.

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/backend/gpu/vendor/PackedArguments.hpp>
#include <alpaka/interop/EnqueueNative.hpp>
#include <alpaka/interop/Module.hpp>
#include <alpaka/interop/Native.hpp>
#include <alpaka/parallel/Launch.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<template<typename> typename TKernel, typename T>
    inline constexpr bool isInstance = false;

    template<template<typename> typename TKernel, typename TParameter>
    inline constexpr bool isInstance<TKernel, TKernel<TParameter>> = true;

    //! Whether a launch's arguments hold a kernel of this kind.
    template<template<typename> typename TKernel, typename... TArgs>
    concept HoldsKernel = (isInstance<TKernel, std::remove_cvref_t<TArgs>> || ...);

    template<typename TBlocks, typename TThreads>
    auto nativeGrid(TBlocks const& blocks, TThreads const& threads)
    {
        using D = Dim<TBlocks>;
        static_assert(
            D::value == Dim<TThreads>::value && D::value <= 3,
            "alpaka::launch: blocks and threads must have the same number of dimensions, and at most three");
        return WorkDivMembers<D, std::size_t>{
            checkedCast<std::size_t>("launch", "the block count", getExtents(blocks)),
            checkedCast<std::size_t>("launch", "the thread count", getExtents(threads)),
            Vec<D, std::size_t>::ones()};
    }

    struct ModuleLaunch
    {
        template<typename TQueue, typename TGrid, typename... TRest>
        static void start(TQueue const& queue, TGrid const& grid, std::size_t, SharedBytes shared, TRest&&... rest)
        {
            start(queue, grid, shared.count(), std::forward<TRest>(rest)...);
        }

        template<typename TQueue, typename TGrid, typename TApi, typename... TArgs>
        static void start(
            TQueue const& queue,
            TGrid const& grid,
            std::size_t sharedBytes,
            interop::KernelHandle<TApi> const& kernel,
            TArgs&&... args)
        {
            static_assert(std::is_same_v<ApiOf<TQueue>, TApi>, "alpaka::launch: the kernel is of another back end");
            auto& state = backEndOf(queue);
            submit(state, grid, sharedBytes, kernel, passNatively(state, std::forward<TArgs>(args))...);
            state.finish(typename TQueue::Property{});
        }

    private:
        //! By value, so that an array decays to the pointer that the kernel takes.
        template<typename TApi, typename TGrid, typename... TValues>
        static void submit(
            gpu::QueueState<TApi>& queue,
            TGrid const& grid,
            std::size_t sharedBytes,
            interop::KernelHandle<TApi> const& kernel,
            TValues... values)
        {
            static_assert(
                (std::is_trivially_copyable_v<TValues> && ...),
                "alpaka::launch: the arguments of a module's kernel must be buffers, views or trivially copyable");
            auto& function = *kernel.m_function;
            if(kernel.device() != queue.device())
                function.refuse(
                    {"is of device ",
                     kernel.device().getNativeHandle(),
                     " and the queue of device ",
                     queue.device().getNativeHandle(),
                     "; load the module there too"});
            std::size_t const sizes[] = {gpu::argumentBytes<TValues>..., 0};
            function.checkArguments({sizes, sizeof...(TValues)});
            if(isEmpty(grid))
                return;

            auto limits = gpu::stateOf(queue.device()).limits;
            limits.sharedBytes = max(limits.sharedBytes, limits.sharedBytesOnRequest);
            checkLimits(adviceForLaunch, grid, sharedBytes, limits);
            auto const blocks = castVec<unsigned>(grid.m_gridBlockExtent);
            auto const threads = castVec<unsigned>(grid.m_blockThreadExtent);
            queue.hold(kernel.m_module->owner);
            function.launch(
                queue,
                {{getWidth(blocks), getHeight(blocks), getDepth(blocks)},
                 {getWidth(threads), getHeight(threads), getDepth(threads)},
                 sharedBytes},
                values...);
        }
    };
}

namespace alpaka
{
    //! `launch(queue, blocks, threads, [SharedBytes,] kernel, args...)` for a kernel of a module, in up to three
    //! dimensions, of which the last is x. A buffer arrives as a pointer; it and the module outlive the kernel.
    template<typename TQueue, typename TBlocks, typename TThreads, typename... TRest>
    requires isQueue<TQueue> && detail::HoldsKernel<interop::KernelHandle, TRest...>
    void launch(TQueue const& queue, TBlocks const& blocks, TThreads const& threads, TRest&&... rest)
    {
        detail::ModuleLaunch::start(queue, detail::nativeGrid(blocks, threads), 0, std::forward<TRest>(rest)...);
    }

    template<typename TTag, typename TBlocks, typename TThreads, typename TFirst, typename... TRest>
    requires detail::HoldsKernel<interop::KernelHandle, TFirst, TRest...>
    void launch(
        Executor<TTag> const& executor,
        TBlocks const& blocks,
        TThreads const& threads,
        TFirst const& optionOrKernel,
        TRest&&... rest)
    {
        detail::ContainerGuard const guard{"launch", executor, detail::passesStandardContainer<TRest...>};
        alpaka::launch(executor.queue(), blocks, threads, optionOrKernel, std::forward<TRest>(rest)...);
    }
}
