// SPDX-License-Identifier: MPL-2.0

// The texture and surface references that CUDA 12 removed. Under nvcc, objects with the same modes take their place.

#include "textures.h"

#ifdef __ALPAKA_CC__
#    define EITHER(reference, object) reference
texture<int> numbers;
texture<float, 1> line(1, cudaFilterModeLinear, cudaAddressModeMirror);
texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> image;
texture<float, 2, cudaReadModeElementType> pitched;
texture<unsigned char, 3, cudaReadModeNormalizedFloat> volume;
texture<float, cudaTextureType1DLayered> lines;
texture<float, cudaTextureType2DLayered> planes;
texture<float, cudaTextureTypeCubemap> cube;
texture<float, cudaTextureTypeCubemapLayered> cubes;
surface<void, 2> canvas;
surface<void, cudaSurfaceType2DLayered> canvases;
#else
#    define EITHER(reference, object) object
#endif

enum Form
{
    fetch,
    oneD,
    twoD,
    gather,
    twoDInMemory,
    threeD,
    layered1D,
    layered2D,
    cubemap,
    layeredCubemap,
    surface2D,
    layeredSurface
};

struct Use
{
    __device__ double operator()([[maybe_unused]] unsigned long long object, unsigned seed) const
    {
        float const x = coordinate(seed);
        float const y = coordinate(seed + 1);
        float const z = coordinate(seed + 2);
        int const k = static_cast<int>(seed % 3);
        int word = 0;
        switch(form)
        {
        case fetch:
            return EITHER(tex1Dfetch(numbers, int(x * 50)), tex1Dfetch<int>(object, int(x * 50)));
        case oneD:
            return EITHER(tex1D(line, x), tex1D<float>(object, x));
        case twoD:
            return mixChannels(EITHER(tex2D(image, x, y), tex2D<float4>(object, x, y)));
        case gather:
            return mixChannels(EITHER(tex2Dgather(image, x, y, 2), tex2Dgather<float4>(object, x, y, 2)));
        case twoDInMemory:
            return EITHER(tex2D(pitched, 8 * x, 8 * y), tex2D<float>(object, 8 * x, 8 * y));
        case threeD:
            return EITHER(tex3D(volume, x, y, z), tex3D<float>(object, x, y, z));
        case layered1D:
            return EITHER(tex1DLayered(lines, 4 * x, k), tex1DLayered<float>(object, 4 * x, k));
        case layered2D:
            return EITHER(tex2DLayered(planes, 4 * x, y, k), tex2DLayered<float>(object, 4 * x, y, k));
        case cubemap:
            return EITHER(texCubemap(cube, x, -4, z), texCubemap<float>(object, x, -4, z));
        case layeredCubemap:
            return EITHER(texCubemapLayered(cubes, 4, y, z, k), texCubemapLayered<float>(object, 4, y, z, k));
        case surface2D:
            surf2Dwrite(static_cast<int>(seed), EITHER(canvas, object), static_cast<int>(seed), 1);
            surf2Dread(&word, EITHER(canvas, object), static_cast<int>(seed), 0);
            return word + surf2Dread<int>(EITHER(canvas, object), static_cast<int>(seed), 1);
        default:
            return surf2DLayeredread<float>(EITHER(canvases, object), 4 * int(4 * x), 1, k, cudaBoundaryModeClamp);
        }
    }

    Form form;
};

void use(char const* name, Form form, [[maybe_unused]] cudaResourceDesc resource, [[maybe_unused]] cudaTextureDesc how)
{
    unsigned long long object = 0;
#ifndef __ALPAKA_CC__
    if(form < surface2D)
        CHECK(cudaCreateTextureObject(&object, &resource, &how, nullptr));
    else
        CHECK(cudaCreateSurfaceObject(&object, &resource));
#endif
    summarise(name, Use{form}, object);
}

int main()
{
    auto const floats = cudaCreateChannelDesc<float>();
    auto const colours = cudaCreateChannelDesc<uchar4>();
    cudaArray_t const arrays[]
        = {randomArray<float>(floats, {13, 0, 0}),
           randomArray<unsigned char>(colours, {9, 7, 0}, cudaArrayTextureGather),
           randomArray<unsigned char>(cudaCreateChannelDesc<unsigned char>(), {4, 5, 6}),
           randomArray<float>(floats, {5, 0, 3}, cudaArrayLayered),
           randomArray<float>(floats, {5, 2, 3}, cudaArrayLayered | cudaArraySurfaceLoadStore),
           randomArray<float>(floats, {4, 4, 6}, cudaArrayCubemap),
           randomArray<float>(floats, {4, 4, 18}, cudaArrayCubemap | cudaArrayLayered),
           randomArray<int>(cudaCreateChannelDesc<int>(), {2048, 2, 0}, cudaArraySurfaceLoadStore)};
    int* words = nullptr;
    float* rows = nullptr;
    CHECK(cudaMalloc(&words, 400));
    CHECK(cudaMalloc(&rows, 512));
    CHECK(cudaMemcpy(words, randomValues<int>(100, 251).data(), 400, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(rows, randomValues<float>(128, 251).data(), 512, cudaMemcpyHostToDevice));

    size_t offset = 0;
#ifdef __ALPAKA_CC__
    CHECK(cudaBindTexture(nullptr, numbers, words));
    CHECK(cudaBindTextureToArray(line, arrays[0]));
    image.normalized = true;
    image.addressMode[0] = image.addressMode[1] = cudaAddressModeWrap;
    CHECK(cudaBindTextureToArray(image, arrays[1], colours));
    pitched.addressMode[0] = pitched.addressMode[1] = cudaAddressModeBorder;
    CHECK(cudaBindTexture2D(nullptr, &pitched, rows, &floats, 11, 8, 64));
    volume.normalized = true;
    volume.filterMode = cudaFilterModeLinear;
    CHECK(cudaBindTextureToArray(&volume, arrays[2], &volume.channelDesc));
    CHECK(cudaBindTextureToArray(lines, arrays[3]));
    CHECK(cudaBindTextureToArray(planes, arrays[4]));
    CHECK(cudaBindTextureToArray(cube, arrays[5]));
    CHECK(cudaBindTextureToArray(cubes, arrays[6]));
    CHECK(cudaBindSurfaceToArray(canvas, arrays[7]));
    CHECK(cudaBindSurfaceToArray(canvases, arrays[4], floats));
    image.filterMode = cudaFilterModeLinear; // a mode may also be set after binding
#endif
    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypePitch2D;
    memory.res.pitch2D = {rows, floats, 11, 8, 64};
    use("tex2D in memory", twoDInMemory, memory, modes(0, cudaAddressModeBorder, 0));
    auto const plain = modes(0, cudaAddressModeClamp, 0);
    memory.resType = cudaResourceTypeLinear;
    memory.res.linear = {words, cudaCreateChannelDesc<int>(), 400};
    use("tex1Dfetch", fetch, memory, plain);
    use("tex1D", oneD, resourceOf(arrays[0]), modes(1, cudaAddressModeMirror, 1));
    use("tex2D", twoD, resourceOf(arrays[1]), modes(1, cudaAddressModeWrap, 1, 1));
    use("tex2Dgather", gather, resourceOf(arrays[1]), modes(1, cudaAddressModeWrap, 1, 1));
    use("tex3D", threeD, resourceOf(arrays[2]), modes(1, cudaAddressModeClamp, 1, 1));
    use("tex1DLayered", layered1D, resourceOf(arrays[3]), plain);
    use("tex2DLayered", layered2D, resourceOf(arrays[4]), plain);
    use("texCubemap", cubemap, resourceOf(arrays[5]), plain);
    use("texCubemapLayered", layeredCubemap, resourceOf(arrays[6]), plain);
    use("surf2Dwrite, surf2Dread", surface2D, resourceOf(arrays[7]), plain);
    use("surf2DLayeredread", layeredSurface, resourceOf(arrays[4]), plain);

    // A pointer that is not aligned is bound from the aligned address before it.
#ifdef __ALPAKA_CC__
    CHECK(cudaBindTexture(&offset, numbers, words + 5, 40));
    CHECK(cudaGetTextureAlignmentOffset(&offset, numbers));
#else
    offset = 20;
#endif
    std::printf("offset %zu\n", offset);
    memory.res.linear.sizeInBytes = 60;
    use("tex1Dfetch, bound again", fetch, memory, plain);

#ifdef __ALPAKA_CC__
    CHECK(cudaUnbindTexture(numbers));
    CHECK(cudaUnbindTexture(&image));
    bool const refuses = cudaBindTexture(nullptr, numbers, words + 5, 40) == cudaErrorInvalidValue
                      && cudaGetTextureAlignmentOffset(&offset, numbers) == cudaErrorInvalidTextureBinding
                      && cudaBindTextureToArray(image, arrays[0]) == cudaErrorInvalidNormSetting;
    CHECK(refuses && cudaGetLastError() != cudaSuccess ? cudaSuccess : cudaErrorUnknown);
#else
    CHECK(cudaMemset(words, 0, 400));
#endif
    use("tex1Dfetch, unbound", fetch, memory, plain);
    for(cudaArray_t array : arrays)
        CHECK(cudaFreeArray(array));
    CHECK(cudaFree(words));
    CHECK(cudaFree(rows));
}
