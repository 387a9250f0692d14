// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Declares std::plus, std::less and the like without the rest of libstdc++'s <functional>, which is slow to compile.

#include <type_traits>

#if defined(__GLIBCXX__) && __has_include(<bits/stl_function.h>)
#    include <bits/stl_function.h>
#else
#    include <functional>
#endif

namespace alpaka::detail
{
    //! Whether `TOp` is `TStandard` for a `T`, or for any type.
    template<template<typename> class TStandard, typename TOp, typename T>
    inline constexpr bool isStandard = std::is_same_v<TOp, TStandard<void>> || std::is_same_v<TOp, TStandard<T>>;
}
