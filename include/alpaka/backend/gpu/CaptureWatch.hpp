// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Recording.hpp>
#include <alpaka/backend/gpu/ForeignGraphs.hpp>
#include <alpaka/backend/gpu/PlatformState.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/thread/Task.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace alpaka::detail::gpu
{
    //! The vendor's number of the capture that a stream is in; none if it is in none.
    using CaptureId = std::optional<unsigned long long>;

    template<typename TApi>
    CaptureId captureOf(typename TApi::Stream_t stream)
    {
        auto status = TApi::streamCaptureStatusNone;
        unsigned long long id = 0;
        if(TApi::streamGetCaptureInfo(stream, &status, &id) != TApi::success)
            static_cast<void>(TApi::getLastError()); // the call that follows meets the same error
        return status != TApi::streamCaptureStatusNone ? CaptureId{id} : std::nullopt;
    }

    //! The part of a GPU queue that notices when the program itself captures the stream.
    //! It asks the runtime only once the program has had the stream in its hands.
    template<typename TApi>
    class CaptureWatch : public Recorder
    {
    public:
        typename TApi::Stream_t exposeStream()
        {
            m_isExposed.store(true, std::memory_order_relaxed);
            return queue().native();
        }

        //! The graph that the program is capturing; null if it is not.
        [[nodiscard, gnu::noinline]] ForeignGraph* foreignGraph() const
        {
            auto const capture = foreignCapture();
            return capture ? &PlatformState<TApi>::instance().foreignGraphs.of(*capture, queue().native()) : nullptr;
        }

        [[nodiscard]] bool isCapturing() const
        {
            return isRecording() || foreignCapture();
        }

        [[gnu::noinline]] void refuseWhileCapturing(char const* call) const
        {
            refuseWhileRecording(call);
            if(foreignCapture())
                fail({"alpaka::", call, ": the program is capturing the queue's stream; call it outside the capture"});
        }

    protected:
        [[nodiscard, gnu::noinline]] CaptureId foreignCapture() const
        {
            if(!m_isExposed.load(std::memory_order_relaxed) || isAnyThreadRecording())
                return {};
            stateOf(queue().device()).selectQuietly();
            return captureOf<TApi>(queue().native());
        }

        //! For memory that is dropped during a capture, when the stream can be neither queried nor marked.
        void holdUntilPassed(std::uint64_t mark, std::shared_ptr<void> memory)
        {
            std::lock_guard const lock{m_mutex};
            m_lastMark = max(m_lastMark, mark);
            m_held.push(newTask([memory = std::move(memory)] {}));
        }

        [[gnu::noinline]] void releasePassed(std::uint64_t mark)
        {
            if(!m_isExposed.load(std::memory_order_relaxed))
                return;
            TaskList passed; // outlives the lock: a release may come back here
            std::lock_guard const lock{m_mutex};
            while(mark >= m_lastMark && m_held.first() != nullptr)
                passed.push(m_held.pop());
        }

    private:
        [[nodiscard]] QueueState<TApi> const& queue() const
        {
            return static_cast<QueueState<TApi> const&>(*this);
        }

        std::atomic<bool> m_isExposed{false};
        std::mutex m_mutex;
        std::uint64_t m_lastMark = 0;
        TaskList m_held;
    };
}
