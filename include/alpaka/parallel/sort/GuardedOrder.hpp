// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <atomic>
#include <exception>
#include <utility>

namespace alpaka::detail::sorting
{
    //! Defers what a comparator throws on a CPU until the sort has ended, because a sort that stopped midway would
    //! leave some items in scratch memory only. Keys for which it throws count as equal.
    template<typename TLess>
    class GuardedOrder
    {
    public:
        //! The comparator that kernels get. They cannot stop early, so after the first exception it calls the user's
        //! comparator no more.
        struct InKernels
        {
            template<typename TKey>
            ALPAKA_FN_HOST_ACC bool operator()([[maybe_unused]] TKey const& a, [[maybe_unused]] TKey const& b) const
            {
#if ALPAKA_DETAIL_DEVICE_PASS
                return false; // nvcc compiles a CPU's kernels for the GPU too, where they never run
#else
                return !order->hasFailed() && (*order)(a, b);
#endif
            }

            GuardedOrder const* order;
        };

        explicit GuardedOrder(TLess const& less) : m_less(less)
        {
        }

        //! All workers may call it at once. It does not look at `hasFailed`, which would slow a sort by a tenth.
        template<typename TKey>
        ALPAKA_FN_INLINE bool operator()(TKey const& a, TKey const& b) const noexcept
        {
            try
            {
                return static_cast<bool>(m_less(a, b));
            }
            catch(...)
            {
                if(!m_hasFailed.exchange(true))
                    m_failure = std::current_exception();
                return false;
            }
        }

        [[nodiscard]] bool hasFailed() const
        {
            return m_hasFailed.load(std::memory_order_relaxed);
        }

        //! Leaves the order ready for another sort. \pre All workers have finished.
        void rethrow()
        {
            if(m_hasFailed.exchange(false))
                std::rethrow_exception(std::exchange(m_failure, nullptr));
        }

    private:
        TLess m_less;
        mutable std::atomic<bool> m_hasFailed{false};
        mutable std::exception_ptr m_failure;
    };
}
