// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Acc.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/Launcher.hpp>
#include <alpaka/backend/cpu/Math.hpp>
#include <alpaka/backend/cpu/Tuning.hpp>
#include <alpaka/backend/cpu/parts/Atomics.hpp>
#include <alpaka/backend/cpu/parts/Barrier.hpp>
#include <alpaka/backend/cpu/parts/GlobalMemory.hpp>
#include <alpaka/backend/cpu/parts/Index.hpp>
#include <alpaka/backend/cpu/parts/SharedMemory.hpp>
#include <alpaka/backend/cpu/parts/Streaming.hpp>
#include <alpaka/backend/cpu/parts/Warp.hpp>
#include <alpaka/core/Interface.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail::cpu
{
    //! Every CPU accelerator: a block scheduler and a thread model decide which parts it has.
    //! One is made for each kernel thread, and dissolves into registers where the kernel is inlined.
    template<typename TAcc, typename TTag, typename TDim, typename TIdx, typename TBlocks, typename TThreads>
    class Accelerator
        : public interface::Implements<ConceptAcc, TAcc>
        , public WorkDivMembers<TDim, TIdx>
        , public IdxGb<TDim, TIdx>
        , public IdxBt<TDim, TIdx>
        , public HasThreadContext<typename TThreads::ThreadContext>
        , public SharedMemory<typename TThreads::Arena>
        , public Barrier<typename TThreads::ThreadContext>
        , public Atomics<typename TThreads::ThreadContext, TThreads::isConcurrent, TBlocks::isConcurrent>
        , public TThreads::Warp
        , public BitOperations
        , public math::MathStdLib
    {
        static_assert(std::is_integral_v<TIdx>, "alpaka: an accelerator's index type must be an integer type");

    public:
        using AccType = TAcc;
        using TagType = TTag;
        using DevType = DevCpu;
        using PlatformType = PlatformCpu;
        using Arena = typename TThreads::Arena;
        using Launcher = cpu::Launcher<TBlocks, TThreads, std::size_t{BlockSharedDynMemberAllocKiB} * 1024>;

        ALPAKA_FN_INLINE Accelerator(
            WorkDivMembers<TDim, TIdx> const& workDiv,
            Vec<TDim, TIdx> const& block,
            Vec<TDim, TIdx> const& thread,
            Arena& sharedArena,
            TeamBarrier* grid)
            : WorkDivMembers<TDim, TIdx>(workDiv)
        {
            this->blockIndex = block;
            this->inBlock = thread;
            this->inGrid = block * workDiv.m_blockThreadExtent + thread;
            this->arena = &sharedArena;
            this->gridBarrier = grid;
        }

        Accelerator(Accelerator const&) = delete;
        Accelerator& operator=(Accelerator const&) = delete;
    };
}

//! Defines the accelerator `Acc<Name>` of `Tag<Name>`. It is a class, as programs match it in specialisations.
#define ALPAKA_DETAIL_CPU_ACCELERATOR(Name, Blocks, Threads) \
    template<typename TDim, typename TIdx> \
    class Acc##Name final \
        : public detail::cpu:: \
              Accelerator<Acc##Name<TDim, TIdx>, Tag##Name, TDim, TIdx, detail::cpu::Blocks, detail::cpu::Threads> \
    { \
    public: \
        using Acc##Name::Accelerator::Accelerator; \
    }; \
    template<typename TDim, typename TIdx> \
    struct trait::TagToAcc<Tag##Name, TDim, TIdx> : std::type_identity<Acc##Name<TDim, TIdx>> \
    { \
    }
