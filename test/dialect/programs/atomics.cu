// SPDX-License-Identifier: MPL-2.0

// Every atomic, a lock between blocks, and a program's own atomic from compare-and-swap.

#include "support.h"

struct Cells
{
    int sum, difference, least, greatest, exchanged, guarded, lock;
    unsigned up, down, ands, ors, xors, tickets;
    unsigned long long wide, wideLeast;
    float single, product;
    double twice;
    unsigned short narrow;
};

__device__ void multiply(float* address, float factor)
{
    int* const bits = reinterpret_cast<int*>(address);
    for(int seen = 0, assumed = 1; seen != assumed;)
    {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __float_as_int(__int_as_float(assumed) * factor));
    }
}

__global__ void update(Cells* cells)
{
    int const i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    unsigned const bits = scrambled(i);
    atomicAdd(&cells->sum, i);
    atomicSub(&cells->difference, 3);
    atomicMin(&cells->least, static_cast<int>(bits));
    atomicMax_system(&cells->greatest, static_cast<int>(bits));
    atomicAdd(&cells->tickets, atomicExch(&cells->exchanged, 5));
    atomicInc(&cells->up, 16);
    atomicDec(&cells->down, 136);
    atomicAnd(&cells->ands, ~(1U << i % 20));
    atomicOr(&cells->ors, 1U << i % 20);
    atomicXor(&cells->xors, bits);
    atomicAdd(&cells->wide, 1ULL << 33);
    atomicMin(&cells->wideLeast, 0x100000000ULL + bits);
    atomicAdd(&cells->single, 0.25F);
    atomicAdd(&cells->twice, 0.125);
    atomicCAS(&cells->narrow, static_cast<unsigned short>(0), static_cast<unsigned short>(9));
    if(i % 32 == 0)
        multiply(&cells->product, 2);

    if(threadIdx.x % 16 != 0)
        return;
    while(atomicCAS(&cells->lock, 0, 1) != 0)
        __nanosleep(50);
    __threadfence();
    auto volatile& guarded = cells->guarded;
    guarded = guarded + 1;
    __threadfence();
    atomicExch(&cells->lock, 0);
}

int main()
{
    Cells c = {};
    c.ands = ~0U;
    c.wideLeast = ~0ULL;
    c.product = 1;
    DeviceArray<Cells> const cells(std::vector<Cells>{c});
    update<<<5, 64>>>(cells);
    c = cells.download()[0];
    printf("%d %d %d %d %d %u\n", c.sum, c.difference, c.least, c.greatest, c.exchanged, c.tickets);
    printf("%u %u %x %x %x %llx %llx\n", c.up, c.down, c.ands, c.ors, c.xors, c.wide, c.wideLeast);
    printf("%g %g %g %d; under the lock %d\n", c.single, c.twice, c.product, c.narrow, c.guarded);
}
