// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the kernel's functions on textures and on surfaces share.

#include <alpaka/dialect/Qualifiers.hpp>
#include <alpaka/dialect/host/Errors.hpp>

//! These are host-device functions, so that clang's GPU modes object only to one that a kernel uses.
#define ALPAKA_DETAIL_TEXTURE_FUNCTION __host__ __device__ inline

#define ALPAKA_DETAIL_SPREAD(...) __VA_ARGS__

namespace alpaka::detail::dialect
{
    //! Ends the calling thread, and with it the launch, with this error.
    [[noreturn]] __host__ __device__ void failAccess(cudaError_t error, char const* cause);

    //! What a texture or surface object points to. `TUse` defers the assertion.
    template<typename T, typename TUse>
    ALPAKA_DETAIL_TEXTURE_FUNCTION T const& objectAt(unsigned long long object)
    {
        static_assert(
            !ALPAKA_DETAIL_DIALECT_ON_GPU || sizeof(TUse) == 0,
            "alpaka: textures and surfaces on a GPU need the vendor's headers");
        // Only `--check` validates the object, since a call that may throw keeps the compiler from hoisting code out of
        // the thread loop.
#ifdef ALPAKA_DETAIL_DIALECT_CHECKED
        if(object == 0)
            failAccess(cudaErrorIllegalAddress, "a texture or surface that is neither created nor bound");
#endif
        return *reinterpret_cast<T const*>(object);
    }
}
