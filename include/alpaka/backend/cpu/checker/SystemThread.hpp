// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/fiber/Overflow.hpp>
#include <alpaka/core/thread/Worker.hpp>

#include <cstddef>

namespace alpaka::detail::cpu::checker
{
    //! A system thread for one multiprocessor, which gives its block thread-local variables of its own.
    class SystemThread
    {
    public:
        explicit SystemThread(std::size_t /* number */)
        {
        }

        SystemThread(SystemThread const&) = delete;
        SystemThread& operator=(SystemThread const&) = delete;

        ~SystemThread()
        {
            m_worker.stop();
        }

        //! Calls `function` on this thread, waits for it, and throws what it has thrown.
        template<typename TFunction>
        void run(TFunction const& function)
        {
            m_worker.call(
                [&function, zones = watchedZones()]
                {
                    watchZonesOf(zones);
                    function();
                });
        }

    private:
        Worker m_worker;
    };
}
