// SPDX-License-Identifier: MPL-2.0

// Three dimensions, and each kind of allocation.

#include "support.h"

__global__ void addCoordinates(cudaPitchedPtr volume)
{
    size_t const row = threadIdx.z * volume.ysize + threadIdx.y;
    reinterpret_cast<int*>(static_cast<char*>(volume.ptr) + row * volume.pitch)[threadIdx.x]
        += static_cast<int>(10000 * threadIdx.z + 1000 * threadIdx.y + 100 * threadIdx.x);
}

__global__ void twice(int* values)
{
    values[threadIdx.x] *= 2;
}

void threeDimensions()
{
    size_t const width = 7, height = 5, depth = 4, size = sizeof(int);
    cudaExtent const whole = make_cudaExtent(width * size, height, depth);
    auto host = randomValues<int>(width * height * depth, 100);
    cudaPitchedPtr volume;
    CHECK(cudaMalloc3D(&volume, whole));
    CHECK(cudaMemset3D(volume, 0, whole));
    CHECK(cudaMemset3DAsync(volume, 1, make_cudaExtent(size, 2, 2)));

    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(host.data(), width * size, width, height);
    copy.srcPos = make_cudaPos(size, 0, 1);
    copy.dstPtr = volume;
    copy.dstPos = make_cudaPos(2 * size, 2, 2);
    copy.extent = make_cudaExtent(3 * size, 3, 2);
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3DAsync(&copy));
    addCoordinates<<<1, dim3(width, height, depth)>>>(volume);

    copy = {nullptr, {}, volume, nullptr, {}, copy.srcPtr, whole, cudaMemcpyDeviceToHost};
    CHECK(cudaMemcpy3D(&copy));
    printf("volume: %x %d, digest %08x\n", host[0], host[(3 * height + 4) * width + 4], digestOf(host));
    CHECK(cudaFree(volume.ptr));
}

void describe(char const* name, void const* memory)
{
    cudaPointerAttributes attributes;
    CHECK(cudaPointerGetAttributes(&attributes, memory));
    printf("%s: type %d, on the device %d\n", name, attributes.type, attributes.devicePointer != nullptr);
}

int main()
{
    threeDimensions();

    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    int *mapped = nullptr, *alias = nullptr, *ordered = nullptr, *managed = nullptr;
    std::vector<int> registered(4096, 1), ordinary(8, 5);
    size_t const bytes = 8 * sizeof(int);
    CHECK(cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped));
    CHECK(cudaHostGetDevicePointer(&alias, mapped, 0));
    CHECK(cudaHostRegister(registered.data(), registered.size() * sizeof(int), cudaHostRegisterDefault));
    CHECK(cudaMallocAsync(&ordered, bytes, stream));
    CHECK(cudaMallocManaged(&managed, bytes));
    describe("pinned", mapped + 1);
    describe("registered", registered.data());
    describe("device", ordered + 1);
    describe("managed", managed);
    describe("ordinary", static_cast<void*>(&stream));

    CHECK(cudaMemcpyAsync(ordered, ordinary.data(), bytes, cudaMemcpyHostToDevice, stream));
    ordinary.assign(8, -1); // the call has taken its copy
    twice<<<1, 8, 0, stream>>>(ordered);
    CHECK(cudaMemsetAsync(ordered, 0, sizeof(int), stream));
    CHECK(cudaMemcpyAsync(mapped, ordered, bytes, cudaMemcpyDefault, stream));
    twice<<<1, 8, 0, stream>>>(alias);
    CHECK(cudaMemcpy2DAsync(registered.data(), 12, ordered, 8, 8, 4, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaMemcpyAsync(managed, ordered, bytes, cudaMemcpyDeviceToDevice, stream));
    CHECK(cudaFreeAsync(ordered, stream));
    CHECK(cudaStreamSynchronize(stream));
    printf(
        "%d %d; %d %d %d %d; %d\n",
        mapped[0],
        mapped[7],
        registered[0],
        registered[1],
        registered[2],
        registered[3],
        managed[7]);

    SHOW(cudaHostRegister(registered.data(), bytes, 0));
    SHOW(cudaHostUnregister(registered.data()));
    SHOW(cudaHostUnregister(registered.data()));
    size_t freeBytes = 0, totalBytes = 0;
    CHECK(cudaMemGetInfo(&freeBytes, &totalBytes));
    printf("some is free %d\n", freeBytes > 0 && freeBytes <= totalBytes);
    CHECK(cudaFreeHost(mapped));
    CHECK(cudaFree(managed));
    CHECK(cudaStreamDestroy(stream));
}
