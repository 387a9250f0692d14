// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Queue.hpp>
#include <alpaka/api/host/launch/Acc.hpp>
#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<std::size_t TPosition, typename T>
    struct Argument
    {
        T value;
    };

    //! A kernel with its arguments. A std::tuple would do, but compiles slower and is not trivially copyable.
    template<typename TKernel, typename TPositions, typename... TArgs>
    struct Call;

    template<typename TKernel, std::size_t... TPositions, typename... TArgs>
    struct Call<TKernel, std::index_sequence<TPositions...>, TArgs...> : Argument<TPositions, TArgs>...
    {
        //! `function(leading..., kernel, arguments...)`.
        template<typename TFunction, typename... TLeading>
        ALPAKA_FN_INLINE auto unpack(TFunction const& function, TLeading const&... leading) const
        {
            return function(leading..., kernel, static_cast<Argument<TPositions, TArgs> const&>(*this).value...);
        }

        //! Runs the kernel on the host. Where it takes an argument by mutable reference, it gets its own copy.
        template<bool TForceInline = false, typename TAcc>
        ALPAKA_FN_INLINE void run(TAcc const& acc) const
        {
            if constexpr(!requires(TArgs const&... args) { kernel(acc, args...); })
            {
                Call copy = *this;
                kernel(acc, static_cast<Argument<TPositions, TArgs>&>(copy).value...);
            }
            else if constexpr(TForceInline)
                ALPAKA_DETAIL_INLINE_CALL kernel(acc, static_cast<Argument<TPositions, TArgs> const&>(*this).value...);
            else
                kernel(acc, static_cast<Argument<TPositions, TArgs> const&>(*this).value...);
        }

        TKernel kernel;
    };

    template<typename TTask>
    void checkResidency(TTask const& task, Dev<TTask> const& device, std::size_t sharedBytes)
    {
        auto const blocks = volumeOf(task.workDiv.m_gridBlockExtent);
        auto const threads = volumeOf(task.workDiv.m_blockThreadExtent);
        int const most = TTask::Launcher::template maxActiveBlocks<TTask>(device, threads, sharedBytes);
        if(blocks > static_cast<std::uint64_t>(most))
            fail(
                {"alpaka::execCooperative: ",
                 blocks,
                 " blocks cannot run at once, only ",
                 most,
                 "; size the grid by getMaxActiveBlocks"});
    }

    //! Checks a kernel task against the device, and launches it with `extraSharedBytes` beyond what its trait asks.
    template<typename TQueue, typename TTask>
    void submitKernel(TQueue& queue, TTask const& task, std::size_t extraSharedBytes)
    {
        if(isEmpty(task.workDiv))
            return;
        auto const device = getDev(queue);
        auto const traitBytes = task.call.unpack(
            [&](auto const& kernel, auto const&... args)
            {
                auto const& [blocks, threads, elements] = task.workDiv;
                return getBlockSharedMemDynSizeBytes<typename TTask::AccType>(kernel, threads, elements, args...);
            });
        auto const sharedBytes = traitBytes + min(extraSharedBytes, highest<std::size_t> - traitBytes);
        auto limits = TTask::Launcher::limits(device);
        if constexpr(TTask::requestsSharedMemory)
            limits.sharedBytes = max(limits.sharedBytes, limits.sharedBytesOnRequest);
        checkLimits(TTask::advice, task.workDiv, sharedBytes, limits);
        if constexpr(TTask::isCooperative)
            checkResidency(task, device, sharedBytes);
        TTask::Launcher::launch(queue, task, sharedBytes);
    }

    //! A launch that can be enqueued any number of times.
    template<typename TAcc, bool TCooperative, typename TKernel, typename... TArgs>
    struct KernelTask : DeviceTask
    {
        using AccType = TAcc;
        using DevType = Dev<TAcc>;
        using PlatformType = Platform<TAcc>;
        using DimType = Dim<TAcc>;
        using IdxType = Idx<TAcc>;
        using Launcher = typename TAcc::Launcher;
        using Bounds = void;

        static constexpr LaunchAdvice const& advice = adviceForExec;
        static constexpr bool isCooperative = TCooperative;
        static constexpr bool allowsDependentLaunch = allowDependentLaunch<TKernel>;
        static constexpr bool hasGeneralVariant = true;
        static constexpr bool requestsSharedMemory = false; //!< Whether `sharedBytesOnRequest` is its limit.
        static constexpr bool hasOneElementVariant = !TCooperative && trait::HasOneElementVariant<TKernel, TAcc>::value;

        [[nodiscard]] bool hasOneElementPerThread() const
        {
            return workDiv.m_threadElemExtent == Vec<DimType, IdxType>::ones();
        }

        template<typename TQueue>
        void submitTo(TQueue& queue) const
        {
            constexpr bool matches = std::is_same_v<Dev<TQueue>, DevType>;
            static_assert(matches, "alpaka::exec: the queue must be one of this accelerator's devices");
            if constexpr(matches)
                submitKernel(queue, *this, 0);
        }

        WorkDivMembers<DimType, IdxType> workDiv;
        Call<TKernel, std::index_sequence_for<TArgs...>, TArgs...> call;
    };
}
