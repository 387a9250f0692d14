// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/SystemFiles.hpp>
#include <alpaka/core/Environment.hpp>
#include <alpaka/core/Integer.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>

namespace alpaka::detail::cpu
{
    //! The sizes of the process's fiber stacks, and of the gaps below them.
    //!
    //! A frame can step over a gap that is smaller than itself, unless its compiler probes the stack. But a wide gap
    //! gives each stack a page table of its own, and a thousand of those slow every switch. So only a block's first
    //! fibers have one: they run the same code as the others, and run it first.
    struct StackLayout
    {
        static constexpr std::size_t wideGapCount = 64;

        [[gnu::cold]] static StackLayout const& get()
        {
            static StackLayout const layout = choose();
            return layout;
        }

        std::size_t stackBytes;
        std::size_t gapBytes;
        std::size_t wideGapBytes;
        //! How many gaps may be mappings of their own. Each costs two mappings, and we leave the program half of what
        //! the system allows.
        std::size_t maxSplitMappings;

    private:
        //! The size of a GPU thread's local memory, and so the largest frame of a kernel that runs on a GPU.
        static constexpr std::size_t gpuBytes = std::size_t{512} << 10;
        //! What a stack has beyond the kernel's own memory, for our frames and for calls such as printf.
        static constexpr std::size_t reserveBytes = std::size_t{64} << 10;
        //! The usual stack size of a system thread. A block's first thread runs on such a stack, so no frame can be
        //! larger.
        static constexpr std::size_t systemBytes = std::size_t{8} << 20;

        static StackLayout choose()
        {
            auto const page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
            auto const inPagePairs = [&](std::size_t bytes) { return core::divCeil(bytes, 2 * page) * 2 * page; };
            auto const ownBytes = numberFromEnvironment("ALPAKA_FIBER_STACK_KIB", gpuBytes >> 10, 16, 65536) << 10;
            auto const gap = max(ownBytes, gpuBytes);
            rlimit limit{};
            bool const hasAddresses
                = sizeof(void*) == 8 && getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
            auto const mappings = std::strtoul(contentsOf("/proc/sys/vm/max_map_count").c_str(), nullptr, 10);
            return {
                inPagePairs(ownBytes + reserveBytes) + page, // an odd distance spreads the stacks over the TLB's sets
                inPagePairs(gap),
                inPagePairs(hasAddresses ? gap + systemBytes : gap),
                (mappings != 0 ? mappings : 65'530) / 4};
        }
    };
}
