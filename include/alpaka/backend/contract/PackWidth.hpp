// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the size of `simd::Native`.

#include <cstddef>

namespace alpaka::detail
{
    //! The bytes of the pack that suits one thread of a device. The default is the widest access of a GPU's thread.
    //! A back end specialises this for its device, with the same value in every pass of the compiler.
    template<typename TDev>
    inline constexpr std::size_t nativePackBytes = 16;
}
