// SPDX-License-Identifier: MPL-2.0

#include "scale.cuh"

#include <hip/hip_runtime.h>

__constant__ int operand = 4;

__global__ void add(int* values)
{
    values[threadIdx.x] += operand;
}

void shift(int* values, int count)
{
    hipLaunchKernelGGL(add, 1, count, 0, nullptr, values);
}
