// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The scopes of calls that do not return before their work has finished.

#include <alpaka/api/host/Queue.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Timeline.hpp>

namespace alpaka::detail
{
    //! For a call that ends in `wait`. If that would be refused, it throws now, before any work is submitted.
    template<typename TQueue>
    [[nodiscard]] Timeline::SynchronousCall beginWaitingCall(char const* call, TQueue const& queueOrExecutor)
    {
        auto& queue = backEndOf(queueOrExecutor);
        queue.refuseWhileCapturing(call);
        return {queue.hostTimeline(), call};
    }

    //! For a call on an executor that may be given a standard container, which its caller is free to change or destroy
    //! afterwards. The end of the scope waits for the work, and leaves what that threw to the next `wait`.
    //! A graph's work does not run yet, so its containers are the program's to keep, as those of a classic queue are.
    template<typename TExecutor>
    class ContainerGuard
    {
    public:
        ContainerGuard(char const* call, TExecutor const& executor, bool hasContainer) : m_executor(executor)
        {
            if(hasContainer)
                engage(call);
        }

        ContainerGuard(ContainerGuard const&) = delete;
        ContainerGuard& operator=(ContainerGuard const&) = delete;

        ~ContainerGuard()
        {
            if(m_waits)
                state().awaitSubmitted();
        }

        //! For a call that meets its containers one by one.
        void engage(char const* call)
        {
            if(isQueue<TExecutor> || m_waits || state().isCapturing())
                return;
            if(state().hostTimeline().runsCaller())
                fail(
                    {"alpaka::",
                     call,
                     ": a task cannot wait for its own executor to finish with a standard container; pass a buffer"});
            m_waits = true;
        }

        //! For a call that has waited already.
        void dismiss()
        {
            m_waits = false;
        }

    private:
        [[nodiscard]] auto& state() const
        {
            return backEndOf(m_executor);
        }

        TExecutor const& m_executor;
        bool m_waits = false;
    };
}
