// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Recording.hpp>
#include <alpaka/backend/gpu/CaptureWatch.hpp>
#include <alpaka/backend/gpu/Captures.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/DeviceState.hpp>
#include <alpaka/backend/gpu/Event.hpp>
#include <alpaka/backend/gpu/Submission.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail::gpu
{
    //! The part of a GPU queue that records graphs. It captures the stream, so native calls on that are recorded too.
    //!
    //! Each step of the recording submits something to the queue. Mostly there is one, which launches the vendor's
    //! graph. What cannot be captured, such as a host task, ends that graph and becomes a step of its own.
    template<typename TApi>
    class StreamRecorder : public CaptureWatch<TApi>
    {
    public:
        void beginRecording(Recording& recording)
        {
            queue().prepare("Graph");
            if(!this->isAnyThreadRecording())
                this->refuseWhileCapturing("Graph");
            this->attach(recording);
            m_insertStep = &StreamRecorder::insertStep;
            Captures::instance().begin();
            try
            {
                m_submissions.awaitNone();
                markStart();
                beginCapture();
            }
            catch(...)
            {
                stop();
                throw;
            }
        }

        //! If it throws, the recording is still to be abandoned.
        void endRecording()
        {
            endCapture(*this->recording());
            stop();
        }

        void abandonRecording() noexcept
        {
            typename TApi::Graph_t graph = nullptr;
            if(std::exchange(m_isCapturing, false) && TApi::streamEndCapture(queue().native(), &graph) == TApi::success)
                static_cast<void>(TApi::graphDestroy(graph));
            static_cast<void>(TApi::getLastError());
            stop();
        }

        //! Has each replay call `submit` at this point; or calls it now, outside a recording.
        template<typename TSubmit>
        void recordStep(TSubmit const& submit)
        {
            Recording* const own = this->recording();
            if(own == nullptr)
                return submit();
            (this->*m_insertStep)(*own, newTask(submit));
        }

        //! The stream, ready for `call` to submit to it while the result lives. Every submission starts here, and ends
        //! in `finish`.
        [[nodiscard]] Submission<typename TApi::Stream_t> open(char const* call)
        {
            queue().prepare(call);
            return {m_submissions, queue().native(), [&] { this->refuseOtherThreads(call); }};
        }

        //! An event behind all work that has been submitted to run, for any thread and during a recording too.
        [[gnu::noinline]] std::shared_ptr<EventState<TApi>> eventAtEnd(bool busyWait = false)
        {
            std::lock_guard const lock{m_startMutex};
            return m_start ? m_start : recordEvent(busyWait);
        }

        void replay(std::shared_ptr<Recording> const& recording)
        {
            recordStep([recording] { recording->runSteps(); });
        }

    private:
        using Executable = typename TApi::GraphExec_t;

        QueueState<TApi>& queue()
        {
            return static_cast<QueueState<TApi>&>(*this);
        }

        std::shared_ptr<EventState<TApi>> recordEvent(bool busyWait)
        {
            if(!this->isRecording() && this->isCapturing())
                fail({"alpaka: a new buffer's queue is being captured by the program; wait for it before the capture"});
            auto event = std::make_shared<EventState<TApi>>(queue().device(), busyWait);
            check<TApi>(TApi::eventRecord(event->native(), queue().native()), "recording an event");
            return event;
        }

        void markStart()
        {
            std::lock_guard const lock{m_startMutex};
            m_start = recordEvent(false);
        }

        void stop() noexcept
        {
            {
                std::lock_guard const lock{m_startMutex};
                m_start = nullptr;
            }
            this->detach();
            Captures::instance().end();
        }

        //! Takes over `step`, and puts it between what has been captured and what will be.
        void insertStep(Recording& recording, Task* step)
        {
            TaskList owned; // destroys the step if the capture has failed
            owned.push(step);
            endCapture(recording);
            recording.steps.push(owned.pop());
            beginCapture();
        }

        //! Relaxed, so that this thread and others may go on allocating.
        void beginCapture()
        {
            check<TApi>(TApi::streamBeginCapture(open("Graph"), TApi::streamCaptureModeRelaxed), "Graph");
            m_isCapturing = true;
        }

        void endCapture(Recording& recording)
        {
            auto const stream = open("Graph");
            typename TApi::Graph_t graph = nullptr;
            m_isCapturing = false;
            check<TApi>(TApi::streamEndCapture(stream, &graph), "recording a Graph");

            std::size_t nodes = 0;
            Executable executable = nullptr;
            auto error = TApi::graphGetNodes(graph, static_cast<typename TApi::GraphNode_t*>(nullptr), &nodes);
            if(error == TApi::success && nodes != 0)
                error = TApi::graphInstantiateWithFlags(&executable, graph, 0ULL);
            static_cast<void>(TApi::graphDestroy(graph));
            check<TApi>(error, "instantiating a Graph");
            if(nodes != 0)
                recording.steps.push(newTask(launching(executable)));
        }

        //! A callable that owns `executable`, and lets its pending launches finish when it goes.
        auto launching(Executable executable)
        {
            auto const destroy = [device = queue().device()](Executable done)
            {
                stateOf(device).selectQuietly();
                checkQuietly<TApi>(TApi::graphExecDestroy(done), "destroying a Graph");
            };
            Owner const owner{std::shared_ptr<void>(executable, destroy)};
            owner->lendTo(queue());
            return [this, owner]
            { check<TApi>(TApi::graphLaunch(static_cast<Executable>(owner->data()), open("replay")), "replay"); };
        }

        //! Set when a recording begins, so that a program without a Graph does not compile the code for captures.
        void (StreamRecorder::*m_insertStep)(Recording&, Task*) = nullptr;
        bool m_isCapturing = false;
        Submissions m_submissions;
        std::mutex m_startMutex;
        std::shared_ptr<EventState<TApi>> m_start; //!< Just ahead of the recording, if there is one.
    };
}
