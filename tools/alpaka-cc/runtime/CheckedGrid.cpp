// SPDX-License-Identifier: MPL-2.0

#include "Findings.hpp"
#include "Grid.hpp"

#include <alpaka/backend/cpu/checker/Checker.hpp>
#include <alpaka/backend/cpu/checker/ThreadContext.hpp>
#include <alpaka/dialect/engine/Checked.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <span>
#include <utility>
#include <vector>

namespace alpaka::detail::dialect
{
    //! The size of the guard zone behind a launch's dynamic shared memory.
    constexpr std::size_t dynamicGuardBytes = 1024;
}

extern "C"
{
    alignas(256) __thread unsigned char alpakaDynamicShared
        [alpaka::detail::dialect::maxDynamicSharedBytes + alpaka::detail::dialect::dynamicGuardBytes];

    char const* __tsan_default_options()
    {
        // The handler of a bad access allocates, and never returns. A thread that nobody joins is no mistake of CUDA.
        return "halt_on_error=1 report_signal_unsafe=0 report_thread_leaks=0";
    }

    char const* __ubsan_default_options()
    {
        return "exitcode=66";
    }
}

namespace alpaka::detail::dialect
{
    namespace
    {
        using cpu::checker::KernelThread;
        using cpu::checker::TsanIgnoreScope;

        struct CheckedLaunch
        {
            Grid const& grid;
            std::uint64_t number;
        };

        //! The block that a system thread is running. It and CUDA's built-in variables are written only within a
        //! TsanIgnoreScope.
        struct BlockContext
        {
            static constexpr unsigned char guardByte = 0xfd;

            KernelThread* thread = nullptr;
            std::pair<std::uint64_t, std::uint64_t> launchAndBlock{};
            std::vector<void const*> poisoned;

            static std::span<unsigned char> dynamicGuard()
            {
                return {alpakaDynamicShared + runningGrid->configuration.sharedBytes, dynamicGuardBytes};
            }

            void startThread(CheckedLaunch const& launch, KernelThread& starting)
            {
                TsanIgnoreScope const ignored;
                enter(launch.grid, starting.block);
                if(std::exchange(launchAndBlock, {launch.number, starting.block}) != launchAndBlock)
                {
                    poisoned.clear();
                    cpu::checker::poison(alpakaDynamicShared, launch.grid.configuration.sharedBytes);
                    std::ranges::fill(dynamicGuard(), guardByte);
                }
                resume(starting);
            }

            void resume(KernelThread& resumed)
            {
                TsanIgnoreScope const ignored;
                thread = &resumed;
                locate(threadIdx, resumed.index, blockDim);
            }

            static void checkGuard()
            {
                TsanIgnoreScope const ignored;
                auto const guard = dynamicGuard();
                if(guard.front() == guardByte && std::equal(guard.begin() + 1, guard.end(), guard.begin()))
                    return;
                auto const hit = std::ranges::find_if(guard, [](auto byte) { return byte != guardByte; });
                endWithFinding(
                    {"alpaka: a write out of bounds",
                     whereInKernel(),
                     ": byte ",
                     &*hit - alpakaDynamicShared,
                     " of the ",
                     runningGrid->configuration.sharedBytes,
                     " bytes of dynamic shared memory"});
            }
        };

        //! Never destroyed, as its own destructor would seem to race with the kernel's threads.
        BlockContext& blockContext()
        {
            TsanIgnoreScope const ignored;
            thread_local auto* const own = new BlockContext;
            return *own;
        }

        //! The running thread's context for one request. Other threads run meanwhile, so the destructor restores
        //! `threadIdx`.
        struct Request : cpu::checker::ThreadContext
        {
            explicit Request(Site callersSite) : ThreadContext{blockContext().thread}
            {
                BlockContext::checkGuard();
                noteSite(callersSite);
            }

            Request(Request const&) = delete;
            Request& operator=(Request const&) = delete;

            ~Request()
            {
                blockContext().resume(*self);
            }
        };

        //! The more blocks run at once, the fewer of a block's threads ThreadSanitizer can tell apart.
        std::uint64_t residentBlocksOf(Grid const& grid)
        {
            constexpr std::uint64_t whileWaiting = 16;
            if(grid.isCooperative)
                return volumeOf(grid.configuration.grid);
            return grid.kernel.mayWait ? whileWaiting : cpu::checker::Checker::multiprocessorCount;
        }

        void runCheckedThread(void const* erased, KernelThread& thread) noexcept
        {
            auto const& launch = *static_cast<CheckedLaunch const*>(erased);
            blockContext().startThread(launch, thread);
            try
            {
                launch.grid.kernel.runThread(launch.grid.arguments);
            }
            catch(...)
            {
                thread.failure = std::current_exception();
            }
            BlockContext::checkGuard();
        }
    }

    void run(Grid const& grid)
    {
        static std::atomic<std::uint64_t> launchCount{0};
        CheckedLaunch const launch{grid, ++launchCount};
        auto [blocks, threads, sharedBytes, stream] = grid.configuration;
        try
        {
            cpu::checker::Checker{
                {grid.kernel.name, {blocks.z, blocks.y, blocks.x}, {threads.z, threads.y, threads.x}, true},
                {volumeOf(blocks), volumeOf(threads), 0, 0, residentBlocksOf(grid), true},
                &launch,
                &runCheckedThread}
                .run();
        }
        catch(std::exception const& mistake)
        {
            endWithFinding({mistake.what()});
        }
    }

    int multiprocessorCount()
    {
        return cpu::checker::Checker::multiprocessorCount;
    }

    bool isChecking()
    {
        return true;
    }

    void checked::barrier(Site site)
    {
        Request{site}.wait();
    }

    int checked::countTrue(bool predicate, Site site)
    {
        return Request{site}.vote(predicate).trueCount;
    }

    void checked::gridBarrier(Site site)
    {
        requireCooperative();
        Request{site}.waitForGrid();
    }

    std::uint64_t checked::warpCollective(WarpCall const& call, Site site)
    {
        return Request{site}.warpCollective(call);
    }

    void checked::noteWidth(int width, Site site)
    {
        Request{site}.noteWidth(width);
    }

    void checked::fence(Scope scope, Site site)
    {
        Request{site}.noteFence(true, scope == Scope::Block);
    }

    void checked::pause(Site site)
    {
        Request{site}.noteFence(false, true);
    }

    void checked::noteAtomic(void const* address, std::uint64_t operands, bool hasChanged, Site site)
    {
        Request{site}.noteAtomic(address, operands, hasChanged);
    }

    void checked::poisonOnce(void* variable, std::size_t bytes)
    {
        TsanIgnoreScope const ignored;
        if(auto& poisoned = blockContext().poisoned; std::ranges::find(poisoned, variable) == poisoned.end())
        {
            poisoned.push_back(variable);
            cpu::checker::poison(variable, bytes);
        }
    }
}
