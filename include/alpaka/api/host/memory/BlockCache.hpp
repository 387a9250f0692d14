// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Memory that buffers have released, kept for the next ones.

#include <alpaka/core/Integer.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>

namespace alpaka
{
    enum class MemoryKind
    {
        Device,
        Pinned
    };

    struct CacheStatistics
    {
        std::size_t usedBytes = 0; //!< Held by buffers.
        std::size_t peakUsedBytes = 0; //!< Since the last trim.
        std::size_t cachedBytes = 0; //!< Released, and kept for reuse.
        std::size_t limitBytes = 0; //!< The most that is kept.
        std::uint64_t hits = 0; //!< Allocations that reused memory.
        std::uint64_t misses = 0; //!< Allocations that needed more.
    };
}

namespace alpaka::detail
{
    //! Who will touch a new buffer. That decides whether it may be memory on which the queue still has work.
    enum class Access
    {
        Anyone,
        QueueOnly
    };

    //! How a back end caches memory on `TDev`. Static members: `allocate(queue, kind, access, bytes, alignment)`,
    //! `cache(device, kind)`, and `shrink(queue, kind, bytes)`, which waits if it has to.
    template<typename TDev>
    struct CacheOps;

    //! The bookkeeping of a cache; its back end allocates and frees. Each cached block has a `TFence`, which marks the
    //! end of the work that may still use it, and has `isPassed()` and `isIn(queue)`.
    template<typename TFence>
    class BlockCache
    {
    public:
        struct Block
        {
            void* memory = nullptr;
            std::size_t bytes = 0;
            TFence fence{};
            Block* next = nullptr;
        };

        //! The size to allocate for a request: within an eighth of it, and within 512 KiB, so that like sizes meet.
        [[nodiscard]] std::size_t sizeFor(std::size_t bytes) const
        {
            auto const step = lesser<std::size_t>(greater<std::size_t>(std::bit_floor(bytes) / 8, 256), 512 << 10);
            return statistics().limitBytes == 0 ? bytes : (bytes + step - 1) / step * step;
        }

        //! A block that the caller now owns; null if none fits. Work of `queue`, unless null, may still be using it.
        [[gnu::noinline]] Block* take(std::size_t bytes, std::size_t alignment, void const* queue)
        {
            std::lock_guard const lock{m_mutex};
            for(Block** link = &m_shelves[shelfOf(bytes)]; *link != nullptr; link = &(*link)->next)
                if(Block const& block = **link; block.bytes >= bytes && block.bytes - bytes <= bytes / 8
                                                && reinterpret_cast<std::size_t>(block.memory) % alignment == 0
                                                && isFreeFor(block, queue))
                {
                    ++m_statistics.hits;
                    addUsed(block.bytes);
                    return unlink(link);
                }
            return nullptr;
        }

        //! Counts memory that the back end has just allocated. The caller owns the block.
        Block* adopt(void* memory, std::size_t bytes)
        {
            auto* const block = new Block{memory, bytes};
            std::lock_guard const lock{m_mutex};
            ++m_statistics.misses;
            addUsed(bytes);
            return block;
        }

        //! Takes back a block whose fence is set, then does as `evict` down to the limit. The block itself goes if
        //! nothing else makes room.
        [[gnu::noinline]] Block* give(Block* block, void const* queue)
        {
            std::lock_guard const lock{m_mutex};
            m_statistics.usedBytes -= block->bytes;
            if(block->bytes > m_statistics.limitBytes)
                return block;
            auto const room = m_statistics.limitBytes - block->bytes;
            Block* const evicted = evictLocked(room, queue);
            bool const fits = m_statistics.cachedBytes <= room;
            Block*& shelf = m_shelves[shelfOf(block->bytes)];
            block->next = fits ? shelf : evicted;
            if(!fits)
                return block;
            shelf = block;
            m_statistics.cachedBytes += block->bytes;
            return evicted;
        }

        //! Removes blocks, the largest first, until at most `bytes` are cached. It passes over those that any queue
        //! but `queue` may still be using. The caller disposes of the list that it returns.
        Block* evict(std::size_t bytes, void const* queue)
        {
            std::lock_guard const lock{m_mutex};
            return evictLocked(bytes, queue);
        }

        //! The same, whoever may still be using them.
        Block* evictBusy(std::size_t bytes)
        {
            return evict(bytes, this);
        }

        //! Calls `free(memory)` for a list of blocks, and deletes it.
        template<typename TFree>
        static void dispose(Block* blocks, TFree const& free)
        {
            while(Block const* const block = blocks)
            {
                blocks = block->next;
                free(block->memory);
                delete block;
            }
        }

        [[nodiscard, gnu::noinline]] CacheStatistics statistics() const
        {
            std::lock_guard const lock{m_mutex};
            return m_statistics;
        }

        void setLimit(std::size_t bytes)
        {
            std::lock_guard const lock{m_mutex};
            m_statistics.limitBytes = bytes;
        }

        void resetPeak()
        {
            std::lock_guard const lock{m_mutex};
            m_statistics.peakUsedBytes = m_statistics.usedBytes;
        }

    private:
        static constexpr std::size_t shelfCount = 64;

        static std::size_t shelfOf(std::size_t bytes)
        {
            return static_cast<std::size_t>(std::bit_width(bytes / 2));
        }

        static bool isFreeFor(Block const& block, void const* queue)
        {
            return (queue != nullptr && block.fence.isIn(queue)) || block.fence.isPassed();
        }

        void addUsed(std::size_t bytes)
        {
            m_statistics.usedBytes += bytes;
            m_statistics.peakUsedBytes = greater(m_statistics.peakUsedBytes, m_statistics.usedBytes);
        }

        Block* unlink(Block** link, Block* newNext = nullptr)
        {
            Block* const block = *link;
            *link = block->next;
            block->next = newNext;
            m_statistics.cachedBytes -= block->bytes;
            return block;
        }

        [[gnu::noinline]] Block* evictLocked(std::size_t bytes, void const* queue)
        {
            Block* evicted = nullptr;
            for(std::size_t shelf = shelfCount; shelf-- != 0 && m_statistics.cachedBytes > bytes;)
                for(Block** link = &m_shelves[shelf]; *link != nullptr && m_statistics.cachedBytes > bytes;)
                    if(queue == this || isFreeFor(**link, queue))
                        evicted = unlink(link, evicted);
                    else
                        link = &(*link)->next;
            return evicted;
        }

        mutable std::mutex m_mutex;
        CacheStatistics m_statistics;
        Block* m_shelves[shelfCount] = {}; //!< By the size's power of two; on each, the latest first.
    };
}
