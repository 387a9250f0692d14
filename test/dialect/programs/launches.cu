// SPDX-License-Identifier: MPL-2.0

// The ways to name a kernel, to pass its arguments and to launch it.

#include "support.h"

#include <utility>

#define LAUNCH_ONE(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

// clang-format off
__global__ void put(int* slot, int value = 7) { *slot = value; }
__global__ void negate(int* slot, int value) { *slot = -value; }
__global__ void overloaded(int* slot, int) { *slot = 1; }
__global__ void overloaded(int* slot, double) { *slot = 2; }
__global__ void change(int* slots, int2 own) { own.x += static_cast<int>(threadIdx.x); atomicAdd(slots, own.x); }
template<typename T> __global__ void sizeOf(int* slot, T, int const* optional) { *slot = sizeof(T) + (optional ? 100 : 0); }
template<typename... T> __global__ void total(int* slot, T... values) { *slot = (0 + ... + values); }
namespace outer::inner { template<int N> __global__ void constant(int* slot) { *slot = N; } }
template<typename T> constexpr unsigned one(int) { return 1; }
// clang-format on

using Kernel = void (*)(int*, int);

struct Holder
{
    Kernel kernel;

    void launch(int* slot) const
    {
        kernel<<<1, 1>>>(slot, 12);
    }
};

template<typename... TArguments>
void forward(TArguments&&... arguments)
{
    total<<<1, 1>>>(std::forward<TArguments>(arguments)...);
}

int main()
{
    DeviceArray<int> const slots(24);
    int* slot = slots;
    Kernel table[] = {put, negate};
    Holder const holder = {negate};

    // clang-format off
    put<<<1, 1>>>(slot++);
#ifndef __clang_analyzer__ // clang alone does not take the spaces that nvcc does
    put << < 1, 1 >> > (slot++, 'a');
#endif
    ::put<<<dim3{1, 1}, 4 >> 2, 0, nullptr>>>(
        slot++, // a comment with <<< in it
        3);
    LAUNCH_ONE(overloaded, slot++, 1.5F);
    if(slot != nullptr) (*table[1])<<<1, 1>>>(slot++, 4);
    table[0]<<<1, 1>>>(slot++, 5);
    table[0] = nullptr; // the launch has read it
    holder.launch(slot++);
    change<<<1, 3>>>(slot++, {10, 0});
    sizeOf<<<1, 1>>>(slot++, 1.0, 0); // NOLINT(modernize-use-nullptr)
    sizeOf<<<1, 1>>>(slot++, short{}, NULL); // NOLINT(modernize-use-nullptr)
    sizeOf<std::pair<int, std::pair<int, int>>><<<one<std::pair<int, std::pair<int, int>>>(0), 1>>>(slot++, {}, slots);
    forward(slot++, 1, 2, 3);
    outer::inner::constant<(9 > 2) + 20><<<1, 1>>>(slot++);
    // clang-format on

    int value = 30;
    void* arguments[] = {static_cast<void*>(&slot), &value};
    CHECK(cudaLaunchKernel(put, 1, 1, arguments));
    ++slot;
    CHECK(cudaLaunchKernel((void const*)table[1], dim3(1), dim3(1), arguments, 0, nullptr));
    ++slot;
    void* const erased = reinterpret_cast<void*>(&outer::inner::constant<31>);
    CHECK(cudaLaunchKernel(erased, 1, 1, arguments));
    ++slot;
#ifdef __ALPAKA_CC__ // CUDA 10 removed this form
    CHECK(cudaConfigureCall(1, 1));
    CHECK(cudaSetupArgument(slot, 0));
    CHECK(cudaSetupArgument(&value, sizeof(value), sizeof(slot)));
    CHECK(cudaLaunch((void*)put));
#else
    put<<<1, 1>>>(slot, value);
#endif

    auto const results = slots.download();
    for(int i = 0; i <= slot - slots.data(); ++i)
        printf("%d ", results[i]);
    puts("kernel<<<1, 1>>>() and extern __shared__ stay as they are in a string");
}
