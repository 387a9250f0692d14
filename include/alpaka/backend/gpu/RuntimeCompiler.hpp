// SPDX-License-Identifier: MPL-2.0

#pragma once

namespace alpaka::detail::gpu
{
    //! A back end's compiler library. vendor/CudaRtc.hpp describes the members.
    template<typename TApi>
    struct RuntimeCompiler;
}
