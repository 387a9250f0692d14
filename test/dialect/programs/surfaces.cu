// SPDX-License-Identifier: MPL-2.0

// Writes and reads surfaces of every shape, inside and outside, and samples what was written.

#include "textures.h"

enum Shape
{
    line,
    plane,
    volume,
    lines,
    planes,
    cube,
    cubes
};

template<Shape TShape>
__global__ void paint(cudaSurfaceObject_t surface)
{
    // One column and one row more than there are.
    int const x = static_cast<int>(threadIdx.x * sizeof(short2));
    int const y = static_cast<int>(threadIdx.y);
    int const z = static_cast<int>(blockIdx.x);
    short2 const value = make_short2(static_cast<short>(x + 32 * y), static_cast<short>(-z));
    if((threadIdx.x + y + z) % 3 == 0)
        return;
    if(TShape == line && y == 0)
        surf1Dwrite(value, surface, x, cudaBoundaryModeZero);
    if(TShape == plane)
        surf2Dwrite(value, surface, x, y, cudaBoundaryModeZero);
    if(TShape == volume)
        surf3Dwrite(value, surface, x, y, z, cudaBoundaryModeZero);
    if(TShape == lines && y == 0)
        surf1DLayeredwrite(value, surface, x, z, cudaBoundaryModeZero);
    if(TShape == planes)
        surf2DLayeredwrite(value, surface, x, y, z, cudaBoundaryModeZero);
    if(TShape == cube)
        surfCubemapwrite(value, surface, x, y, z, cudaBoundaryModeZero);
    if(TShape == cubes)
        surfCubemapLayeredwrite(value, surface, x, y, z, cudaBoundaryModeZero);
}

template<Shape TShape, cudaSurfaceBoundaryMode TMode, typename T = int>
struct Read
{
    __device__ double operator()(cudaSurfaceObject_t surface, unsigned seed) const
    {
        int const x = static_cast<int>(coordinate(seed, 4)) * int{sizeof(T)};
        int const y = static_cast<int>(coordinate(seed + 1, 4));
        int const z = static_cast<int>(coordinate(seed + 2, TShape >= cube ? 10 : 3));
        T value{};
        if(TShape == line)
            value = surf1Dread<T>(surface, x, TMode);
        if(TShape == plane)
            surf2Dread(&value, surface, x, y, TMode);
        if(TShape == volume)
            value = surf3Dread<T>(surface, x, y, z, TMode);
        if(TShape == lines)
            surf1DLayeredread(&value, surface, x, z, TMode);
        if(TShape == planes)
            value = surf2DLayeredread<T>(surface, x, y, z, TMode);
        if(TShape == cube)
            value = surfCubemapread<T>(surface, x, y, z, TMode);
        if(TShape == cubes)
            value = surfCubemapLayeredread<T>(surface, x, y, z, TMode);
        return static_cast<double>(value % 100003);
    }
};

struct Sample
{
    __device__ double operator()(cudaTextureObject_t texture, unsigned seed) const
    {
        return tex2D<short2>(texture, coordinate(seed), coordinate(seed + 1)).x;
    }
};

__global__ void writeAt(cudaSurfaceObject_t surface, int x, bool clamps)
{
    if(clamps)
        surf2Dwrite(12345, surface, x, -3, cudaBoundaryModeClamp);
    else
        surf2Dwrite(12345, surface, x, 0);
}

template<Shape TShape>
void exercise(char const* name, cudaExtent extent, unsigned flags)
{
    cudaArray_t array = randomArray<short>(cudaCreateChannelDesc<short2>(), extent, flags | cudaArraySurfaceLoadStore);
    cudaResourceDesc resource = resourceOf(array);
    cudaSurfaceObject_t surface = 0;
    CHECK(cudaCreateSurfaceObject(&surface, &resource));
    paint<TShape><<<extent.depth + (extent.depth == 0), dim3(6, 6)>>>(surface);
    summarise(name, Read<TShape, cudaBoundaryModeZero>{}, surface);
    summarise("  clamped", Read<TShape, cudaBoundaryModeClamp>{}, surface);
    if constexpr(TShape == plane)
    {
        writeAt<<<1, 1>>>(surface, 400, true);
        summarise("  as bytes", Read<plane, cudaBoundaryModeClamp, unsigned char>{}, surface);
        summarise("  as pairs", Read<plane, cudaBoundaryModeClamp, long long>{}, surface);
        resource = {};
        CHECK(cudaGetSurfaceObjectResourceDesc(&resource, surface));
        sample("  as a texture", Sample{}, resource, modes(cudaFilterModePoint, cudaAddressModeWrap, 1));

        writeAt<<<1, 1>>>(surface, 16, false);
        SHOW(cudaDeviceSynchronize());
        writeAt<<<1, 1>>>(surface, 20, false);
        SHOW(cudaDeviceSynchronize());
        return CHECK(cudaDeviceReset()); // nothing else ends the error
    }
    CHECK(cudaDestroySurfaceObject(surface));
    CHECK(cudaFreeArray(array));
}

int main()
{
    exercise<line>("line", {5, 0, 0}, 0);
    exercise<volume>("volume", {5, 4, 3}, 0);
    exercise<lines>("layers of lines", {5, 0, 3}, cudaArrayLayered);
    exercise<planes>("layers of planes", {5, 4, 3}, cudaArrayLayered);
    exercise<cube>("cubemap", {5, 5, 6}, cudaArrayCubemap);
    exercise<cubes>("layers of cubemaps", {5, 5, 12}, cudaArrayCubemap | cudaArrayLayered);
    exercise<plane>("plane", {5, 4, 0}, 0);
}
