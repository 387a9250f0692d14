// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    //! Carries an exception from the thread that met it to a thread that waits.
    //! Until it has been taken, later ones are dropped: they are usually its consequences.
    class FirstFailure
    {
    public:
        //! Call from a catch block. `position` says where in a sequence of tasks the failure lies.
        [[gnu::cold]] void capture(std::uint64_t position = 0) noexcept
        {
            std::lock_guard const lock{m_mutex};
            if(m_failure)
                return;
            m_failure = std::current_exception();
            m_position = position;
            m_isSet = true;
        }

        //! Removes and returns the failure if it lies at or before `position`.
        [[gnu::noinline]] std::exception_ptr take(std::uint64_t position = UINT64_MAX) noexcept
        {
            std::lock_guard const lock{m_mutex};
            if(m_position > position)
                return nullptr;
            m_isSet = false;
            return std::exchange(m_failure, nullptr);
        }

        void rethrow(std::uint64_t position = UINT64_MAX)
        {
            if(m_isSet)
                takeAndRethrow(position);
        }

    private:
        [[gnu::cold]] void takeAndRethrow(std::uint64_t position)
        {
            if(auto const failure = take(position))
                std::rethrow_exception(failure);
        }

        std::atomic<bool> m_isSet{false};
        std::mutex m_mutex;
        std::exception_ptr m_failure;
        std::uint64_t m_position = 0;
    };
}
