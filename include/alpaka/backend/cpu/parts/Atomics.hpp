// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/backend/contract/Atomics.hpp>
#include <alpaka/backend/cpu/parts/ThreadContext.hpp>
#include <alpaka/core/Interface.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <atomic>
#include <type_traits>

namespace alpaka::detail::cpu
{
    //! Atomics and fences. If a block's threads, or a grid's blocks, take turns on one system thread, plain accesses
    //! are atomic among them. The thread's context is told of each call, as the thread may be spinning for another.
    template<typename TContext, bool TThreadsConcurrent, bool TBlocksConcurrent>
    struct Atomics
        : interface::Implements<ConceptAtomic, Atomics<TContext, TThreadsConcurrent, TBlocksConcurrent>>
        , interface::Implements<ConceptMemFence, Atomics<TContext, TThreadsConcurrent, TBlocksConcurrent>>
    {
    };

    //! ThreadSanitizer does not understand fences. Unless the thread's context reports them to it, atomics must order
    //! the accesses instead.
    template<typename TContext>
    inline constexpr auto orderOfAtomics
        = ALPAKA_DETAIL_TSAN && !requires { TContext::reportsFencesToTsan; } ? __ATOMIC_SEQ_CST : __ATOMIC_RELAXED;

    template<typename TOrder>
    inline constexpr auto standardOrder = std::is_same_v<TOrder, mem_order::Acquire> ? std::memory_order_acquire
                                        : std::is_same_v<TOrder, mem_order::Release> ? std::memory_order_release
                                        : std::is_same_v<TOrder, mem_order::AcqRel>  ? std::memory_order_acq_rel
                                                                                     : std::memory_order_seq_cst;
}

namespace alpaka::trait
{
    template<
        typename TOp,
        typename TContext,
        bool TThreadsConcurrent,
        bool TBlocksConcurrent,
        typename T,
        typename THierarchy>
    requires(std::is_scalar_v<T> && sizeof(T) <= 8)
    struct AtomicOp<TOp, detail::cpu::Atomics<TContext, TThreadsConcurrent, TBlocksConcurrent>, T, THierarchy>
    {
        template<typename... TOperands>
        static T atomicOp(detail::cpu::HasThreadContext<TContext> const& part, T* address, TOperands... operands)
        {
            T old;
            if constexpr(
                TThreadsConcurrent || std::is_same_v<THierarchy, hierarchy::Grids>
                || (TBlocksConcurrent && std::is_same_v<THierarchy, hierarchy::Blocks>))
                old = detail::portableAtomicOp<TOp, detail::cpu::orderOfAtomics<TContext>>(address, operands...);
            else
                old = TOp{}(TContext::forPlainUpdate(address), operands...);
            auto const bits = [](T value) { return detail::bitCast<detail::BitsOf<T>>(value); };
            part.context.noteAtomic(
                address, (bits(operands) + ...), bits(TOp::template next<T>(old, operands...)) != bits(old));
            return old;
        }
    };

    // g++ warns that ThreadSanitizer does not understand fences. See orderOfAtomics.
#pragma GCC diagnostic push
#if defined(__SANITIZE_THREAD__) && !defined(__clang__)
#    pragma GCC diagnostic ignored "-Wtsan"
#endif
    template<typename TContext, bool TThreadsConcurrent, bool TBlocksConcurrent, typename TOrder, typename TScope>
    struct MemFence<detail::cpu::Atomics<TContext, TThreadsConcurrent, TBlocksConcurrent>, TOrder, TScope>
    {
        static void mem_fence(detail::cpu::HasThreadContext<TContext> const& part)
        {
            constexpr bool isForBlock = std::is_same_v<TScope, memory_scope::Block>;
            if constexpr(!TThreadsConcurrent && isForBlock)
                std::atomic_signal_fence(detail::cpu::standardOrder<TOrder>);
            else
                std::atomic_thread_fence(detail::cpu::standardOrder<TOrder>);
            part.context.noteFence(!std::is_same_v<TOrder, mem_order::Acquire>, isForBlock);
        }
    };
#pragma GCC diagnostic pop
}
