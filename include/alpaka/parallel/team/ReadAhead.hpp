// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A team that waits at a barrier has no loads under way. So that memory stays busy meanwhile, each block first asks
//! the cache for a share of the rows that later blocks will read.

#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! The bytes of an argument, if it is const, has a row of `length` for each team, and has few gaps. Otherwise none.
    template<typename TArg>
    Span<std::byte const> inputRows(TArg const& /* argument */, std::uint64_t /* teams */, std::size_t /* length */)
    {
        return {};
    }

    template<typename T, std::size_t N>
    requires(N > 1)
    Span<std::byte const> inputRows(Span<T const, N> const& rows, std::uint64_t teams, std::size_t length)
    {
        if(rows.extent(N - 1) != length || rows.size() != teams * length)
            return {};
        std::size_t bytes = sizeof(T);
        for(std::size_t d = 0; d != N; ++d)
            bytes += (rows.extent(d) - 1) * static_cast<std::size_t>(rows.pitches()[d]);
        return {reinterpret_cast<std::byte const*>(rows.data()), bytes < 2 * rows.size() * sizeof(T) ? bytes : 0};
    }

    class ReadAhead
    {
    public:
        ReadAhead() = default;

        //! The `blocks` of a launch read `input` in order. With a `distance` of 0 they ask for nothing.
        ReadAhead(Span<std::byte const> input, unsigned blocks, std::size_t distance)
        {
            if(distance == 0 || input.size() <= distance + blocks)
                return;
            m_first = input.data() + distance;
            m_blockBytes = static_cast<unsigned>(input.size() / blocks);
            m_blocks = static_cast<unsigned>((input.size() - distance) / m_blockBytes);
        }

        //! Every thread of the launch calls this.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void prefetch(TAcc const& acc) const
        {
            constexpr unsigned line = 128;
            unsigned const block = getIdx<Grid, Blocks>(acc)[0];
            unsigned const offset = getIdx<Block, Threads>(acc)[0] * line;
            if(block < m_blocks && offset < m_blockBytes)
                GlobalMemoryOf<TAcc>::prefetch(m_first + (std::size_t{block} * m_blockBytes + offset));
        }

    private:
        std::byte const* m_first = nullptr;
        unsigned m_blockBytes = 0;
        unsigned m_blocks = 0;
    };
}
