// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/WarpCall.hpp>
#include <alpaka/backend/cpu/fiber/ThreadSet.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::cpu
{
    //! The part of `Warps` that is compiled into a kernel: a lane submits its call here, and later reads its result.
    class WarpExchange
    {
    public:
        void submit(std::size_t thread, WarpCall const& call)
        {
            m_calls[thread] = call;
            m_waiting.insert(thread);
        }

        [[nodiscard]] std::uint64_t resultOf(std::size_t thread) const
        {
            return m_results[thread];
        }

    protected:
        WarpCall* m_calls = nullptr;
        std::uint64_t* m_results = nullptr;
        ThreadSet m_waiting;
    };
}
