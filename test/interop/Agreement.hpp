// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Compiles only if our types are the vendor's. Include it behind <alpaka/interop.hpp> and the vendor's headers.

#include <type_traits>

namespace test
{
    template<typename TApi, typename TKind, typename TNative>
    inline constexpr bool is = std::is_same_v<alpaka::interop::Native<TApi, TKind>, TNative>
                            && std::is_same_v<typename alpaka::interop::Traits<TApi, TKind>::Accepted, TNative>;

    template<
        typename TApi,
        typename TDevice,
        typename TContext,
        typename TQueue,
        typename TEvent,
        typename TBuffer,
        typename TModule>
    inline constexpr bool agrees
        = is<TApi, alpaka::interop::Device, TDevice> && is<TApi, alpaka::interop::Context, TContext>
       && is<TApi, alpaka::interop::Queue, TQueue> && is<TApi, alpaka::interop::Event, TEvent>
       && is<TApi, alpaka::interop::Buffer, TBuffer> && is<TApi, alpaka::interop::Module, TModule>;

#ifdef HIP_VERSION
    static_assert(agrees<alpaka::ApiHipRt, hipDevice_t, hipCtx_t, hipStream_t, hipEvent_t, void*, hipModule_t>);
#else
    static_assert(agrees<alpaka::ApiCudaRt, int, CUcontext, cudaStream_t, cudaEvent_t, void*, CUmodule>);
    static_assert(agrees<alpaka::ApiCudaDriver, CUdevice, CUcontext, CUstream, CUevent, CUdeviceptr, CUmodule>);
#endif
}
