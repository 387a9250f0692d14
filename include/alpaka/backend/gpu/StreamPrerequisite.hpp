// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Event.hpp>
#include <alpaka/backend/gpu/Fence.hpp>
#include <alpaka/backend/gpu/ForeignGraphs.hpp>
#include <alpaka/core/ProcessWide.hpp>

#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail::gpu
{
    //! Few buffers ever meet a second queue, so it puts nothing into its stream until one asks.
    template<typename TApi>
    class StreamPrerequisite final : public Prerequisite
    {
    public:
        static constexpr std::uint64_t key = keyOf(TApi::name);

        StreamPrerequisite(std::weak_ptr<QueueState<TApi>> queue, Fence fence)
            : Prerequisite(key)
            , m_queue(std::move(queue))
            , m_fence(std::move(fence))
        {
        }

        [[nodiscard]] bool isPassed() const override
        {
            return m_fence.isPassed();
        }

        void await() override
        {
            RelaxedCaptureMode<TApi> const relaxed;
            if(auto const behind = event())
                behind->synchronize();
        }

        //! One that lies at the point or behind it; null if the queue has finished and gone.
        std::shared_ptr<EventState<TApi>> event()
        {
            std::lock_guard const lock{m_mutex};
            if(auto const queue = m_queue.lock(); queue && !m_event)
                m_event = queue->eventAtEnd();
            return m_event;
        }

    private:
        std::weak_ptr<QueueState<TApi>> m_queue;
        Fence m_fence;
        std::mutex m_mutex;
        std::shared_ptr<EventState<TApi>> m_event;
    };
}
