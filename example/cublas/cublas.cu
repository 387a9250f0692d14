// SPDX-License-Identifier: MPL-2.0

//! \file
//! cuBLAS between two of our kernels. All three are in one stream, and the host waits only for the result.

#include "../support/ChosenBackEnd.hpp"

#include <alpaka/interop.hpp>
#include <alpaka/parallel.hpp>

#include <cublas_v2.h>

#include <cstdio>
#include <memory>
#include <stdexcept>

using Matrix = alpaka::Span<float, 2>;
using Index = alpaka::Vec<alpaka::DimInt<2>, int>;

constexpr int side = 200;

//! Small integers, so that the product is exact.
ALPAKA_FN_HOST_ACC float entry(int row, int column, int seed)
{
    return static_cast<float>((row * seed + column * column) % 7 - 3);
}

struct Fill
{
    ALPAKA_FN_ACC void operator()(Index at, Matrix a, Matrix b) const
    {
        a[at] = entry(at[0], at[1], 2);
        b[at] = entry(at[0], at[1], 5);
    }
};

struct Rectify
{
    ALPAKA_FN_ACC void operator()(Index at, Matrix c) const
    {
        c[at] = c[at] < 0 ? 0 : c[at];
    }
};

void check(cublasStatus_t status)
{
    if(status != CUBLAS_STATUS_SUCCESS)
        throw std::runtime_error{cublasGetStatusString(status)};
}

bool multiply(alpaka::Executor<alpaka::TagGpuCudaRt> const& ex)
{
    cublasHandle_t handle = nullptr;
    check(cublasCreate(&handle));
    std::shared_ptr<cublasContext> const owned{handle, &cublasDestroy};

    Index const extent{side, side};
    auto a = alpaka::alloc<float>(ex, extent);
    auto b = alpaka::alloc<float>(ex, extent);
    auto c = alpaka::alloc<float>(ex, extent);
    auto const pitch = static_cast<int>(alpaka::getPitchesInBytes(c)[0] / sizeof(float));

    // cuBLAS reads columns where we have rows, so the factors change places.
    auto const gemm = [&](cudaStream_t stream, float* product, float const* left, float const* right)
    {
        float const one = 1;
        float const zero = 0;
        check(cublasSetStream(handle, stream));
        check(cublasSgemm(
            handle,
            CUBLAS_OP_N,
            CUBLAS_OP_N,
            side,
            side,
            side,
            &one,
            right,
            pitch,
            left,
            pitch,
            &zero,
            product,
            pitch));
    };

    alpaka::forEach(ex, extent, Fill{}, a, b);
    alpaka::interop::enqueueNative(ex, gemm, c, a, b);
    alpaka::forEach(ex, extent, Rectify{}, c);
    auto const result = alpaka::download(ex, c);

    int wrong = 0;
    for(int cell = 0; cell != side * side; ++cell)
    {
        float sum = 0;
        for(int k = 0; k != side; ++k)
            sum += entry(cell / side, k, 2) * entry(k, cell % side, 5);
        wrong += result[static_cast<std::size_t>(cell)] != (sum < 0 ? 0 : sum) ? 1 : 0;
    }
    std::printf("%d of %d elements of max(A B, 0) are wrong\n", wrong, side * side);
    return wrong == 0;
}

int main()
{
    return example::onChosenBackEnd(multiply);
}
