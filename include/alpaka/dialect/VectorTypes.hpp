// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! char1 to double4, with CUDA's sizes and alignments, and dim3.

#include <alpaka/dialect/Qualifiers.hpp>

// Kernels read arrays of any type through these, to get wide accesses.
#define ALPAKA_DETAIL_VECTOR(Name, alignment, ...) \
    struct __attribute__((aligned(alignment), may_alias)) Name \
    { \
        using IsBuiltInVector = void; \
        __VA_ARGS__; \
    }

#define ALPAKA_DETAIL_VECTOR4(Name, T, alignment) \
    ALPAKA_DETAIL_VECTOR(Name, alignment, T x, y, z, w); \
    __host__ __device__ constexpr Name make_##Name(T x, T y, T z, T w) \
    { \
        return {x, y, z, w}; \
    }

#define ALPAKA_DETAIL_VECTORS(Stem, T) \
    ALPAKA_DETAIL_VECTOR(Stem##1, sizeof(T), T x); \
    ALPAKA_DETAIL_VECTOR(Stem##2, 2 * sizeof(T), T x, y); \
    ALPAKA_DETAIL_VECTOR(Stem##3, sizeof(T), T x, y, z); \
    __host__ __device__ constexpr Stem##1 make_##Stem##1(T x) \
    { \
        return {x}; \
    } \
    __host__ __device__ constexpr Stem##2 make_##Stem##2(T x, T y) \
    { \
        return {x, y}; \
    } \
    __host__ __device__ constexpr Stem##3 make_##Stem##3(T x, T y, T z) \
    { \
        return {x, y, z}; \
    } \
    ALPAKA_DETAIL_VECTOR4(Stem##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

// CUDA 13 prefers names that state the alignment.
#define ALPAKA_DETAIL_WIDE_VECTORS(Stem, T) \
    ALPAKA_DETAIL_VECTORS(Stem, T) \
    ALPAKA_DETAIL_VECTOR4(Stem##4_16a, T, 16) \
    ALPAKA_DETAIL_VECTOR4(Stem##4_32a, T, 32)

ALPAKA_DETAIL_VECTORS(char, signed char)
ALPAKA_DETAIL_VECTORS(uchar, unsigned char)
ALPAKA_DETAIL_VECTORS(short, short)
ALPAKA_DETAIL_VECTORS(ushort, unsigned short)
ALPAKA_DETAIL_VECTORS(int, int)
ALPAKA_DETAIL_VECTORS(uint, unsigned)
ALPAKA_DETAIL_VECTORS(float, float)
ALPAKA_DETAIL_WIDE_VECTORS(long, long)
ALPAKA_DETAIL_WIDE_VECTORS(ulong, unsigned long)
ALPAKA_DETAIL_WIDE_VECTORS(longlong, long long)
ALPAKA_DETAIL_WIDE_VECTORS(ulonglong, unsigned long long)
ALPAKA_DETAIL_WIDE_VECTORS(double, double)

#undef ALPAKA_DETAIL_VECTOR
#undef ALPAKA_DETAIL_VECTOR4
#undef ALPAKA_DETAIL_VECTORS
#undef ALPAKA_DETAIL_WIDE_VECTORS

struct dim3
{
    unsigned x, y, z;

    __host__ __device__ constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width)
        , y(height)
        , z(depth)
    {
    }

    __host__ __device__ constexpr dim3(uint3 sides) : dim3(sides.x, sides.y, sides.z)
    {
    }

    //! Converts from `threadIdx` and the other built-in variables.
    template<typename TBuiltIn, typename = typename TBuiltIn::IsBuiltInVariable>
    __host__ __device__ constexpr dim3(TBuiltIn const& sides) : dim3(sides.x, sides.y, sides.z)
    {
    }

    __host__ __device__ constexpr operator uint3() const
    {
        return {x, y, z};
    }
};
