// SPDX-License-Identifier: MPL-2.0

#include "Transfers.hpp"

#include "Allocations.hpp"
#include "Arrays.hpp"

#include <alpaka/core/Integer.hpp>

#include <cstring>
#include <memory>
#include <vector>

namespace alpaka::detail::dialect
{
    namespace
    {
        bool isEmpty(cudaExtent extent)
        {
            return extent.width == 0 || extent.height == 0 || extent.depth == 0;
        }

        char* rowOf(Rows const& rows, std::size_t slice, std::size_t row)
        {
            return static_cast<char*>(const_cast<void*>(rows.first)) + slice * rows.slicePitch + row * rows.rowPitch;
        }

        void forEachRow(cudaExtent extent, auto const& visit)
        {
            for(std::size_t slice = 0; slice != extent.depth; ++slice)
                for(std::size_t row = 0; row != extent.height; ++row)
                    visit(slice, row);
        }

        void copyNow(Rows const& to, Rows const& from, cudaExtent extent)
        {
            forEachRow(extent, [&](auto z, auto y) { std::memmove(rowOf(to, z, y), rowOf(from, z, y), extent.width); });
        }

        //! Refuses a box that leaves its allocation. Returns false if it lies in the host's pageable memory, which the
        //! runtime does not know.
        bool checkBounds(Rows const& rows, cudaExtent extent, bool mustBeOnDevice)
        {
            require(rows.first != nullptr);
            auto const around = allocationAround(rows.first);
            if(!around)
            {
                require(rows.isOnDevice || !mustBeOnDevice || isGlobalVariable(rows.first, false));
                return rows.isOnDevice;
            }
            auto room = around->bytesFrom(rows.first);
            for(auto const needed :
                {saturatingProduct(extent.depth - 1, rows.slicePitch),
                 saturatingProduct(extent.height - 1, rows.rowPitch),
                 extent.width})
            {
                require(needed <= room);
                room -= needed;
            }
            return true;
        }

        void fillBox(Rows rows, int value, cudaExtent extent, Timing timing)
        {
            if(isEmpty(extent))
                return;
            checkBounds(rows, extent, true);
            auto const fillRow = [=](auto z, auto y) { std::memset(rowOf(rows, z, y), value, extent.width); };
            enqueueOnDevice(timing.stream, timing.pace, [=] { forEachRow(extent, fillRow); });
        }

        Rows partOf(Symbol symbol, std::size_t offset, std::size_t bytes, bool isWritten)
        {
            auto const* const variable = static_cast<char const*>(const_cast<void const*>(symbol.address));
            require(isGlobalVariable(variable, isWritten), cudaErrorInvalidSymbol);
            require(symbol.bytes == 0 || (offset <= symbol.bytes && bytes <= symbol.bytes - offset));
            return {.first = variable + offset, .isOnDevice = true};
        }

        cudaError_t copy1D(void* to, void const* from, std::size_t bytes, cudaMemcpyKind kind, Timing timing)
        {
            return call([&] { copyBox({to}, {from}, {bytes, 1, 1}, kind, timing); });
        }

        cudaError_t copy2D(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind kind, Timing timing)
        {
            return call(
                [&]
                {
                    require(extent.width <= min(to.rowPitch, from.rowPitch), cudaErrorInvalidPitchValue);
                    copyBox(to, from, extent, kind, timing);
                });
        }

        cudaError_t copy3D(cudaMemcpy3DParms const* parameters, Timing timing)
        {
            return call(
                [&]
                {
                    auto const& copy = out(parameters);
                    if(copy.srcArray != nullptr || copy.dstArray != nullptr)
                        return copyWithArrays(copy, timing);
                    copyBox(
                        rowsOf(copy.dstPtr, copy.dstPos, copy.extent),
                        rowsOf(copy.srcPtr, copy.srcPos, copy.extent),
                        copy.extent,
                        copy.kind,
                        timing);
                });
        }

        cudaError_t copyPeer(void* to, int toDevice, void const* from, int fromDevice, std::size_t bytes, Timing timing)
        {
            auto const error = call(
                [&]
                {
                    requireDevice(toDevice);
                    requireDevice(fromDevice);
                });
            return error != cudaSuccess ? error : copy1D(to, from, bytes, cudaMemcpyDeviceToDevice, timing);
        }

        cudaError_t copyWithSymbol(
            Symbol symbol,
            bool isWritten,
            void const* other,
            std::size_t bytes,
            std::size_t offset,
            cudaMemcpyKind kind,
            Timing timing)
        {
            return call(
                [&]
                {
                    auto const part = partOf(symbol, offset, bytes, isWritten);
                    auto const backwards = isWritten ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
                    require(kind != backwards && kind != cudaMemcpyHostToHost, cudaErrorInvalidMemcpyDirection);
                    copyBox(
                        isWritten ? part : Rows{other}, isWritten ? Rows{other} : part, {bytes, 1, 1}, kind, timing);
                });
        }

        cudaError_t fill2D(void* memory, std::size_t pitch, int value, cudaExtent extent, Timing timing)
        {
            return call(
                [&]
                {
                    require(extent.width <= pitch);
                    fillBox({memory, pitch}, value, extent, timing);
                });
        }

        cudaError_t fill3D(cudaPitchedPtr memory, int value, cudaExtent extent, Timing timing)
        {
            return call([&] { fillBox(rowsOf(memory, {}, extent), value, extent, timing); });
        }
    }

    Rows rowsOf(cudaPitchedPtr const& memory, cudaPos position, cudaExtent extent)
    {
        require(extent.width <= memory.pitch, cudaErrorInvalidPitchValue);
        require(position.x <= memory.pitch - extent.width);
        require(position.z + extent.depth <= 1 || position.y + extent.height <= memory.ysize);
        Rows rows{memory.ptr, memory.pitch, memory.pitch * memory.ysize};
        rows.first = rowOf(rows, position.z, position.y) + position.x;
        return rows;
    }

    void copyBox(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind kind, Timing timing)
    {
        require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
        if(isEmpty(extent))
            return;
        bool const isWithinDevice = kind == cudaMemcpyDeviceToDevice;
        bool const isTargetKnown = checkBounds(to, extent, isWithinDevice || kind == cudaMemcpyHostToDevice);
        bool const isSourceKnown = checkBounds(from, extent, isWithinDevice || kind == cudaMemcpyDeviceToHost);

        // As in CUDA, the program may use its ordinary memory again as soon as the call returns.
        std::shared_ptr<std::vector<char>> staged;
        if(!isTargetKnown || (!isSourceKnown && isIdle(timing.stream)))
            timing.pace = Pace::Blocking;
        else if(!isSourceKnown && timing.pace != Pace::Blocking)
        {
            staged = std::make_shared<std::vector<char>>(extent.width * extent.height * extent.depth);
            Rows const packed{staged->data(), extent.width, extent.width * extent.height};
            copyNow(packed, from, extent);
            from = packed;
        }
        enqueueOnDevice(timing.stream, timing.pace, [to, from, extent, staged] { copyNow(to, from, extent); });
    }
}

using namespace alpaka::detail::dialect;
using std::size_t;

// clang-format off
cudaError_t cudaMemcpy(void* to, void const* from, size_t bytes, cudaMemcpyKind kind)
{ return copy1D(to, from, bytes, kind, {}); }

cudaError_t cudaMemcpyAsync(void* to, void const* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream)
{ return copy1D(to, from, bytes, kind, stream); }

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, void const* from, size_t fromPitch, size_t width, size_t height,
    cudaMemcpyKind kind)
{ return copy2D({to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, {}); }

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, void const* from, size_t fromPitch, size_t width, size_t height,
    cudaMemcpyKind kind, cudaStream_t stream)
{ return copy2D({to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, stream); }

cudaError_t cudaMemcpy3D(cudaMemcpy3DParms const* copy)
{ return copy3D(copy, {}); }

cudaError_t cudaMemcpy3DAsync(cudaMemcpy3DParms const* copy, cudaStream_t stream)
{ return copy3D(copy, stream); }

cudaError_t cudaMemcpyPeer(void* to, int toDevice, void const* from, int fromDevice, size_t bytes)
{ return copyPeer(to, toDevice, from, fromDevice, bytes, {}); }

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, void const* from, int fromDevice, size_t bytes,
    cudaStream_t stream)
{ return copyPeer(to, toDevice, from, fromDevice, bytes, stream); }

cudaError_t cudaMemcpyToSymbol(Symbol to, void const* from, size_t bytes, size_t offset, cudaMemcpyKind kind)
{ return copyWithSymbol(to, true, from, bytes, offset, kind, {}); }

cudaError_t cudaMemcpyToSymbolAsync(Symbol to, void const* from, size_t bytes, size_t offset, cudaMemcpyKind kind,
    cudaStream_t stream)
{ return copyWithSymbol(to, true, from, bytes, offset, kind, stream); }

cudaError_t cudaMemcpyFromSymbol(void* to, Symbol from, size_t bytes, size_t offset, cudaMemcpyKind kind)
{ return copyWithSymbol(from, false, to, bytes, offset, kind, {}); }

cudaError_t cudaMemcpyFromSymbolAsync(void* to, Symbol from, size_t bytes, size_t offset, cudaMemcpyKind kind,
    cudaStream_t stream)
{ return copyWithSymbol(from, false, to, bytes, offset, kind, stream); }

cudaError_t cudaMemset(void* memory, int value, size_t bytes)
{ return fill2D(memory, bytes, value, {bytes, 1, 1}, {}); }

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream)
{ return fill2D(memory, bytes, value, {bytes, 1, 1}, stream); }

cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height)
{ return fill2D(memory, pitch, value, {width, height, 1}, {}); }

cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream)
{ return fill2D(memory, pitch, value, {width, height, 1}, stream); }

cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent)
{ return fill3D(memory, value, extent, {}); }

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent, cudaStream_t stream)
{ return fill3D(memory, value, extent, stream); }
// clang-format on
