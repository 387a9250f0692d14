// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <cstdint>

#if BOOST_ARCH_PTX
namespace alpaka::detail::gpu
{
    //! An address in shared memory, as PTX's instructions take it.
    __device__ ALPAKA_FN_INLINE std::uint32_t sharedAddress(void const* address)
    {
        return static_cast<std::uint32_t>(__cvta_generic_to_shared(address));
    }
}
#endif
