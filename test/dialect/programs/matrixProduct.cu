// SPDX-License-Identifier: MPL-2.0

// A tiled product, with shared arrays in a template and sides that are no multiple of the tile.

#include "support.h"

template<typename T, int Tile>
__global__ void __launch_bounds__(Tile* Tile) multiply(T* c, T const* a, T const* b, int rows, int inner, int columns)
{
    __shared__ T left[Tile][Tile], right[Tile][Tile];
    int const tx = threadIdx.x, ty = threadIdx.y;
    int const row = blockIdx.y * Tile + ty, column = blockIdx.x * Tile + tx;
    T sum = 0;
    for(int start = 0; start < inner; start += Tile)
    {
        left[ty][tx] = row < rows && start + tx < inner ? a[row * inner + start + tx] : 0;
        right[ty][tx] = start + ty < inner && column < columns ? b[(start + ty) * columns + column] : 0;
        __syncthreads();
#pragma unroll
        for(int k = 0; k < Tile; ++k)
            sum += left[ty][k] * right[k][tx];
        __syncthreads();
    }
    if(row < rows && column < columns)
        c[row * columns + column] = sum;
}

template<typename T, int Tile>
void run(char const* name, int rows, int inner, int columns)
{
    auto const a = randomValues<T>(size_t(rows) * inner, 10, 1), b = randomValues<T>(size_t(inner) * columns, 10, 2);
    std::vector<T> expected(size_t(rows) * columns);
    for(int i = 0; i < rows * columns; ++i)
        for(int k = 0; k < inner; ++k)
            expected[i] += a[i / columns * inner + k] * b[k * columns + i % columns];

    DeviceArray<T> const left(a), right(b), product(expected.size());
    dim3 const blockDim(Tile, Tile), gridDim((columns + Tile - 1) / Tile, (rows + Tile - 1) / Tile);
    multiply<T, Tile><<<gridDim, blockDim>>>(product, left, right, rows, inner, columns);
    compare(name, product.download(), expected);
}

int main()
{
    run<float, 16>("float, tile 16", 35, 41, 29);
    run<double, 32>("double, tile 32", 33, 34, 31);
}
