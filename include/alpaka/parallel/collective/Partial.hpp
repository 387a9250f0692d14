// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The partial result of a reduction whose operator may have no identity.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Tuples.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! The combination of some consecutive values. It does not exist until it has a first one.
    template<typename T>
    struct Partial
    {
        T value = zeroed<T>();
        bool exists = false;

        //! Returns the combination of these values and then `next`.
        template<typename TOp>
        ALPAKA_FN_HOST_ACC T followedBy(T const& next, TOp const& op) const
        {
            return exists ? static_cast<T>(op(value, next)) : next;
        }

        template<typename TOp>
        ALPAKA_FN_HOST_ACC void append(T const& next, TOp const& op)
        {
            value = followedBy(next, op);
            exists = true;
        }

        template<typename TOp>
        ALPAKA_FN_HOST_ACC void append(Partial const& next, TOp const& op)
        {
            if(next.exists)
                append(next.value, op);
        }
    };
}

namespace alpaka
{
    template<typename T>
    struct IsKernelArgumentTriviallyCopyable<detail::Partial<T>> : std::bool_constant<detail::isBitwiseCopyable<T>>
    {
    };
}
