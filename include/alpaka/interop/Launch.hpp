// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Launches a module's kernel.

#include <alpaka/backend/gpu/vendor/PackedArguments.hpp>
#include <alpaka/interop/CompiledKernel.hpp>
#include <alpaka/interop/EnqueueNative.hpp>
#include <alpaka/interop/Module.hpp>
#include <alpaka/interop/Native.hpp>
#include <alpaka/interop/Pitches.hpp>
#include <alpaka/parallel/Launch.hpp>
#include <alpaka/parallel/MeasureKernel.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isModuleKernel = false;

    template<typename TApi>
    inline constexpr bool isModuleKernel<interop::KernelHandle<TApi>> = true;

    template<typename TApi>
    inline constexpr bool isNamedKernel<interop::KernelHandle<TApi>> = true;

    template<typename TApi>
    struct KernelKind<interop::KernelHandle<TApi>>
    {
        template<typename>
        using GridIdx = std::size_t;

        template<typename TQueue, typename TGrid, typename TOptions, typename... TArgs>
        static void launch(
            TQueue const& queueOrExecutor,
            TGrid const& grid,
            TOptions options,
            interop::KernelHandle<TApi> const& kernel,
            TArgs&&... args)
        {
            static_assert(std::is_same_v<ApiOf<TQueue>, TApi>, "alpaka::launch: the kernel is of another back end");
            auto& queue = queueOf(queueOrExecutor);
            auto const borrower = backEndOf(queue).borrower();
            borrower.hold(kernel.m_module->owner);
            checkPitches<std::decay_t<decltype(passNatively(queue.device(), borrower, args))>...>(
                *kernel.m_function, args...);
            submit(queue, grid, options, kernel, passNatively(queue.device(), borrower, std::forward<TArgs>(args))...);
        }

    private:
        //! By value, so that an array decays to the pointer that the kernel takes.
        template<typename TQueue, typename TGrid, typename TOptions, typename... TValues>
        static void submit(
            TQueue& queue,
            TGrid const& grid,
            TOptions options,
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

            auto const start = [&](LaunchShape const& shape)
            {
                function.launch(backEndOf(queue), shape, values...);
                backEndOf(queue).finish(typename TQueue::Property{});
            };
            submitCompiled(queue, grid, options, gpu::stateOf(queue.device()).limits, start);
        }
    };
}

namespace alpaka
{
    //! A module's kernel may be launched on a classic queue too. Its buffers and the module outlive it.
    template<typename TQueue, typename TBlocks, typename TThreads, typename... TRest>
    requires isQueue<TQueue> && (detail::isModuleKernel<std::remove_cvref_t<TRest>> || ...)
    void launch(TQueue const& queue, TBlocks const& blocks, TThreads const& threads, TRest&&... rest)
    {
        detail::launchWith(queue, blocks, threads, detail::LaunchOptions<>{}, std::forward<TRest>(rest)...);
    }
}
