// SPDX-License-Identifier: MPL-2.0

#include "scale.cuh"

// shift.hip has a variable of this name too.
__constant__ int operand = FACTOR;

__global__ void multiply(int* values)
{
    values[threadIdx.x] *= operand;
}

void scale(int* values, int count)
{
    multiply<<<1, count>>>(values);
}
