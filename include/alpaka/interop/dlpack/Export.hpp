// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A view as a tensor.

#include <alpaka/api/host/Wait.hpp>
#include <alpaka/interop/Context.hpp>
#include <alpaka/interop/ForeignBuffer.hpp>
#include <alpaka/interop/dlpack/Types.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace alpaka::detail::tensor
{
    //! What keeps a view's elements alive: the view itself, if it is a buffer, and `owner`.
    template<typename TView, typename... TOwner>
    std::shared_ptr<void> keep(TView const& view, TOwner... owner)
    {
        static_assert(sizeof...(TOwner) <= 1, "alpaka::dlpack: a view has one owner");
        auto const own = ViewInternals::owner(view);
        if(!own && sizeof...(TOwner) == 0)
            refuse({"this view does not own its elements; pass their buffer, or another owner, behind it"});
        auto kept = [own, ... other = std::move(owner)] { (static_cast<void>(own), ..., static_cast<void>(other)); };
        return std::make_shared<decltype(kept)>(std::move(kept));
    }

    //! Makes later work in `waiter` wait for the work that is in `awaited` now.
    template<typename TApi>
    void order(DevUniformCudaHipRt<TApi> const& device, typename TApi::Stream_t waiter, typename TApi::Stream_t awaited)
    {
        if(waiter == awaited)
            return;
        gpu::EventState<TApi> const event{device, true};
        gpu::check<TApi>(TApi::eventRecord(event.native(), awaited), "ordering two streams");
        gpu::check<TApi>(TApi::streamWaitEvent(waiter, event.native(), 0U), "ordering two streams");
    }

    //! A consumer may drop a tensor while its work on it is pending, and our cache would hand the memory out at once.
    //! The consumer's stream may be gone by then, so `kept` is held until all work on the device has finished. The
    //! caller blocks only where no event can mark that point.
    template<typename TApi>
    void takeBack(gpu::QueueState<TApi>& queue, std::shared_ptr<void> const& kept) noexcept
    {
        try
        {
            auto const end = std::make_shared<gpu::EventState<TApi>>(queue.device(), false);
            if(TApi::Driver::ctxRecordEvent(gpu::primaryContext(queue.device()), end->native())
               == TApi::Driver::success)
                return queue.releaseBehind(end, kept);
        }
        catch(...) // NOLINT(bugprone-empty-catch): a lasting error is reported by the next wait
        {
        }
        gpu::stateOf(queue.device()).settle();
    }

    //! Orders the consumer behind the queue. Returns what the tensor holds in place of `kept`.
    template<typename TQueue, typename TView>
    std::shared_ptr<void> handOver(
        TQueue const& queue,
        dlpack::Stream stream,
        TView const& view,
        std::shared_ptr<void> kept)
    {
        if constexpr(DeviceOps<Dev<TView>>::isHost)
        {
            backEndOf(queue).hold(ViewInternals::owner(view));
            if(stream != dlpack::noStream)
                alpaka::wait(queue);
            return kept;
        }
        else
        {
            static_assert(std::is_same_v<Dev<TQueue>, Dev<TView>>, "alpaka::dlpack: a GPU's view needs a GPU's queue");
            auto const home = dlpack::deviceOf(view);
            if(getDev(queue) != getDev(view))
                refuse({"the view is on ", nameOf(home), " and the queue on ", nameOf(dlpack::deviceOf(queue))});
            if(stream < dlpack::noStream || (home.device_type == kDLROCM && (stream == 1 || stream == 2)))
                refuse({stream, " names no stream of ", nameOf(home)});
            auto const state = queue.m_spQueueImpl;
            // A null handle may mean the per-thread stream, so CUDA's default stream is named in full.
            auto const number = stream == dlpack::defaultStream && home.device_type == kDLCUDA ? 1 : stream;
            auto const consumer = reinterpret_cast<typename ApiOf<TQueue>::Stream_t>(number);
            state->refuseWhileRecording("dlpack::share");
            state->hold(ViewInternals::owner(view));
            if(stream != dlpack::noStream)
                order(getDev(queue), consumer, state->open("dlpack::share"));
            auto const release = [state, kept] { takeBack(*state, kept); };
            return {nullptr, [release](void*) { gpu::releaseSafely(release); }};
        }
    }

    //! A tensor with all that it points to.
    template<typename TManaged, typename TDim>
    struct Exported
    {
        TManaged managed{};
        Vec<TDim, std::int64_t> shape;
        Vec<TDim, std::int64_t> strides;
        std::shared_ptr<void> kept;
    };

    template<typename TDim>
    Vec<TDim, std::int64_t> stridesFrom(Sizes<TDim> const& pitches, Sizes<TDim> const& extent, std::size_t elementBytes)
    {
        Vec<TDim, std::int64_t> strides;
        for(std::size_t d = 0; d != TDim::value; ++d)
        {
            if(extent[d] > 1 && pitches[d] % elementBytes != 0)
                refuse({"pitches ", pitches, " are not whole elements of ", elementBytes, " bytes; copy the view"});
            strides[d] = static_cast<std::int64_t>(pitches[d] / elementBytes);
        }
        return strides;
    }

    inline void setHeader(DLManagedTensor&, bool isReadOnly)
    {
        if(isReadOnly)
            refuse({"the view is read-only, which no tensor before DLPack 1.0 can say; copy it"});
    }

#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
    inline void setHeader(DLManagedTensorVersioned& managed, bool isReadOnly)
    {
        managed.version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
        managed.flags = isReadOnly ? DLPACK_FLAG_BITMASK_READ_ONLY : 0;
    }
#endif
}

namespace alpaka::dlpack
{
    //! A new tensor of a view's elements, for a consumer that will call its deleter. It is read-only if the view is
    //! const. It keeps a buffer alive; behind any other view, pass an object whose copy keeps the elements alive.
    //!
    //! The consumer's `stream` is made to wait for the work that `queue`, or an executor, has been given so far.
    //! For a view on the host, this call waits instead.
    template<typename TManaged = Managed, typename TQueue, typename TView, typename... TOwner>
    [[nodiscard]] TManaged* share(TQueue const& queue, Stream stream, TView&& view, TOwner... owner)
    {
        namespace rules = detail::tensor;
        using Element = std::remove_pointer_t<decltype(getPtrNative(view))>;
        using Exported = rules::Exported<TManaged, Dim<TView>>;
        auto exported = std::make_unique<Exported>();
        rules::setHeader(exported->managed, std::is_const_v<Element>);

        auto const extent = detail::sizesOf("dlpack::share", view);
        exported->shape = detail::checkedCast<std::int64_t>("dlpack::share", "extent", extent);
        exported->strides = rules::stridesFrom(detail::pitchesOf(view), extent, sizeof(Element));
        exported->kept = rules::handOver(detail::queueOf(queue), stream, view, rules::keep(view, std::move(owner)...));

        // The offset is part of the address, since not every consumer reads `byte_offset`.
        DLTensor& tensor = exported->managed.dl_tensor;
        tensor.data = extent.all() ? const_cast<std::remove_const_t<Element>*>(getPtrNative(view)) : nullptr;
        tensor.device = deviceOf(view);
        tensor.ndim = static_cast<int>(Dim<TView>::value);
        tensor.dtype = rules::typeOf<Element>;
        tensor.shape = exported->shape.begin();
        tensor.strides = exported->strides.begin();
        exported->managed.manager_ctx = exported.get();
        exported->managed.deleter = [](TManaged* self) { delete static_cast<Exported*>(self->manager_ctx); };
        return &exported.release()->managed;
    }
}
