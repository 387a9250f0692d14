// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/launch/KernelTask.hpp>
#include <alpaka/api/host/launch/Signature.hpp>
#include <alpaka/api/host/memory/Layout.hpp>
#include <alpaka/parallel/Arguments.hpp>
#include <alpaka/parallel/Executor.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka
{
    //! An option of `launch`: the dynamic shared memory of each block. It adds to trait::BlockSharedMemDynSizeBytes.
    class SharedBytes
    {
    public:
        template<std::integral TCount>
        explicit SharedBytes(TCount count) : m_count(static_cast<std::size_t>(count))
        {
            if(detail::isNegative(count))
                detail::fail({"alpaka::SharedBytes: ", +count, " is negative; pass zero or more"});
        }

        [[nodiscard]] std::size_t count() const
        {
            return m_count;
        }

    private:
        std::size_t m_count;
    };

    //! An option of `launch`: a promise of at most `TMaxThreads` a block, and a request to use so few registers that
    //! `TMinBlocks` fit a multiprocessor. With 0 the compiler decides; 1 invites it to take all the registers it can
    //! use. Every back end checks the promise.
    template<unsigned TMaxThreads, unsigned TMinBlocks = 0>
    struct LaunchBounds
    {
        static_assert(TMaxThreads != 0, "alpaka::LaunchBounds: a block needs at least one thread");

        static constexpr unsigned maxThreads = TMaxThreads;
        static constexpr unsigned minBlocks = TMinBlocks;
    };
}

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isLaunchBounds = false;

    template<unsigned TMaxThreads, unsigned TMinBlocks>
    inline constexpr bool isLaunchBounds<LaunchBounds<TMaxThreads, TMinBlocks>> = true;

    //! A kernel task whose threads have one element each. `TBounds` is LaunchBounds or void.
    template<typename TAcc, typename TBounds, typename TKernel, typename... TArgs>
    struct OneElementTask : KernelTask<TAcc, false, TKernel, TArgs...>
    {
        using Bounds = TBounds;

        static constexpr LaunchAdvice const& advice = adviceForLaunch;
        static constexpr bool hasOneElementVariant = true;
        static constexpr bool hasGeneralVariant = false;
        static constexpr bool requestsSharedMemory = true;
    };

    //! Takes the options off the front of the arguments, then launches.
    template<typename TAcc, typename TBounds, typename TTag, typename TFirst, typename... TRest>
    void launchWith(
        Executor<TTag> const& executor,
        WorkDivMembers<Dim<TAcc>, Idx<TAcc>> const& workDiv,
        std::size_t sharedBytes,
        TFirst const& first,
        TRest&&... rest)
    {
        if constexpr(std::is_same_v<TFirst, SharedBytes>)
            launchWith<TAcc, TBounds>(executor, workDiv, first.count(), std::forward<TRest>(rest)...);
        else if constexpr(isLaunchBounds<TFirst>)
        {
            if(volumeOf(workDiv.m_blockThreadExtent) > TFirst::maxThreads)
                fail(
                    {"alpaka::launch: a block of ",
                     workDiv.m_blockThreadExtent,
                     " threads exceeds the launch bound of ",
                     +TFirst::maxThreads,
                     "; use smaller blocks or raise the bound"});
            launchWith<TAcc, TFirst>(executor, workDiv, sharedBytes, std::forward<TRest>(rest)...);
        }
        else if constexpr(explain<mistakeIn<TAcc, TFirst, Passed<TTag, TRest>...>>())
        {
            checkShape(adviceForLaunch, workDiv, isSingleThreadAcc<TAcc>);
            OneElementTask<TAcc, TBounds, TFirst, Passed<TTag, TRest>...> const task{
                {{}, workDiv, {{passTo(executor, std::forward<TRest>(rest))}..., first}}};
            submitKernel(executor.queue(), task, sharedBytes);
        }
    }
}

namespace alpaka
{
    //! The most shared memory that `launch` can give a block. On a GPU, a kernel's static share counts towards it.
    template<typename TTag>
    std::size_t maxSharedBytes(Executor<TTag> const& executor)
    {
        auto const limits = TagToAcc<TTag, DimInt<1>, int>::Launcher::limits(executor.device());
        return detail::max(limits.sharedBytes, limits.sharedBytesOnRequest);
    }

    //! `launch(executor, blocks, threads, options..., kernel, args...)` runs `kernel(acc, args...)` once for each
    //! thread of the grid. `blocks` and `threads` are integers or Vecs, and their common type is the accelerator's
    //! index type. The options are SharedBytes and LaunchBounds. A buffer arrives as a span and outlives the kernel.
    template<typename TTag, typename TBlocks, typename TThreads, typename TFirst, typename... TRest>
    void launch(
        Executor<TTag> const& executor,
        TBlocks const& blocks,
        TThreads const& threads,
        TFirst const& optionOrKernel,
        TRest&&... rest)
    {
        using D = Dim<TBlocks>;
        using I = std::common_type_t<Idx<TBlocks>, Idx<TThreads>, int>;
        constexpr bool matches = D::value == Dim<TThreads>::value;
        static_assert(matches, "alpaka::launch: blocks and threads must have the same number of dimensions");
        if constexpr(matches)
        {
            WorkDivMembers<D, I> const workDiv{
                detail::checkedCast<I>("launch", "the block count", getExtents(blocks)),
                detail::checkedCast<I>("launch", "the thread count", getExtents(threads)),
                Vec<D, I>::ones()};
            detail::ContainerGuard const guard{"launch", executor, detail::passesStandardContainer<TRest...>};
            detail::launchWith<TagToAcc<TTag, D, I>, void>(
                executor, workDiv, 0, optionOrKernel, std::forward<TRest>(rest)...);
        }
    }
}
