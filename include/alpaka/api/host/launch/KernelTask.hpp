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

        static constexpr bool isCooperative = TCooperative;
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
            {
                if(isEmpty(workDiv))
                    return;
                auto const device = getDev(queue);
                auto const sharedBytes = call.unpack(
                    [&](TKernel const& kernel, TArgs const&... args)
                    {
                        auto const& [blocks, threads, elements] = workDiv;
                        return getBlockSharedMemDynSizeBytes<TAcc>(kernel, threads, elements, args...);
                    });
                checkLimits(workDiv, sharedBytes, Launcher::limits(device));
                if constexpr(TCooperative)
                    checkResidency(device, sharedBytes);
                Launcher::launch(queue, *this, sharedBytes);
            }
        }

        WorkDivMembers<DimType, IdxType> workDiv;
        Call<TKernel, std::index_sequence_for<TArgs...>, TArgs...> call;

    private:
        void checkResidency(DevType const& device, std::size_t sharedBytes) const
        {
            auto const blocks = volumeOf(workDiv.m_gridBlockExtent);
            auto const threads = volumeOf(workDiv.m_blockThreadExtent);
            int const most = Launcher::template maxActiveBlocks<KernelTask>(device, threads, sharedBytes);
            if(blocks > static_cast<std::uint64_t>(most))
                fail(
                    {"alpaka::execCooperative: ",
                     blocks,
                     " blocks cannot run at once, only ",
                     most,
                     "; size the grid by getMaxActiveBlocks"});
        }
    };
}
