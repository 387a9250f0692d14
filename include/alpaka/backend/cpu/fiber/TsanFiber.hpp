// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Sanitizers.hpp>

#include <cstddef>

namespace alpaka::detail::cpu
{
    //! Owns one of ThreadSanitizer's fibers, which that treats as a thread. In other builds it is null.
    class TsanFiber
    {
    public:
        explicit TsanFiber(std::size_t /* number */)
        {
            ALPAKA_DETAIL_WITH_TSAN(m_fiber = __tsan_create_fiber(0));
        }

        TsanFiber(TsanFiber const&) = delete;
        TsanFiber& operator=(TsanFiber const&) = delete;

        ~TsanFiber()
        {
            ALPAKA_DETAIL_WITH_TSAN(if(m_fiber != nullptr) __tsan_destroy_fiber(m_fiber));
        }

        [[nodiscard]] void* fiber() const
        {
            return m_fiber;
        }

    private:
        void* m_fiber = nullptr;
    };
}
