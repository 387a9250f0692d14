// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/vec/Vec.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace alpaka::meta
{
    //! Whether `T` is a C array, a std::array, a std::vector or a Vec.
    template<typename T>
    struct IsArrayOrVector : std::bool_constant<std::is_array_v<T> || isVec<T>>
    {
    };

    template<typename T, std::size_t N>
    struct IsArrayOrVector<std::array<T, N>> : std::true_type
    {
    };

    template<typename T, typename TAllocator>
    struct IsArrayOrVector<std::vector<T, TAllocator>> : std::true_type
    {
    };
}
