// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The memory of one core's tiles, which are too large for a stack.

#include <cstddef>
#include <new>
#include <utility>

namespace alpaka::detail::tiling
{
    //! It keeps what is returned to it for the next request of that size, the latest first, since that is in the cache.
    class TileHeap
    {
    public:
        //! Memory that goes back to its heap.
        class Block
        {
        public:
            Block(TileHeap& heap, std::size_t bytes) : m_heap(&heap), m_bytes(bytes), m_data(heap.take(bytes))
            {
            }

            Block(Block&& other) noexcept
                : m_heap(other.m_heap)
                , m_bytes(other.m_bytes)
                , m_data(std::exchange(other.m_data, nullptr))
            {
            }

            Block& operator=(Block&&) = delete;

            ~Block()
            {
                if(m_data != nullptr)
                    m_heap->m_free = new(m_data) FreeBlock{m_heap->m_free, m_bytes};
            }

            //! \pre Both have the same size.
            void swap(Block& other) noexcept
            {
                std::swap(m_data, other.m_data);
            }

            [[nodiscard]] TileHeap& heap() const
            {
                return *m_heap;
            }

            template<typename T>
            [[nodiscard]] T* data() const
            {
                return static_cast<T*>(__builtin_assume_aligned(m_data, alignment));
            }

        private:
            TileHeap* m_heap;
            std::size_t m_bytes;
            void* m_data;
        };

        TileHeap() = default;
        TileHeap(TileHeap const&) = delete;
        TileHeap& operator=(TileHeap const&) = delete;

        ~TileHeap()
        {
            while(m_free != nullptr)
                ::operator delete(std::exchange(m_free, m_free->next), std::align_val_t{alignment});
        }

    private:
        static constexpr std::size_t alignment = 64;

        struct FreeBlock
        {
            FreeBlock* next;
            std::size_t bytes;
        };

        void* take(std::size_t bytes)
        {
            for(FreeBlock** link = &m_free; *link != nullptr; link = &(*link)->next)
                if((*link)->bytes == bytes)
                    return std::exchange(*link, (*link)->next);
            return ::operator new(bytes < alignment ? alignment : bytes, std::align_val_t{alignment});
        }

        FreeBlock* m_free = nullptr;
    };
}
