// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! HIP's vectors have arithmetic, lane by lane; CUDA's do not. A program's own operators take precedence.

#include <alpaka/dialect/VectorTypes.hpp>

#include <type_traits>

namespace alpaka::detail::dialect
{
    template<typename T>
    concept BuiltInVector = requires { typename T::IsBuiltInVector; };

    template<typename TOperand, typename TVector>
    concept OperandOf = std::is_same_v<TOperand, TVector> || std::is_arithmetic_v<TOperand>;

    //! Returns one lane of a vector. A scalar counts as a vector with that value in every lane.
    template<typename T>
    __host__ __device__ constexpr auto& laneOf(T& value, [[maybe_unused]] unsigned lane)
    {
        if constexpr(requires { value.w; })
            return lane == 0 ? value.x : lane == 1 ? value.y : lane == 2 ? value.z : value.w;
        else if constexpr(requires { value.z; })
            return lane == 0 ? value.x : lane == 1 ? value.y : value.z;
        else if constexpr(requires { value.y; })
            return lane == 0 ? value.x : value.y;
        else if constexpr(requires { value.x; })
            return value.x;
        else
            return value;
    }

    template<typename TVector, typename TA, typename TB, typename TOp>
    __host__ __device__ constexpr TVector byLanes(TA const& a, TB const& b, TOp op)
    {
        using Lane = decltype(TVector::x);
        TVector result{};
        for(unsigned lane = 0; lane != sizeof(TVector) / sizeof(Lane); ++lane)
            laneOf(result, lane)
                = static_cast<Lane>(op(static_cast<Lane>(laneOf(a, lane)), static_cast<Lane>(laneOf(b, lane))));
        return result;
    }
}

#define ALPAKA_DETAIL_OPERATOR(op) \
    template<alpaka::detail::dialect::BuiltInVector T, alpaka::detail::dialect::OperandOf<T> TOther> \
    __host__ __device__ constexpr T operator op(T const& a, TOther const& b) \
    { \
        return alpaka::detail::dialect::byLanes<T>(a, b, [](auto x, auto y) { return x op y; }); \
    } \
    template<typename TNumber, alpaka::detail::dialect::BuiltInVector T> \
    requires std::is_arithmetic_v<TNumber> \
    __host__ __device__ constexpr T operator op(TNumber const& a, T const& b) \
    { \
        return alpaka::detail::dialect::byLanes<T>(a, b, [](auto x, auto y) { return x op y; }); \
    } \
    template<alpaka::detail::dialect::BuiltInVector T, alpaka::detail::dialect::OperandOf<T> TOther> \
    __host__ __device__ constexpr T& operator op##=(T & a, TOther const& b) \
    { \
        return a = a op b; \
    }

ALPAKA_DETAIL_OPERATOR(+)
ALPAKA_DETAIL_OPERATOR(-)
ALPAKA_DETAIL_OPERATOR(*)
ALPAKA_DETAIL_OPERATOR(/)
ALPAKA_DETAIL_OPERATOR(%)
ALPAKA_DETAIL_OPERATOR(&)
ALPAKA_DETAIL_OPERATOR(|)
ALPAKA_DETAIL_OPERATOR(^)
ALPAKA_DETAIL_OPERATOR(<<)
ALPAKA_DETAIL_OPERATOR(>>)

#undef ALPAKA_DETAIL_OPERATOR

template<alpaka::detail::dialect::BuiltInVector T>
__host__ __device__ constexpr T operator-(T const& a)
{
    return alpaka::detail::dialect::byLanes<T>(a, a, [](auto x, auto) { return -x; });
}

template<alpaka::detail::dialect::BuiltInVector T>
__host__ __device__ constexpr bool operator==(T const& a, T const& b)
{
    for(unsigned lane = 0; lane != sizeof(T) / sizeof(a.x); ++lane)
        if(alpaka::detail::dialect::laneOf(a, lane) != alpaka::detail::dialect::laneOf(b, lane))
            return false;
    return true;
}
