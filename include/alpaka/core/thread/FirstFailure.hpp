// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <atomic>
#include <exception>
#include <utility>

namespace alpaka::detail
{
    //! Carries an exception from the workers of a launch to the thread that launched.
    //! Later ones are dropped: they are usually its consequences.
    class FirstFailure
    {
    public:
        //! Records the current exception if it is the first. Call it from a catch block.
        [[gnu::cold]] void capture() noexcept
        {
            if(!m_isSet.exchange(true))
                m_failure = std::current_exception();
        }

        //! Throws the recorded exception, if any, and forgets it. \pre The workers have finished.
        void rethrow()
        {
            if(m_isSet)
                takeAndRethrow();
        }

    private:
        [[noreturn, gnu::cold]] void takeAndRethrow()
        {
            m_isSet = false;
            std::rethrow_exception(std::exchange(m_failure, nullptr));
        }

        std::atomic<bool> m_isSet{false};
        std::exception_ptr m_failure;
    };
}
