// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The part of the engine in Fibers.hpp that is not inlined into kernels. One file of a program or library includes it.

#include <alpaka/backend/cpu/fiber/FiberRing.hpp>
#include <alpaka/backend/cpu/warp/Warps.hpp>
#include <alpaka/dialect/engine/Fibers.hpp>

#include <link.h>

#include <cstdint>
#include <span>

extern "C"
{
    alignas(256) __thread unsigned char alpakaDynamicShared[alpaka::detail::dialect::maxDynamicSharedBytes];
}

namespace alpaka::detail::dialect
{
    using WarpRing = cpu::FiberRing<cpu::Warps<warpSize>>;

    inline WarpRing& ownRing()
    {
        return static_cast<WarpRing&>(*current::ring);
    }

    //! A callback of `dl_iterate_phdr` that finds the thread-local segment in which `threadIdx` lies.
    inline int findThreadLocals(dl_phdr_info* module, std::size_t, void*)
    {
        auto const* const begin = static_cast<char const*>(module->dlpi_tls_data);
        auto const* const known = reinterpret_cast<char const*>(&threadIdx);
        for(auto const& segment : std::span{module->dlpi_phdr, module->dlpi_phnum})
            if(segment.p_type == PT_TLS && begin != nullptr && known >= begin && known < begin + segment.p_memsz)
            {
                current::localsBegin = reinterpret_cast<std::uintptr_t>(begin);
                current::localsBytes = segment.p_memsz;
                return 1;
            }
        return 0;
    }

    //! \pre The calling system thread has used one of the engine's variables, which makes them exist.
    inline void findSharedMemory()
    {
        if(current::localsBytes == 0)
            dl_iterate_phdr(&findThreadLocals, nullptr);
    }

    //! Each fiber calls this before it runs a thread.
    inline void enterFiber(WarpRing& ring, cpu::Fiber& fiber)
    {
        current::ring = &ring;
        current::warps = &ring.warps;
        current::fiber = &fiber;
    }

    bool castVote(bool predicate)
    {
        return ownRing().castVote(predicate);
    }

    int trueVotes()
    {
        return ownRing().votes().trueCount;
    }

    void announcePoll()
    {
        ownRing().announcePoll(threadRank());
    }

    void noteFailure() noexcept
    {
        ownRing().noteFailure();
    }
}
