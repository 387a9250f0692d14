// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/checker/KernelThread.hpp>

#include <bit>
#include <cstdint>

namespace alpaka::detail::cpu::checker
{
    //! Turns each of a kernel thread's calls into a request.
    struct Seat
    {
        static constexpr bool explainsFences = true;

        KernelThread* self = nullptr;
        std::uint32_t thread = 0;
        Site site{};

        void noteSite(Site callersSite)
        {
            self->site = site = callersSite;
        }

        void wait() const
        {
            self->ask(Request::Barrier);
        }

        [[nodiscard]] Tally vote(bool aye) const
        {
            self->aye = aye;
            wait();
            return self->tally;
        }

        void waitForGrid() const
        {
            self->ask(Request::GridBarrier);
        }

        void noteWidth(std::int32_t width) const
        {
            if(!std::has_single_bit(static_cast<unsigned>(width)) || static_cast<unsigned>(width) > lanes)
                self->ask(Request::BadWidth);
        }

        std::uint64_t meet(WarpCall const& call) const
        {
            self->call = call;
            self->ask(Request::Warp);
            return self->result;
        }

        void noteAtomic(void const* address, std::uint64_t operands, bool hasChanged) const
        {
            self->address = address;
            self->operands = operands;
            self->hasChanged = hasChanged;
            self->ask(Request::Atomic);
        }

        void noteFence(bool releases, bool isForBlock) const
        {
            self->reach = !releases ? Reach::Nobody : isForBlock ? Reach::Block : Reach::Grid;
            self->ask(Request::Fence);
        }
    };
}
