// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/api/host/memory/BlockCache.hpp>
#include <alpaka/core/Integer.hpp>

#include <bit>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

namespace alpaka::detail::mpi
{
    //! Staging memory that is kept from call to call: pinning it, and making it known to MPI, cost more than a message.
    //! A block serves one queue only, whose order then protects a copy that is still pending.
    class Spares
    {
    public:
        //! The block is taken until the last copy of the result has gone.
        template<typename TQueue>
        Owner take(TQueue const& queue, MemoryKind kind, std::size_t bytes)
        {
            using Memory = MemoryOps<Dev<TQueue>>;
            auto const allocate = [&](std::size_t size)
            {
                return kind == MemoryKind::Device ? Memory::allocate(queue.device(), size, 64)
                                                  : Memory::allocateMapped(size, 64);
            };
            if(bytes > mostKeptBytes)
                return allocate(bytes);

            void const* const address = queue.m_spQueueImpl.get();
            auto const isFree = [&](Block const& block)
            { return block.address == address && block.kind == kind && block.owner.use_count() == 1; };
            std::lock_guard const lock{m_mutex};
            for(Block const& block : m_blocks)
                if(isFree(block) && block.bytes >= bytes && !block.queue.expired())
                    return block.owner;
            std::erase_if(m_blocks, [&](Block const& block) { return isFree(block) || block.queue.expired(); });
            auto const size = std::bit_ceil(max<std::size_t>(bytes, 4096));
            m_blocks.push_back({allocate(size), size, kind, address, queue.m_spQueueImpl});
            return m_blocks.back().owner;
        }

    private:
        static constexpr std::size_t mostKeptBytes = std::size_t{256} << 20U;

        struct Block
        {
            Owner owner;
            std::size_t bytes;
            MemoryKind kind;
            void const* address;
            std::weak_ptr<void> queue;
        };

        std::mutex m_mutex;
        std::vector<Block> m_blocks;
    };
}
