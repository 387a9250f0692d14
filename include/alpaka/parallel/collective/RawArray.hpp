// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Storage for a bitwise copyable type that may have no default constructor.

#include <alpaka/core/Common.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! An array for whose elements no constructor runs.
    template<typename T, unsigned TCount>
    union RawArray
    {
        //! The bytes start as zeros, so that an unused element can be copied.
        ALPAKA_FN_HOST_ACC RawArray()
        {
            __builtin_memset(static_cast<void*>(this), 0, sizeof(RawArray));
        }

        ALPAKA_FN_HOST_ACC T& operator[](unsigned index)
        {
            return reinterpret_cast<T&>(m_values[index]);
        }

        ALPAKA_FN_HOST_ACC T const& operator[](unsigned index) const
        {
            return reinterpret_cast<T const&>(m_values[index]);
        }

    private:
        struct alignas(T) Bytes
        {
            unsigned char bytes[sizeof(T)];
        };

        //! A union that held a pair or a tuple itself could not be assigned.
        std::conditional_t<std::is_trivially_copyable_v<T>, T, Bytes> m_values[TCount];
    };

    //! Returns a `T` whose bytes are zero, as a placeholder that no operator will see.
    template<typename T>
    ALPAKA_FN_HOST_ACC T zeroed()
    {
        return RawArray<T, 1>{}[0];
    }
}
