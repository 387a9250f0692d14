// SPDX-License-Identifier: MPL-2.0

// Every shape of texture object, at random coordinates and in every mode.

#include "textures.h"

struct Line
{
    __device__ double operator()(cudaTextureObject_t line, unsigned seed) const
    {
        return tex1D<float>(line, coordinate(seed, scale));
    }

    int scale;
};

struct Plane
{
    __device__ double operator()(cudaTextureObject_t plane, unsigned seed) const
    {
        float2 texel;
        tex2D(&texel, plane, coordinate(seed, scale), coordinate(seed + 1, scale));
        return texel.x - 2.0 * texel.y;
    }

    int scale;
};

template<typename T>
struct Colours
{
    __device__ double operator()(cudaTextureObject_t plane, unsigned seed) const
    {
        double const mix = mixChannels(tex2D<T>(plane, coordinate(seed), coordinate(seed + 1)));
        return isfinite(mix) ? mix : -1; // random bits may be a half that is no number
    }
};

struct Gather
{
    __device__ double operator()(cudaTextureObject_t plane, unsigned seed) const
    {
        float const x = coordinate(seed);
        float const y = coordinate(seed + 1);
        return mixChannels(tex2Dgather<uchar4>(plane, x, y)) - mixChannels(tex2Dgather<uchar4>(plane, y, x, 1)) / 4;
    }
};

struct Memory
{
    __device__ double operator()(cudaTextureObject_t memory, unsigned seed) const
    {
        return tex1Dfetch<int2>(memory, static_cast<int>(coordinate(seed, 100))).y;
    }
};

struct Layers
{
    __device__ double operator()(cudaTextureObject_t layers, unsigned seed) const
    {
        int const layer = static_cast<int>(seed % 5) - 1;
        if(areLines)
            return tex1DLayered<float>(layers, coordinate(seed), layer);
        return tex2DLayered<float>(layers, coordinate(seed), coordinate(seed + 1), layer);
    }

    bool areLines;
};

struct Cube
{
    // The longest component is a power of two, since a GPU's division by any other is not exact.
    __device__ double operator()(cudaTextureObject_t cube, unsigned seed) const
    {
        float v[3] = {coordinate(seed) - 0.5F, coordinate(seed + 1) - 0.5F, coordinate(seed + 2) - 0.5F};
        v[seed % 3] = seed % 8 == 0 ? 1 : -1;
        if(isLayered)
            return texCubemapLayered<float>(cube, v[0], v[1], v[2], static_cast<int>(seed % 7) - 1);
        return texCubemap<float>(cube, v[0], v[1], v[2]);
    }

    bool isLayered;
};

void sampleMemory()
{
    auto const values = randomValues<float>(std::size_t{2} * 11 * 7, 251);
    void* memory = nullptr;
    size_t pitch = 0;
    size_t const rowBytes = 11 * sizeof(float2);
    CHECK(cudaMallocPitch(&memory, &pitch, rowBytes, 7));
    CHECK(cudaMemcpy2D(memory, pitch, values.data(), rowBytes, rowBytes, 7, cudaMemcpyHostToDevice));
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {memory, cudaCreateChannelDesc<float2>(), 11, 7, pitch};
    sample("pitched memory", Plane{1}, resource, modes(cudaFilterModeLinear, cudaAddressModeMirror, 1));

    CHECK(cudaMemcpy(memory, randomValues<int>(128, 251).data(), 512, cudaMemcpyHostToDevice));
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {memory, cudaCreateChannelDesc<int2>(), 500};
    sample("linear memory", Memory{}, resource, modes(cudaFilterModePoint, cudaAddressModeClamp, 0));
    CHECK(cudaFree(memory));
}

void sampleFormats()
{
    auto const run = [](char const* name, auto fetch, cudaChannelFormatDesc format, int filter, int read)
    {
        cudaArray_t array = randomArray<unsigned char>(format, {9, 5, 0});
        cudaTextureDesc reading = modes(filter, cudaAddressModeBorder, 1, read);
        float const border[] = {0.3F, -0.6F, 7, 0.875F};
        for(int k = 0; k != 4; ++k)
            reading.borderColor[k] = border[k];
        sample(name, fetch, resourceOf(array), reading);
        CHECK(cudaFreeArray(array));
    };
    run("char4", Colours<char4>{}, cudaCreateChannelDesc<char4>(), 0, 0);
    run("ushort2", Colours<ushort4>{}, cudaCreateChannelDesc<ushort2>(), 0, 0);
    run("uint4", Colours<uint4>{}, cudaCreateChannelDesc<uint4>(), 0, 0);
    run("half4", Colours<float4>{}, cudaCreateChannelDescHalf4(), 0, 0);
    run("normalised char4", Colours<float4>{}, cudaCreateChannelDesc<char4>(), 0, 1);
    run("normalised uchar", Colours<float4>{}, cudaCreateChannelDesc<unsigned char>(), 1, 1);
    run("normalised short4", Colours<float4>{}, cudaCreateChannelDesc<short4>(), 1, 1);
    run("normalised ushort4", Colours<float4>{}, cudaCreateChannelDesc<ushort4>(), 1, 1);
}

int main()
{
    auto const floats = cudaCreateChannelDesc<float>();
    cudaArray_t line = randomArray<float>(floats, {13, 0, 0});
    cudaArray_t plane = randomArray<float>(cudaCreateChannelDesc<float2>(), {11, 7, 0});
    cudaArray_t bytes = randomArray<unsigned char>(cudaCreateChannelDesc<uchar2>(), {6, 5, 0}, cudaArrayTextureGather);
    cudaArray_t lines = randomArray<float>(floats, {9, 0, 3}, cudaArrayLayered);
    cudaArray_t planes = randomArray<float>(floats, {9, 4, 3}, cudaArrayLayered);
    cudaArray_t cube = randomArray<float>(floats, {5, 5, 6}, cudaArrayCubemap);
    cudaArray_t cubes = randomArray<float>(floats, {4, 4, 18}, cudaArrayCubemap | cudaArrayLayered);

    for(int address = 0; address != 4; ++address)
    {
        for(int filter = 0; filter != 2; ++filter)
        {
            sample("line", Line{13}, resourceOf(line), modes(filter, address, 0));
            sample("line", Line{1}, resourceOf(line), modes(filter, address, 1));
            sample("plane", Plane{9}, resourceOf(plane), modes(filter, address, 0));
            sample("plane", Plane{1}, resourceOf(plane), modes(filter, address, 1));
            sample("layers of lines", Layers{true}, resourceOf(lines), modes(filter, address, 1));
            sample("layers of planes", Layers{false}, resourceOf(planes), modes(filter, address, 1));
            sample("cubemap", Cube{false}, resourceOf(cube), modes(filter, address, 1));
        }
        sample("gather", Gather{}, resourceOf(bytes), modes(cudaFilterModePoint, address, 1));
    }
    cudaTextureDesc reading = modes(cudaFilterModeLinear, cudaAddressModeClamp, 0);
    sample("layers of cubemaps", Cube{true}, resourceOf(cubes), reading);
    reading.seamlessCubemap = 1;
    sample("seamless cubemaps", Cube{true}, resourceOf(cubes), reading);
    for(cudaArray_t array : {line, plane, bytes, lines, planes, cube, cubes})
        CHECK(cudaFreeArray(array));

    sampleMemory();
    sampleFormats();
}
