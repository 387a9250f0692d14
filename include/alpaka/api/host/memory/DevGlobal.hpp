// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Variables at namespace scope that kernels can use, one per accelerator type.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/memory/Transfer.hpp>
#include <alpaka/api/host/memory/Views.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>

#include <memory>
#include <type_traits>

// Without relocatable device code a GPU variable cannot be shared between files, so each file has its own.
// With it, the runtime of HIP 5.2 aborts at start-up if the host code of more than one file names the variable.
#if !ALPAKA_DETAIL_GPU_LANGUAGE
#    define ALPAKA_DETAIL_GLOBAL_IN(space) inline
#elif defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)
#    define ALPAKA_DETAIL_GLOBAL_IN(space) space inline
#else
#    define ALPAKA_DETAIL_GLOBAL_IN(space) space static
#endif

// clang-format off
#define ALPAKA_STATIC_ACC_MEM_GLOBAL template<typename TAcc> ALPAKA_DETAIL_GLOBAL_IN(__device__)
#define ALPAKA_STATIC_ACC_MEM_CONSTANT template<typename TAcc> ALPAKA_DETAIL_GLOBAL_IN(__constant__)

// clang-format on

namespace alpaka
{
    //! Declare it after one of the two macros above. Kernels call `get()`; the host uses memcpy.
    template<typename TAcc, typename T>
    struct DevGlobal
    {
        ALPAKA_FN_HOST_ACC T& get()
        {
            return value;
        }

        ALPAKA_FN_HOST_ACC T* operator&()
        {
            return &value;
        }

        std::remove_const_t<T> value;
    };
}

namespace alpaka::detail
{
    //! `variable` on the queue's device, as a dense view of the given shape.
    template<typename TElem, typename TQueue, typename TAcc, typename T, typename TExtent>
    ALPAKA_DETAIL_PER_LIBRARY auto viewOfGlobal(
        TQueue const& queue,
        DevGlobal<TAcc, T>& variable,
        TExtent const& extent)
    {
        static_assert(
            std::is_same_v<Dev<TAcc>, Dev<TQueue>>,
            "alpaka::memcpy: use a queue of the accelerator that the device global belongs to");
        if(auto const bytes = layOut("memcpy", sizesOf("memcpy", extent), sizeof(TElem)).bytes; bytes > sizeof(T))
            fail(
                {"alpaka::memcpy: extent ",
                 getExtents(extent),
                 " spans ",
                 bytes,
                 " bytes, and the device global has ",
                 sizeof(T),
                 "; pass a smaller extent"});
        void* const address = MemoryOps<Dev<TQueue>>::globalAddress(getDev(queue), std::addressof(variable));
        return createView(getDev(queue), static_cast<std::remove_const_t<TElem>*>(address), extent);
    }
}

namespace alpaka
{
    template<typename TQueue, typename TAcc, typename T, detail::View TSource, typename TExtent>
    ALPAKA_DETAIL_PER_LIBRARY void memcpy(
        TQueue& queue,
        DevGlobal<TAcc, T>& target,
        TSource const& source,
        TExtent const& extent)
    {
        memcpy(queue, detail::viewOfGlobal<Elem<TSource>>(queue, target, extent), source, extent);
    }

    template<typename TQueue, typename TAcc, typename T, detail::View TSource>
    ALPAKA_DETAIL_PER_LIBRARY void memcpy(TQueue& queue, DevGlobal<TAcc, T>& target, TSource const& source)
    {
        memcpy(queue, target, source, getExtents(source));
    }

    template<typename TQueue, detail::View TTarget, typename TAcc, typename T, typename TExtent>
    ALPAKA_DETAIL_PER_LIBRARY void memcpy(
        TQueue& queue,
        TTarget&& target,
        DevGlobal<TAcc, T>& source,
        TExtent const& extent)
    {
        memcpy(queue, target, detail::viewOfGlobal<Elem<TTarget>>(queue, source, extent), extent);
    }

    template<typename TQueue, detail::View TTarget, typename TAcc, typename T>
    ALPAKA_DETAIL_PER_LIBRARY void memcpy(TQueue& queue, TTarget&& target, DevGlobal<TAcc, T>& source)
    {
        memcpy(queue, target, source, getExtents(target));
    }
}
