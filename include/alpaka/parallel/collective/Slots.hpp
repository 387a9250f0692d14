// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Room for values of a trivially copyable type that may have neither a default constructor nor a neutral element.

#include <alpaka/core/Common.hpp>

namespace alpaka::detail
{
    //! An array for whose elements no constructor runs.
    template<typename T, unsigned TCount>
    union Slots
    {
        //! The bytes are zero, so that an unused slot can be copied.
        ALPAKA_FN_HOST_ACC Slots()
        {
            __builtin_memset(static_cast<void*>(this), 0, sizeof(Slots));
        }

        ALPAKA_FN_HOST_ACC T& operator[](unsigned index)
        {
            return m_values[index];
        }

        ALPAKA_FN_HOST_ACC T const& operator[](unsigned index) const
        {
            return m_values[index];
        }

    private:
        T m_values[TCount];
    };

    //! A `T` to be overwritten.
    template<typename T>
    ALPAKA_FN_HOST_ACC T blank()
    {
        return Slots<T, 1>{}[0];
    }

    //! A run of values combined into one. The run may be empty.
    template<typename T>
    struct Partial
    {
        T value = blank<T>();
        bool exists = false;

        //! The run with `next` after it.
        template<typename TOp>
        ALPAKA_FN_HOST_ACC T before(T const& next, TOp const& op) const
        {
            return exists ? static_cast<T>(op(value, next)) : next;
        }

        template<typename TOp>
        ALPAKA_FN_HOST_ACC void append(T const& next, TOp const& op)
        {
            value = before(next, op);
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
