// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Copy, set and fill in a stream. The runtimes move up to three dimensions at once; slower axes become a loop.

#include <alpaka/api/host/memory/Region.hpp>
#include <alpaka/api/kernel/AtomicOperations.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Queue.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail::gpu
{
    //! How many of the region's axes one call of the runtime can take.
    template<typename TDim>
    std::size_t nativeAxes(Region<TDim> const& region, std::size_t maxPitchBytes)
    {
        auto const& axes = region.axes;
        if(region.axisCount == 0 || max(axes[0].targetPitch, axes[0].sourcePitch) > maxPitchBytes)
            return 0;
        bool const slicesAreWholeRows = region.axisCount > 1 && axes[1].targetPitch % axes[0].targetPitch == 0
                                     && axes[1].sourcePitch % axes[0].sourcePitch == 0;
        return slicesAreWholeRows ? 2 : 1;
    }

    //! Issues `submit(stream, target, source)` for each part of `innerAxes` axes, and lends the buffers to the queue.
    template<typename TApi, typename TDim, typename TSubmit>
    void submitParts(
        QueueState<TApi>& queue,
        char const* call,
        Region<TDim> const& region,
        std::size_t innerAxes,
        TSubmit submit)
    {
        queue.hold(region.targetOwner);
        queue.hold(region.sourceOwner);
        auto const submission = queue.open(call);
        auto const stream = static_cast<typename TApi::Stream_t>(submission);
        region.forEachPart(innerAxes, [&](char* to, char const* from) { check<TApi>(submit(stream, to, from), call); });
    }

    template<typename TApi>
    typename TApi::PitchedPtr_t pitched(char const* start, std::size_t rowPitch, std::size_t slicePitch)
    {
        return {const_cast<char*>(start), rowPitch, rowPitch, slicePitch / rowPitch};
    }

    //! The parameters of a copy of the first one or two axes.
    template<typename TApi, typename TParameters, typename TDim>
    TParameters boxOf(Region<TDim> const& region, std::size_t innerAxes, char* to, char const* from)
    {
        Axis const rows = region.axes[0];
        Axis const onlySlice{1, rows.count * rows.targetPitch, rows.count * rows.sourcePitch};
        Axis const slices = innerAxes == 2 ? region.axes[1] : onlySlice;
        TParameters box{};
        box.dstPtr = pitched<TApi>(to, rows.targetPitch, slices.targetPitch);
        box.srcPtr = pitched<TApi>(from, rows.sourcePitch, slices.sourcePitch);
        box.extent = {region.runBytes, rows.count, slices.count};
        return box;
    }

    template<typename TApi>
    bool isPageable(char const* address, QueueState<TApi>& queue)
    {
        queue.prepare("memcpy");
        return TApi::deviceAddress(address) == nullptr;
    }

    //! The runtime may read pageable memory at the call, before a host task ahead of the copy has written it.
    //! Through an event, that may be a task of any queue.
    template<typename TApi>
    void awaitWritersOf(char const* source, QueueState<TApi>& queue)
    {
        if(HostTasks::pending() != 0 && !queue.isCapturing() && isPageable(source, queue))
            check<TApi>(TApi::streamSynchronize(queue.open("memcpy")), "memcpy");
    }

    //! Only the calls that name both devices reach another GPU's pool memory.
    template<typename TApi, typename TDim>
    void copyBetweenGpus(QueueState<TApi>& queue, Region<TDim> const& region)
    {
        constexpr bool copiesBoxes = requires { typename TApi::Memcpy3DPeerParms_t; };
        auto const innerAxes = copiesBoxes ? nativeAxes(region, stateOf(queue.device()).maxPitchBytes) : 0;
        auto const submit = [&](auto stream, char* to, char const* from)
        {
            if constexpr(copiesBoxes)
                if(innerAxes != 0)
                {
                    auto box = boxOf<TApi, typename TApi::Memcpy3DPeerParms_t>(region, innerAxes, to, from);
                    box.dstDevice = region.targetGpu;
                    box.srcDevice = region.sourceGpu;
                    return TApi::memcpy3DPeerAsync(&box, stream);
                }
            return TApi::memcpyPeerAsync(to, region.targetGpu, from, region.sourceGpu, region.runBytes, stream);
        };
        submitParts(queue, "memcpy", region, innerAxes, submit);
    }

    template<typename TApi, typename TDim>
    void copy(QueueState<TApi>& queue, Region<TDim> const& region)
    {
        int const ownGpu = queue.device().getNativeHandle();
        bool const isPeerCopy = region.targetGpu != noGpu && region.sourceGpu != noGpu
                             && (region.targetGpu != ownGpu || region.sourceGpu != ownGpu);
        // The runtime captures no peer copy. It stages one of pageable memory, and cannot be trusted to repeat that.
        if(queue.isRecording() && (isPeerCopy || isPageable(region.source, queue) || isPageable(region.target, queue)))
            return queue.recordStep([&queue, region] { copy(queue, region); });
        if(isPeerCopy)
            return copyBetweenGpus(queue, region);
        awaitWritersOf(region.source, queue);
        auto const innerAxes = nativeAxes(region, stateOf(queue.device()).maxPitchBytes);
        auto const submit = [&](auto stream, char* to, char const* from)
        {
            auto const bytes = region.runBytes;
            if(innerAxes == 0)
                return TApi::memcpyAsync(to, from, bytes, TApi::memcpyDefault, stream);
            auto const [rows, toPitch, fromPitch] = region.axes[0];
            if(innerAxes == 1)
                return TApi::memcpy2DAsync(to, toPitch, from, fromPitch, bytes, rows, TApi::memcpyDefault, stream);
            auto box = boxOf<TApi, typename TApi::Memcpy3DParms_t>(region, innerAxes, to, from);
            box.kind = static_cast<decltype(box.kind)>(TApi::memcpyDefault);
            return TApi::memcpy3DAsync(&box, stream);
        };
        submitParts(queue, "memcpy", region, innerAxes, submit);
    }

    template<typename TApi, typename TDim>
    void set(QueueState<TApi>& queue, Region<TDim> const& region, std::uint8_t byte)
    {
        auto const innerAxes = nativeAxes(region, stateOf(queue.device()).maxPitchBytes);
        auto const submit = [&](auto stream, char* to, char const*)
        {
            if(innerAxes == 0)
                return TApi::memsetAsync(to, byte, region.runBytes, stream);
            auto const& rows = region.axes[0];
            if(innerAxes == 1)
                return TApi::memset2DAsync(to, rows.targetPitch, byte, region.runBytes, rows.count, stream);
            auto const& slices = region.axes[1];
            typename TApi::Extent_t const box{region.runBytes, rows.count, slices.count};
            return TApi::memset3DAsync(pitched<TApi>(to, rows.targetPitch, slices.targetPitch), byte, box, stream);
        };
        submitParts(queue, "memset", region, innerAxes, submit);
    }

#if ALPAKA_DETAIL_GPU_LANGUAGE
    //! An element as plain bytes, so that filling asks nothing of its type, and like types share one kernel.
    template<std::size_t TSize, std::size_t TAlignment>
    struct alignas(TAlignment) Pattern
    {
        unsigned char bytes[TSize];
    };

    template<typename TPattern>
    __global__ void fillKernel(char* start, std::size_t width, Axis rows, Axis slices, TPattern pattern)
    {
        std::size_t const blockWidth = blockDim.x;
        std::size_t const blockHeight = blockDim.y;
        for(std::size_t z = blockIdx.z; z < slices.count; z += gridDim.z)
            for(auto y = blockIdx.y * blockHeight + threadIdx.y; y < rows.count; y += gridDim.y * blockHeight)
            {
                auto* const row = reinterpret_cast<TPattern*>(start + z * slices.targetPitch + y * rows.targetPitch);
                for(auto x = blockIdx.x * blockWidth + threadIdx.x; x < width; x += gridDim.x * blockWidth)
                    row[x] = pattern;
            }
    }

    template<typename TApi, typename TDim, typename TElem>
    void fill(QueueState<TApi>& queue, Region<TDim> const& region, TElem const& value)
    {
        auto pattern = bitCast<Pattern<sizeof(TElem), alignof(TElem)>>(value);
        auto width = region.runBytes / sizeof(TElem);
        auto rows = region.axes[0];
        auto slices = region.axes[1];

        auto const blocksFor = [](std::size_t count, unsigned threads)
        { return static_cast<unsigned>(min<std::size_t>(core::divCeil<std::size_t>(count, threads), 65535)); };
        auto const across = static_cast<unsigned>(std::bit_ceil(min<std::size_t>(width, 256)));
        dim3 const threads{across, 256 / across, 1};
        dim3 const blocks{blocksFor(width, threads.x), blocksFor(rows.count, threads.y), blocksFor(slices.count, 1)};

        auto const submit = [&](auto stream, char* to, char const*)
        {
            void* arguments[] = {static_cast<void*>(&to), &width, &rows, &slices, &pattern};
            auto const* const kernel = reinterpret_cast<void const*>(&fillKernel<decltype(pattern)>);
            return TApi::launchKernel(kernel, blocks, threads, arguments, std::size_t{0}, stream);
        };
        submitParts(queue, "fill", region, 2, submit);
    }
#else
    template<typename TApi, typename TDim, typename TElem>
    void fill(QueueState<TApi>&, Region<TDim> const&, TElem const&)
    {
        static_assert(sizeof(TElem) == 0, "alpaka::fill runs a kernel on a GPU; compile this file as CUDA or HIP");
    }
#endif
}
