// SPDX-License-Identifier: MPL-2.0

// Samples a volume, copies to and from arrays in every way, and makes the mistakes that the runtime must refuse.

#include "textures.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations" // cudaMemcpyToArray and its kin

constexpr auto up = cudaMemcpyHostToDevice;
constexpr auto down = cudaMemcpyDeviceToHost;
constexpr auto across = cudaMemcpyDeviceToDevice;

struct Volume
{
    __device__ double operator()(cudaTextureObject_t volume, unsigned seed) const
    {
        return tex3D<float>(volume, coordinate(seed), coordinate(seed + 1), coordinate(seed + 2));
    }
};

void print(char const* name, std::vector<float> const& values)
{
    std::printf("%s:", name);
    for(float const value : values)
        std::printf(" %g", value);
    std::printf("\n");
}

void copyBoxes(cudaArray_t volume, cudaStream_t stream)
{
    cudaChannelFormatDesc format{};
    cudaExtent extent{};
    unsigned flags = 9;
    CHECK(cudaArrayGetInfo(&format, &extent, &flags, volume));
    std::printf(
        "%zu x %zu x %zu of %d bits, kind %d, flags %u\n",
        extent.width,
        extent.height,
        extent.depth,
        format.x,
        format.f,
        flags);

    cudaArray_t other = randomArray<float>(format, {4, 4, 4});
    cudaPitchedPtr memory{};
    CHECK(cudaMalloc3D(&memory, make_cudaExtent(16, 4, 4)));
    std::vector<float> box(54, -1);
    // Beside an array, a position in plain memory counts texels, not bytes.
    cudaMemcpy3DParms const copies[]
        = {{volume, {3, 2, 1}, {}, other, {1, 1, 2}, {}, {2, 2, 2}, across},
           {other, {}, {}, nullptr, {}, memory, {4, 4, 4}, cudaMemcpyDefault},
           {nullptr, {0, 1, 1}, memory, other, {}, {}, {3, 3, 3}, across},
           {other, {0, 0, 1}, {}, nullptr, {4, 0, 1}, {box.data(), 24, 6, 3}, {2, 3, 2}, down}};
    for(auto const& copy : copies)
        CHECK(cudaMemcpy3DAsync(&copy, stream));
    CHECK(cudaStreamSynchronize(stream));
    print("box", box);
    CHECK(cudaFree(memory.ptr));
    CHECK(cudaFreeArray(other));
}

void copyRows(cudaStream_t stream)
{
    auto const format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    cudaArray_t wide = randomArray<float>(format, {5, 3, 0});
    cudaArray_t tall = randomArray<float>(format, {3, 5, 0});
    std::vector<float> const source{-1, -2, -3, -4, -5, -6, -7, -8};
    std::vector<float> all(15);

    CHECK(cudaMemcpy2DToArrayAsync(wide, 8, 1, source.data(), 16, 8, 2, up, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaMemcpy2DArrayToArray(tall, 0, 3, wide, 4, 1, 12, 2, across));
    CHECK(cudaMemcpy2DFromArray(all.data(), 12, tall, 0, 0, 12, 5, down));
    print("rows", all);

    // These run on from one row into the next.
    CHECK(cudaMemcpyToArray(tall, 8, 0, source.data(), 32, up));
    CHECK(cudaMemcpyArrayToArray(wide, 12, 0, tall, 4, 1, 36, across));
    CHECK(cudaMemcpyToArrayAsync(wide, 0, 0, source.data(), 4, up, stream));
    CHECK(cudaMemcpyFromArrayAsync(all.data(), wide, 0, 0, 60, down, stream));
    CHECK(cudaMemcpy2DFromArrayAsync(&all[13], 4, tall, 8, 0, 4, 2, down, stream));
    CHECK(cudaStreamSynchronize(stream));
    print("runs", all);
    CHECK(cudaMemcpyFromArray(all.data(), tall, 4, 2, 28, down));
    print("runs", all);

    SHOW(cudaMemcpy2DToArray(wide, 0, 0, all.data(), 20, 20, 4, up));
    SHOW(cudaMemcpy2DToArray(wide, 4, 0, all.data(), 20, 20, 3, up));
    SHOW(cudaMemcpy2DToArray(wide, 0, 0, all.data(), 16, 20, 3, up));
    SHOW(cudaMemcpy2DToArray(wide, 0, 0, all.data(), 20, 20, 3, down));
    SHOW(cudaMemcpy2DToArray(wide, 0, 0, all.data(), 20, 0, 3, up));
    SHOW(cudaMemcpy2DToArray(wide, 0, 0, nullptr, 20, 20, 3, up));
    SHOW(cudaMemcpy2DToArray(nullptr, 0, 0, all.data(), 20, 20, 3, up));
    SHOW(cudaMemcpy2DFromArray(all.data(), 20, wide, 0, 0, 20, 3, up));
    SHOW(cudaMemcpy2DArrayToArray(wide, 0, 0, tall, 0, 0, 8, 2, up));
    SHOW(cudaMemcpyToArray(wide, 4, 0, all.data(), 60, up));
    SHOW(cudaMemcpyToArray(wide, 24, 0, all.data(), 4, up));
    auto const copy = [&](cudaArray_t from, size_t pitch, cudaExtent extent, cudaMemcpyKind kind)
    {
        cudaMemcpy3DParms const box{from, {}, {all.data(), pitch, 5, 3}, wide, {}, {}, extent, kind};
        return cudaMemcpy3D(&box);
    };
    SHOW(copy(nullptr, 20, {5, 3, 2}, up));
    SHOW(copy(nullptr, 20, {5, 3, 0}, up));
    SHOW(copy(nullptr, 16, {5, 3, 1}, up));
    SHOW(copy(nullptr, 20, {5, 3, 1}, down));
    SHOW(copy(tall, 20, {1, 1, 1}, across));
    CHECK(cudaFreeArray(wide));
    CHECK(cudaFreeArray(tall));
}

cudaError_t allocate(cudaExtent extent, unsigned flags = 0, cudaChannelFormatDesc format = cudaCreateChannelDesc<int>())
{
    cudaArray_t array = nullptr;
    cudaError_t const error = cudaMalloc3DArray(&array, &format, extent, flags);
    CHECK(cudaFreeArray(array));
    return error;
}

cudaError_t create(cudaResourceDesc const& resource, int filter = 0, int read = 0)
{
    cudaTextureDesc reading = modes(filter, cudaAddressModeMirror, 0, read);
    cudaTextureObject_t object = 0;
    if(cudaError_t const error = cudaCreateTextureObject(&object, &resource, &reading, nullptr))
        return error;
    cudaResourceDesc told{};
    reading = {};
    CHECK(cudaGetTextureObjectResourceDesc(&told, object));
    CHECK(cudaGetTextureObjectTextureDesc(&reading, object));
    std::printf("(type %d, filter %d, address %d) ", told.resType, reading.filterMode, reading.addressMode[0]);
    return cudaDestroyTextureObject(object);
}

void makeMistakes(cudaArray_t volume)
{
    SHOW(allocate({0, 0, 0}));
    SHOW(allocate({4, 0, 4}));
    SHOW(allocate({4, 4, 0}, cudaArrayLayered));
    SHOW(allocate({4, 4, 2049}, cudaArrayLayered));
    SHOW(allocate({4, 5, 6}, cudaArrayCubemap));
    SHOW(allocate({4, 4, 12}, cudaArrayCubemap));
    SHOW(allocate({4, 4, 4}, cudaArrayTextureGather));
    SHOW(allocate({4, 4, 0}, 1 << 12));
    SHOW(allocate({131072, 0, 0}));
    SHOW(allocate({131072, 0, 0}, cudaArraySurfaceLoadStore));
    SHOW(allocate({131073, 0, 0}));
    SHOW(allocate({16384, 16384, 16384}));
    SHOW(allocate({4, 4, 0}, 0, cudaCreateChannelDesc<float3>()));
    SHOW(allocate({4, 4, 0}, 0, {8, 16, 0, 0, cudaChannelFormatKindUnsigned}));
    SHOW(allocate({4, 4, 0}, 0, {8, 0, 0, 0, cudaChannelFormatKindFloat}));
    cudaChannelFormatDesc format{};
    SHOW(cudaGetChannelDesc(&format, nullptr));
    SHOW(cudaGetChannelDesc(&format, volume));

    char* memory = nullptr;
    CHECK(cudaMalloc(&memory, 4096));
    auto const linear = [](void* start, cudaChannelFormatDesc texel)
    {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear = {start, texel, 64};
        return resource;
    };
    auto const pitched = [&](size_t pitch)
    {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D = {memory, format, 8, 8, pitch};
        return resource;
    };
    SHOW(create(resourceOf(volume), cudaFilterModeLinear));
    SHOW(create(resourceOf(volume), cudaFilterModePoint, cudaReadModeNormalizedFloat));
    SHOW(create(resourceOf(nullptr)));
    SHOW(create(linear(memory, cudaCreateChannelDesc<short>()), cudaFilterModeLinear));
    SHOW(create(linear(memory, cudaCreateChannelDesc<int>()), cudaFilterModePoint, cudaReadModeNormalizedFloat));
    SHOW(create(linear(memory + 512, format)));
    SHOW(create(linear(memory + 4, format)));
    SHOW(create(linear(nullptr, format)));
    SHOW(create(pitched(32)));
    SHOW(create(pitched(48)));
    SHOW(cudaDestroyTextureObject(0));
    CHECK(cudaFree(memory));
}

int main()
{
    cudaArray_t volume = randomArray<float>(cudaCreateChannelDesc<float>(), {7, 6, 5});
    for(int filter = 0; filter != 2; ++filter)
        for(int address = 0; address != 4; ++address)
            sample("volume", Volume{}, resourceOf(volume), modes(filter, address, 1));

    cudaStream_t stream = nullptr;
    CHECK(cudaStreamCreate(&stream));
    copyBoxes(volume, stream);
    copyRows(stream);
    CHECK(cudaStreamDestroy(stream));
    makeMistakes(volume);
    CHECK(cudaFreeArray(volume));
}
