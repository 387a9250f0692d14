// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! surf1Dread to surfCubemapLayeredwrite. `x` counts bytes.

#include <alpaka/dialect/texture/Access.hpp>
#include <alpaka/dialect/texture/Objects.hpp>
#include <alpaka/texture/Surface.hpp>

namespace alpaka::detail::dialect
{
    //! Returns the address to access, or null if the access is to be dropped.
    template<typename T>
    ALPAKA_DETAIL_TEXTURE_FUNCTION char* placeIn(
        cudaSurfaceObject_t object,
        cudaSurfaceBoundaryMode mode,
        int x,
        int y = 0,
        int z = 0)
    {
        constexpr int size = sizeof(T);
        static_assert(16 % size == 0, "alpaka: a surface is read and written in 1, 2, 4, 8 or 16 bytes");
        if(x % size != 0)
            failAccess(cudaErrorMisalignedAddress, "an x of a surface is no multiple of the size of the access");
        auto const& bytes = objectAt<sampling::Surface, T>(object);
        char* const place = sampling::locate(bytes, size, x, y, z, mode == cudaBoundaryModeClamp);
        if(place == nullptr && mode == cudaBoundaryModeTrap)
            failAccess(cudaErrorIllegalAddress, "an access outside a surface");
        return place;
    }
}

// Defines the read, the read into a pointer and the write of one shape. The rest are the x, row and slice to reach.
#define ALPAKA_DETAIL_SURFACE(shape, parameters, arguments, ...) \
    template<typename T> \
    ALPAKA_DETAIL_TEXTURE_FUNCTION void surf##shape##read( \
        T* result, \
        cudaSurfaceObject_t object, \
        ALPAKA_DETAIL_SPREAD parameters, \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) \
    { \
        T value{}; \
        if(char const* const place = alpaka::detail::dialect::placeIn<T>(object, mode, __VA_ARGS__)) \
            __builtin_memcpy(&value, place, sizeof(T)); \
        *result = value; \
    } \
    template<typename T> \
    ALPAKA_DETAIL_TEXTURE_FUNCTION T surf##shape##read( \
        cudaSurfaceObject_t object, \
        ALPAKA_DETAIL_SPREAD parameters, \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) \
    { \
        T value; \
        surf##shape##read(&value, object, ALPAKA_DETAIL_SPREAD arguments, mode); \
        return value; \
    } \
    template<typename T> \
    ALPAKA_DETAIL_TEXTURE_FUNCTION void surf##shape##write( \
        T value, \
        cudaSurfaceObject_t object, \
        ALPAKA_DETAIL_SPREAD parameters, \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) \
    { \
        if(char* const place = alpaka::detail::dialect::placeIn<T>(object, mode, __VA_ARGS__)) \
            __builtin_memcpy(place, &value, sizeof(T)); \
    }

ALPAKA_DETAIL_SURFACE(1D, (int x), (x), x)
ALPAKA_DETAIL_SURFACE(2D, (int x, int y), (x, y), x, y)
ALPAKA_DETAIL_SURFACE(3D, (int x, int y, int z), (x, y, z), x, y, z)
ALPAKA_DETAIL_SURFACE(1DLayered, (int x, int layer), (x, layer), x, 0, layer)
ALPAKA_DETAIL_SURFACE(2DLayered, (int x, int y, int layer), (x, y, layer), x, y, layer)
ALPAKA_DETAIL_SURFACE(Cubemap, (int x, int y, int face), (x, y, face), x, y, face)
ALPAKA_DETAIL_SURFACE(CubemapLayered, (int x, int y, int face), (x, y, face), x, y, face)

#undef ALPAKA_DETAIL_SURFACE
