// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/Interface.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

#ifndef ALPAKA_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB
#    define ALPAKA_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB 64
#endif

namespace alpaka
{
    //! What a CPU block has for its shared variables, and again for its dynamic area. The macro can only raise it.
    //! The two are apart because the size of the variables is not known before the kernel runs.
    constexpr std::uint32_t BlockSharedDynMemberAllocKiB
        = detail::greater<std::uint32_t>(ALPAKA_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB, 64);
}

namespace alpaka::detail::cpu
{
    //! The shared memory of blocks that run one after another: the dynamic area, then the variables.
    //! A variable keeps its place from block to block, and a kernel that uses neither allocates nothing.
    class SharedArena
    {
    public:
        SharedArena(std::size_t variableBytes, std::size_t dynamicBytes)
            : m_capacity(dynamicBytes + variableBytes)
            , m_used(dynamicBytes)
        {
        }

        SharedArena(SharedArena const&) = delete;
        SharedArena& operator=(SharedArena const&) = delete;

        ~SharedArena()
        {
            if(m_base == nullptr)
                return;
            ::operator delete(m_base, std::align_val_t{dynamicSharedAlignment});
            while(m_variables != nullptr)
                delete std::exchange(m_variables, m_variables->next);
        }

        void* dynamicArea()
        {
            if(m_base == nullptr)
                allocate();
            return m_base;
        }

        void* variable(void const* key, std::size_t bytes, std::size_t alignment)
        {
            for(Variable const* known = m_variables; known != nullptr; known = known->next)
                if(known->key == key)
                    return known->address;
            return place(key, bytes, alignment);
        }

        //! Needed only where a block's threads are system threads.
        std::mutex& mutex()
        {
            return m_mutex;
        }

    private:
        struct Variable
        {
            void const* key;
            void* address;
            Variable* next;
        };

        [[gnu::noinline]] void allocate()
        {
            m_base = static_cast<char*>(::operator new(m_capacity, std::align_val_t{dynamicSharedAlignment}));
        }

        [[gnu::noinline]] void* place(void const* key, std::size_t bytes, std::size_t alignment)
        {
            void* address = static_cast<char*>(dynamicArea()) + m_used;
            std::size_t room = m_capacity - m_used;
            if(std::align(alignment, bytes, address, room) == nullptr)
                fail(
                    {"alpaka::declareSharedVar: ",
                     bytes,
                     " bytes do not fit in the ",
                     m_capacity - m_used,
                     " that are left; declare less, or raise ALPAKA_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB"});
            m_used = m_capacity - room + bytes;
            m_variables = new Variable{key, address, m_variables};
            return address;
        }

        std::size_t m_capacity;
        std::size_t m_used;
        char* m_base = nullptr;
        Variable* m_variables = nullptr;
        std::mutex m_mutex;
    };

    //! Its address stands for the pair. Not const, so that no linker merges two.
    template<typename T, std::size_t TId>
    inline char sharedVariableKey = 0;

    //! `TConcurrent` says whether the block's threads run at the same time.
    template<bool TConcurrent>
    struct SharedMemory : interface::Implements<ConceptBlockShared, SharedMemory<TConcurrent>>
    {
        SharedArena* arena;

        [[nodiscard]] auto lockArena() const
        {
            if constexpr(TConcurrent)
                return std::scoped_lock{arena->mutex()};
            else
                return std::scoped_lock{};
        }
    };
}

namespace alpaka::trait
{
    template<typename T, std::size_t TId, bool TConcurrent>
    struct DeclareSharedVar<T, TId, detail::cpu::SharedMemory<TConcurrent>>
    {
        static T& declareVar(detail::cpu::SharedMemory<TConcurrent> const& part)
        {
            [[maybe_unused]] auto const lock = part.lockArena();
            return *static_cast<T*>(
                part.arena->variable(&detail::cpu::sharedVariableKey<T, TId>, sizeof(T), alignof(T)));
        }
    };

    template<typename T, bool TConcurrent>
    struct GetDynSharedMem<T, detail::cpu::SharedMemory<TConcurrent>>
    {
        static T* getMem(detail::cpu::SharedMemory<TConcurrent> const& part)
        {
            [[maybe_unused]] auto const lock = part.lockArena();
            return static_cast<T*>(part.arena->dynamicArea());
        }
    };
}
