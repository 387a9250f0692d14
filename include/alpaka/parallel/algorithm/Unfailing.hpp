// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <exception>

namespace alpaka::detail
{
    //! The caller's operator or predicate, with its first exception put off until `rethrow`. On a CPU, a kernel thread
    //! that left early would leave its block with half a result, and later blocks waiting for ever.
    template<typename TFunction>
    class Unfailing
    {
    public:
        ALPAKA_FN_HOST_ACC explicit Unfailing(TFunction const& function) : m_function(function)
        {
        }

        template<typename T>
        ALPAKA_FN_ACC T operator()(T const& a, T const& b) const
        {
            return callOr(a, a, b);
        }

        template<typename T>
        ALPAKA_FN_ACC bool operator()(T const& element) const
        {
            return callOr(false, element);
        }

        ALPAKA_FN_HOST_ACC void rethrow() const
        {
#if !ALPAKA_DETAIL_DEVICE_PASS
            if(m_failure)
                std::rethrow_exception(m_failure);
#endif
        }

    private:
        template<typename TResult, typename... TArgs>
        ALPAKA_FN_ACC TResult callOr([[maybe_unused]] TResult const& fallback, TArgs const&... args) const
        {
#if ALPAKA_DETAIL_DEVICE_PASS
            return static_cast<TResult>(m_function(args...));
#else
            try
            {
                return static_cast<TResult>(m_function(args...));
            }
            catch(...)
            {
                if(!m_failure)
                    m_failure = std::current_exception();
                return fallback;
            }
#endif
        }

        TFunction const& m_function;
#if !ALPAKA_DETAIL_DEVICE_PASS
        mutable std::exception_ptr m_failure;
#endif
    };
}
