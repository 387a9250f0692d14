// SPDX-License-Identifier: MPL-2.0

#include "Handles.hpp"
#include "Streams.hpp"

#include <alpaka/core/thread/Clock.hpp>

#include <memory>

//! Stands for its latest recording.
struct CUevent_st
{
    unsigned flags;
    alpaka::detail::cpu::Marker point{};
    std::shared_ptr<alpaka::detail::Clock::time_point> time{}; //!< Null until it is recorded.
};

namespace alpaka::detail::dialect
{
    namespace
    {
        using Events = Handles<CUevent_st>;

        CUevent_st snapshotOf(cudaEvent_t handle)
        {
            return Events::instance().with(
                handle, cudaErrorInvalidResourceHandle, [](auto const& event) { return event; });
        }
    }

    void destroyEvents()
    {
        Events::instance().clear();
    }
}

using namespace alpaka::detail::dialect;

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags)
{
    return call(
        [&]
        {
            require(event != nullptr && flags <= (cudaEventBlockingSync | cudaEventDisableTiming));
            *event = Events::instance().add(std::make_unique<CUevent_st>(CUevent_st{flags}));
        });
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    return call([&] { require(Events::instance().destroy(event), cudaErrorInvalidResourceHandle); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    return call(
        [&]
        {
            auto recorded = snapshotOf(event);
            recorded.time = std::make_shared<alpaka::detail::Clock::time_point>();
            recorded.point
                = enqueue(stream, Pace::Eager, [time = recorded.time] { *time = alpaka::detail::Clock::now(); });
            Events::instance().with(event, cudaErrorInvalidResourceHandle, [&](auto& state) { state = recorded; });
        });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    return call(
        [&]
        {
            require(flags == cudaEventWaitDefault);
            requireStream(stream);
            if(auto const point = snapshotOf(event).point; !point.isPassed())
                enqueue(stream, Pace::Deferred, [point] { point.timeline->await(point.ticket); });
        });
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return call(
        [&]
        {
            require(snapshotOf(event).point.isPassed(), cudaErrorNotReady);
            synchronise({});
        });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return inquiry([&] { synchronise(snapshotOf(event).point); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    using Milliseconds = std::chrono::duration<float, std::milli>;
    auto const timeOf = [](cudaEvent_t handle)
    {
        auto const [flags, point, time] = snapshotOf(handle);
        require(time && (flags & cudaEventDisableTiming) == 0, cudaErrorInvalidResourceHandle);
        require(point.isPassed(), cudaErrorNotReady);
        return *time;
    };
    return call([&] { out(milliseconds) = Milliseconds{timeOf(end) - timeOf(start)}.count(); });
}
