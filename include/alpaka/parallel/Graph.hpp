// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Recording.hpp>
#include <alpaka/parallel/Executor.hpp>

#include <concepts>
#include <memory>

namespace alpaka
{
    //! An executor's work, recorded once and replayed at will: a CUDA or HIP graph on a GPU, a list of tasks on a CPU.
    //! It keeps the buffers alive that the work was given or allocated. Copies share it.
    template<typename TTag = DefaultTag>
    class Graph
    {
    public:
        //! Calls `submit()` once, and records what reaches the executor's queue meanwhile instead of running it.
        //! A call that waits for that queue, or involves it with an event, throws.
        template<std::invocable TSubmit>
        Graph(Executor<TTag> const& executor, TSubmit&& submit) : m_executor(executor)
        {
            auto& queue = detail::backEndOf(executor);
            queue.beginRecording(*m_recording);
            try
            {
                submit();
                queue.endRecording();
            }
            catch(...)
            {
                queue.abandonRecording();
                throw;
            }
        }

        //! Submits the work to the executor once more, with the arguments that it had. The graph may then be dropped.
        void replay() const
        {
            detail::backEndOf(m_executor).replay(m_recording);
        }

    private:
        Executor<TTag> m_executor;
        std::shared_ptr<detail::Recording> m_recording = std::make_shared<detail::Recording>();
    };
}
