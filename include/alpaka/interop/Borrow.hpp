// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The way from the vendors' objects to ours. There is one `wrap` for each kind, which checks before it owns.

#include <alpaka/backend/gpu/Memory.hpp>
#include <alpaka/interop/Context.hpp>
#include <alpaka/interop/ForeignBuffer.hpp>
#include <alpaka/interop/Module.hpp>
#include <alpaka/interop/Native.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <type_traits>

namespace alpaka::detail::gpu
{
    //! A call of `borrow` or `adopt` for a handle that should belong to `device`.
    template<typename TApi>
    struct WrapRequest
    {
        [[nodiscard]] char const* call() const
        {
            return owns ? "interop::adopt" : "interop::borrow";
        }

        [[noreturn, gnu::cold]] void refuse(std::initializer_list<MessagePart> reason) const
        {
            fail({"alpaka::", call(), ": ", join(reason)});
        }

        void requireHandle(char const* noun, void const* handle) const
        {
            if(handle == nullptr)
                refuse({"the ", noun, " is null; create it first"});
        }

        void requireDevice(char const* noun, int ordinal) const
        {
            if(ordinal != device.getNativeHandle())
                refuse({"the ", noun, " is of device ", ordinal, ", not ", device.getNativeHandle(), "; pass its own"});
        }

        DevUniformCudaHipRt<TApi> device;
        bool owns;
    };

    template<typename TNone, typename TApi>
    auto wrap(interop::Context, WrapRequest<TApi> const& request, typename TApi::Driver::Context_t context)
    {
        auto const device = request.device;
        request.requireHandle("context", context);
        if(context != primaryContext(device))
            request.refuse(
                {"the context is not the primary one of device ",
                 device.getNativeHandle(),
                 "; pass its own device, and retain that context instead of creating one"});
        auto const release = [device](void*)
        {
            auto const call = [&] { return TApi::Driver::primaryCtxRelease(device.getNativeHandle()); };
            releaseInDriver(device, "releasing a context", call);
        };
        return interop::ContextHandle<TApi>{device, request.owns ? std::shared_ptr<void>(nullptr, release) : nullptr};
    }

    template<typename TProperty, typename TApi>
    auto wrap(interop::Queue, WrapRequest<TApi> const& request, typename TApi::Stream_t stream)
    {
        using Property = std::conditional_t<std::is_void_v<TProperty>, NonBlocking, TProperty>;
        static_assert(
            std::is_same_v<Property, Blocking> || std::is_same_v<Property, NonBlocking>,
            "alpaka::interop: a queue is Blocking or NonBlocking");
        if(request.owns && reinterpret_cast<std::uintptr_t>(stream) <= 1) // null, or cudaStreamLegacy
            request.refuse({"the null or default stream cannot be destroyed; borrow it"});

        stateOf(request.device).select(); // whose default stream is meant
        request.requireDevice("stream", QueueState<TApi>::deviceOf(stream).getNativeHandle());
        Queue<DevUniformCudaHipRt<TApi>, Property> queue{stream};
        if(request.owns)
            backEndOf(queue).ownStream();
        return queue;
    }

    //! An event's device cannot be queried. If it is the wrong one, recording the event fails.
    template<typename TNone, typename TApi>
    auto wrap(interop::Event, WrapRequest<TApi> const& request, typename TApi::Event_t native)
    {
        request.requireHandle("event", native);
        EventUniformCudaHipRt<TApi> event{request.device};
        event.m_spEventImpl->standFor(native, request.owns);
        return event;
    }

    //! A module's device cannot be queried. If it is the wrong one, the first launch fails at the latest.
    template<typename TNone, typename TApi>
    auto wrap(interop::Module, WrapRequest<TApi> const& request, typename TApi::Driver::Module_t module)
    {
        request.requireHandle("module", module);
        return makeModule(request.device, module, request.owns);
    }

    //! Borrowed memory may span several of the driver's mappings, so only its two ends are looked up.
    template<typename TApi>
    void checkMemory(WrapRequest<TApi> const& request, void* memory, std::size_t bytes)
    {
        using Driver = typename TApi::Driver;
        request.requireHandle("pointer", memory);
        stateOf(request.device).bindContext();
        int const ordinal = Driver::memoryDevice(memory);
        if(ordinal < 0)
            request.refuse({"the pointer is no address in a GPU's memory; for the host's, use createView"});
        request.requireDevice("memory", ordinal);
        if(request.owns)
        {
            void* start = nullptr;
            std::size_t room = 0;
            check<Driver>(Driver::allocationOf(memory, &start, &room), "finding a pointer's allocation");
            if(start != memory)
                request.refuse({"the pointer lies inside an allocation; adopt its start, or borrow the pointer"});
            if(bytes > room)
                request.refuse({"the extent spans ", bytes, " bytes, and the allocation has ", room});
        }
        else if(auto const end = reinterpret_cast<std::uintptr_t>(memory) + bytes;
                bytes != 0 && Driver::memoryDevice(reinterpret_cast<void*>(end - 1)) != ordinal)
            request.refuse({"the extent spans ", bytes, " bytes, which reach beyond the device's memory"});
    }

    template<typename TGiven, typename TApi, typename TPointer, typename TExtent>
    auto wrap(
        interop::Buffer,
        WrapRequest<TApi> const& request,
        TPointer pointer,
        TExtent const& extent,
        std::size_t rowPitchBytes = 0)
    {
        using Element = std::conditional_t<std::is_void_v<TGiven>, std::remove_pointer_t<TPointer>, TGiven>;
        static_assert(
            !std::is_void_v<Element> && (std::is_pointer_v<TPointer> || !std::is_void_v<TGiven>),
            "alpaka::interop: name the element type, as in borrow<Buffer, float>(device, pointer, extent)");
        void* memory = nullptr;
        if constexpr(std::is_integral_v<TPointer>)
            memory = reinterpret_cast<void*>(pointer);
        else
            memory = const_cast<std::remove_const_t<Element>*>(static_cast<Element*>(pointer));

        auto const shape = checkedCast<Idx<TExtent>>(request.call(), "extent", getExtents(extent));
        auto const sizes = castVec<std::size_t>(shape);
        auto const padded = [&](std::size_t rowBytes) { return rowPitchBytes == 0 ? rowBytes : rowPitchBytes; };
        auto const pitches = layOut(request.call(), sizes, sizeof(Element), padded).pitches;
        checkPitches(request.call(), sizes, pitches, sizeof(Element));
        if((reinterpret_cast<std::uintptr_t>(memory) | rowPitchBytes) % alignof(Element) != 0)
            request.refuse(
                {"the pointer and the pitch must be multiples of the elements' alignment, ", alignof(Element)});
        if(sizes.all())
            checkMemory(request, memory, ((sizes - sizes.ones()) * pitches).sum() + sizeof(Element));
        else if(memory != nullptr && request.owns)
            checkMemory(request, memory, 0);

        auto const release = [request, memory]
        {
            if(request.owns && memory != nullptr)
                MemoryOps<DevUniformCudaHipRt<TApi>>::free(stateOf(request.device), memory);
        };
        return foreignBuffer<Element>(request.device, memory, shape, pitches, release);
    }

    template<typename TKind, typename TOption, typename TWhere, typename THandle, typename... TShape>
    auto takeOver(bool owns, TWhere const& where, THandle handle, TShape const&... shape)
    {
        static_assert(
            std::is_void_v<TOption> || std::is_same_v<TKind, interop::Queue> || std::is_same_v<TKind, interop::Buffer>,
            "alpaka::interop: only a queue and a buffer take a second template argument");
        if constexpr(std::is_same_v<TKind, interop::Device>)
        {
            static_assert(
                isPlatform<TWhere> && std::is_integral_v<THandle> && sizeof...(TShape) == 0,
                "alpaka::interop: a device is given by its platform and its ordinal");
            if(isNegative(handle))
                fail({"alpaka::interop: there is no device ", handle, "; an ordinal is zero or more"});
            return getDevByIdx(where, static_cast<std::size_t>(handle));
        }
        else
            return wrap<TOption>(TKind{}, WrapRequest<ApiOf<TWhere>>{getDev(where), owns}, handle, shape...);
    }
}

namespace alpaka::interop
{
    //! Our object for a native one, which stays the caller's and must outlive it. `where` is the GPU that it belongs
    //! to, or anything that has one.
    //!
    //!     borrow<Device>(platform, ordinal)
    //!     borrow<Context>(where, context), and likewise Event and Module
    //!     borrow<Queue[, Blocking]>(where, stream)
    //!     borrow<Buffer[, T]>(where, pointer, extent[, rowPitchBytes])
    template<typename TKind, typename TOption = void, typename TWhere, typename THandle, typename... TShape>
    [[nodiscard]] auto borrow(TWhere const& where, THandle handle, TShape const&... shape)
    {
        return detail::gpu::takeOver<TKind, TOption>(false, where, handle, shape...);
    }

    //! Like `borrow`, but the native object is destroyed when ours and its pending work have gone. If the call throws,
    //! the object stays the caller's.
    template<typename TKind, typename TOption = void, typename TWhere, typename THandle, typename... TShape>
    [[nodiscard]] auto adopt(TWhere const& where, THandle handle, TShape const&... shape)
    {
        return detail::gpu::takeOver<TKind, TOption>(true, where, handle, shape...);
    }
}
