// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/core/Common.hpp>

#include <exception>

namespace alpaka::detail
{
    //! Calls the user's functions where a kernel cannot throw.
    template<bool TMayThrow>
    struct ExceptionGuard
    {
        template<typename TResult, typename TFunction, typename... TArgs>
        ALPAKA_FN_ACC TResult call(TResult const& /* fallback */, TFunction const& function, TArgs const&... args) const
        {
            return static_cast<TResult>(function(args...));
        }

        ALPAKA_FN_HOST_ACC void rethrow() const
        {
        }
    };

#if !ALPAKA_DETAIL_DEVICE_PASS // nvcc compiles a CPU's kernels for the GPU too, where they never run
    //! Calls the user's functions where a kernel can throw, and keeps the first exception for `rethrow`.
    template<>
    class ExceptionGuard<true>
    {
    public:
        template<typename TResult, typename TFunction, typename... TArgs>
        ALPAKA_FN_ACC TResult call(TResult const& fallback, TFunction const& function, TArgs const&... args) const
        {
            try
            {
                return static_cast<TResult>(function(args...));
            }
            catch(...)
            {
                if(!m_failure)
                    m_failure = std::current_exception();
                return fallback;
            }
        }

        ALPAKA_FN_HOST_ACC void rethrow() const
        {
            if(m_failure)
                std::rethrow_exception(m_failure);
        }

    private:
        mutable std::exception_ptr m_failure;
    };
#endif

    //! Wraps the user's operator or predicate, and defers its first exception until `rethrow`. A thread that left a
    //! look-back early would leave its block with half a result, and later blocks waiting for ever.
    template<typename TAcc, typename TFunction>
    class GuardedFunction : public ExceptionGuard<ExecutionModelOf<TAcc>::kernelsMayThrow>
    {
    public:
        ALPAKA_FN_HOST_ACC explicit GuardedFunction(TFunction const& function) : m_function(function)
        {
        }

        //! An operator that throws gives its first operand.
        template<typename T>
        ALPAKA_FN_ACC T operator()(T const& a, T const& b) const
        {
            return this->call(a, m_function, a, b);
        }

        //! A predicate that throws gives false.
        template<typename T>
        ALPAKA_FN_ACC bool operator()(T const& element) const
        {
            return this->call(false, m_function, element);
        }

    private:
        TFunction const& m_function;
    };
}
