// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <type_traits>

namespace alpaka::detail
{
    template<typename TTarget, typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TTarget bitCast(T const& value)
    {
        static_assert(sizeof(TTarget) == sizeof(T));
        TTarget target;
        __builtin_memcpy(static_cast<void*>(&target), &value, sizeof(T));
        return target;
    }

    //! The unsigned integer as wide as `T`, in the spelling that the GPU vendors' functions take.
    template<typename T>
    using BitsOf = std::conditional_t<
        sizeof(T) <= 2,
        std::conditional_t<sizeof(T) == 1, unsigned char, unsigned short>,
        std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>>;
}
