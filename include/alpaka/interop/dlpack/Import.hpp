// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A tensor as a view or a buffer.

#include <alpaka/api/host/memory/Views.hpp>
#include <alpaka/interop/ForeignBuffer.hpp>
#include <alpaka/interop/dlpack/Types.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::tensor
{
    //! The host takes pinned memory too, and any CUDA device takes managed memory.
    inline void checkDevice(DLDevice actual, DLDevice wanted)
    {
        auto const type = actual.device_type;
        bool const suits = wanted.device_type == kDLCPU ? type == kDLCPU || type == kDLCUDAHost || type == kDLROCMHost
                         : type == kDLCUDAManaged       ? wanted.device_type == kDLCUDA
                                                  : type == wanted.device_type && actual.device_id == wanted.device_id;
        if(!suits)
            refuse({"the tensor is on ", nameOf(actual), ", not on ", nameOf(wanted), "; move it there"});
    }

    inline void checkElements(DLTensor const& tensor, DLDataType wanted, std::size_t rank)
    {
        if(auto const type = tensor.dtype; type.code != wanted.code || type.bits != wanted.bits || type.lanes != 1)
            refuse({"the tensor's elements are ", nameOf(type), ", not ", nameOf(wanted), "; convert it"});
        if(tensor.ndim != static_cast<int>(rank))
            refuse({"the tensor has ", tensor.ndim, " dimensions, not ", rank, "; reshape it"});
        if(rank != 0 && tensor.shape == nullptr)
            refuse({"the tensor's shape is null"});
    }

    template<typename TDim>
    Vec<TDim, std::int64_t> vecFrom(std::int64_t const* values)
    {
        Vec<TDim, std::int64_t> vec;
        for(std::int64_t& component : vec)
            component = *values++;
        return vec;
    }

    //! A view is row-major and may have gaps. The stride of a dimension of extent 1 is never used, and producers leave
    //! any value there, so such a dimension gets the pitch that leaves no gap.
    template<typename TDim>
    Sizes<TDim> pitchesFrom(std::int64_t const* strides, Sizes<TDim> const& extent, std::size_t elementBytes)
    {
        auto pitches = layOut("dlpack", extent, elementBytes).pitches;
        if(strides == nullptr || !extent.all())
            return pitches;
        auto const given = vecFrom<TDim>(strides);
        auto const refuseAs = [&](char const* fault)
        { refuse({"strides ", given, " for shape ", extent, " ", fault, "; make the tensor C-contiguous"}); };
        std::size_t spanned = elementBytes;
        for(std::size_t d = TDim::value; d-- != 0;)
        {
            pitches[d] = extent[d] == 1 ? spanned : saturatingProduct(static_cast<std::size_t>(given[d]), elementBytes);
            if(extent[d] == 1)
                continue;
            if(given[d] <= 0)
                refuseAs(given[d] < 0 ? "are negative" : "broadcast one element to many");
            if(pitches[d] < spanned)
                refuseAs("are transposed, or overlap");
            if(TDim::value == 1 && pitches[d] != spanned)
                refuseAs("leave gaps in a one-dimensional array");
            auto const reach = saturatingProduct(pitches[d], extent[d] - 1);
            if(reach > largestObjectBytes - spanned)
                refuseAs("exceed the address space");
            spanned += reach;
        }
        return pitches;
    }

    //! Before DLPack 1.0 a tensor cannot say that it is read-only.
    template<typename TElem>
    void checkHeader(DLManagedTensor const&)
    {
    }

#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
    template<typename TElem>
    void checkHeader(DLManagedTensorVersioned const& managed)
    {
        if(managed.version.major != DLPACK_MAJOR_VERSION)
            refuse({"the tensor is of DLPack ", managed.version.major, ", not ", DLPACK_MAJOR_VERSION});
        if(!std::is_const_v<TElem> && (managed.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0)
            refuse({"the tensor is read-only; pass a writable one, or import const elements"});
    }
#endif

    template<typename TManaged>
    void destroy(void* erased) noexcept
    {
        if(auto* const managed = static_cast<TManaged*>(erased); managed->deleter != nullptr)
            managed->deleter(managed);
    }
}

namespace alpaka::dlpack
{
    //! A view of a tensor of `N` dimensions on the device of `where`. It owns nothing, and has std::size_t indices.
    //! Throws a Refusal for another element type, rank or device, and for strides that no view can have.
    template<typename T, std::size_t N, typename TWhere>
    [[nodiscard]] auto borrow(TWhere const& where, DLTensor const& tensor)
    {
        namespace rules = detail::tensor;
        using D = DimInt<N>;
        rules::checkDevice(tensor.device, deviceOf(where));
        rules::checkElements(tensor, rules::typeOf<T>, N);
        auto const shape = rules::vecFrom<D>(tensor.shape);
        for(auto const side : shape)
            if(side < 0)
                rules::refuse({"the tensor's shape ", shape, " is negative"});
        auto const extent = castVec<std::size_t>(shape);
        auto const pitches = rules::pitchesFrom(tensor.strides, extent, sizeof(T));
        auto const address = extent.all() ? reinterpret_cast<std::uintptr_t>(tensor.data) + tensor.byte_offset : 0;
        if(extent.all() && tensor.data == nullptr)
            rules::refuse({"the tensor has elements, but its data pointer is null"});
        if(address % alignof(T) != 0)
            rules::refuse({"the tensor's elements are not aligned to ", alignof(T), " bytes; copy it"});
        return ViewPlainPtr<Dev<TWhere>, T, D, std::size_t>{
            reinterpret_cast<T*>(address), getDev(where), extent, pitches};
    }
}

namespace alpaka::detail::tensor
{
    //! `dlpack::adopt`, with `release()` in place of the tensor's deleter.
    template<typename T, std::size_t N, typename TWhere, typename TManaged, typename TRelease>
    auto adopt(TWhere const& where, TManaged* managed, TRelease const& release)
    {
        if(managed == nullptr)
            refuse({"the tensor is null"});
        checkHeader<T>(*managed);
        auto view = dlpack::borrow<T, N>(where, managed->dl_tensor);
        void* const memory = const_cast<std::remove_const_t<T>*>(view.data());
        return foreignBuffer<T>(getDev(where), memory, view.extents(), pitchesOf(view), release);
    }
}

namespace alpaka::dlpack
{
    //! Like `borrow`, but returns a buffer that owns a DLManagedTensor or a DLManagedTensorVersioned. The tensor's
    //! deleter runs, on any thread, when the buffer and the work that was given it have gone. A refused tensor stays
    //! the caller's. A read-only tensor needs a const `T`, which gives a ConstBuf.
    template<typename T, std::size_t N, typename TWhere, typename TManaged>
    [[nodiscard]] auto adopt(TWhere const& where, TManaged* managed)
    {
        return detail::tensor::adopt<T, N>(where, managed, [managed] { detail::tensor::destroy<TManaged>(managed); });
    }
}
