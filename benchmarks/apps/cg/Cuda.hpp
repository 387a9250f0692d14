// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../CudaTwin.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>

namespace twin::cg
{
    inline constexpr int threads = 256;

    //! In slices of 32 interleaved rows.
    struct Matrix
    {
        int rows;
        int const* sliceStarts;
        int const* columns;
        double const* values;
    };

    //! The kernels that sum give a block this many rows, so that few atomics meet on one address.
    inline int rowsPerBlock(int n)
    {
        return std::clamp(n >> 22, 1, 4) * threads;
    }

    __device__ inline int firstRow(int perBlock)
    {
        return static_cast<int>(blockIdx.x * perBlock + threadIdx.x);
    }

    __device__ inline int endRow(int perBlock, int n)
    {
        return min(n, static_cast<int>(blockIdx.x + 1) * perBlock);
    }

    //! A scalar is a number from the host, or the address of one on the device.
    __device__ inline double valueOf(double scalar)
    {
        return scalar;
    }

    __device__ inline double valueOf(double const* scalar)
    {
        return __ldg(scalar);
    }

    __device__ inline void addOverBlock(double* total, double value)
    {
        __shared__ double ofWarps[threads / 32];
        for(int distance = 16; distance != 0; distance /= 2)
            value += __shfl_down_sync(~0U, value, distance);
        if(threadIdx.x % 32 == 0)
            ofWarps[threadIdx.x / 32] = value;
        __syncthreads();
        if(threadIdx.x != 0)
            return;
        for(int warp = 1; warp != threads / 32; ++warp)
            value += ofWarps[warp];
        atomicAdd(total, value);
    }

    static __global__ void start(
        int n,
        int perBlock,
        double* __restrict__ x,
        double* __restrict__ residual,
        double* __restrict__ direction,
        double const* __restrict__ b,
        double* norm)
    {
        double sum = 0;
        for(int i = firstRow(perBlock); i < endRow(perBlock, n); i += threads)
        {
            x[i] = 0;
            residual[i] = direction[i] = b[i];
            sum += b[i] * b[i];
        }
        addOverBlock(norm, sum);
    }

    static __global__ void multiply(
        int n,
        int perBlock,
        int const* __restrict__ sliceStarts,
        int const* __restrict__ columns,
        double const* __restrict__ values,
        double const* __restrict__ direction,
        double* __restrict__ product,
        double* curvature)
    {
        double sum = 0;
        for(int row = firstRow(perBlock); row < endRow(perBlock, n); row += threads)
        {
            double own = 0;
            for(int k = sliceStarts[row / 32] + row % 32, end = sliceStarts[row / 32 + 1]; k < end; k += 32)
                own += values[k] * direction[columns[k]];
            product[row] = own;
            sum += own * direction[row];
        }
        addOverBlock(curvature, sum);
    }

    template<typename TScalar>
    __global__ void descend(
        int n,
        int perBlock,
        double* __restrict__ residual,
        double const* __restrict__ product,
        TScalar norm,
        TScalar curvature,
        double* nextNorm)
    {
        double const length = valueOf(norm) / valueOf(curvature);
        double sum = 0;
        for(int i = firstRow(perBlock); i < endRow(perBlock, n); i += threads)
        {
            double const left = residual[i] -= length * product[i];
            sum += left * left;
        }
        addOverBlock(nextNorm, sum);
    }

    template<typename TScalar>
    __global__ void turn(
        int n,
        double* __restrict__ x,
        double* __restrict__ direction,
        double const* __restrict__ residual,
        TScalar norm,
        TScalar nextNorm,
        TScalar curvature)
    {
        if(int const i = threadInGrid(); i < n)
        {
            x[i] += valueOf(norm) / valueOf(curvature) * direction[i];
            direction[i] = residual[i] + valueOf(nextNorm) / valueOf(norm) * direction[i];
        }
    }

    class Solver
    {
    public:
        Solver(Matrix const& a, double* x, double const* b, int iterations)
            : m_a(a)
            , m_x(x)
            , m_b(b)
            , m_iterations(iterations)
            , m_vectors(allocate<double>(std::size_t{3} * a.rows))
            , m_sums(allocate<double>(2 * iterations + 1))
        {
            cudaGraph_t graph = nullptr;
            check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeThreadLocal));
            solveWithScalarsOnDevice();
            check(cudaStreamEndCapture(stream(), &graph));
            cudaGraphExec_t executable = nullptr;
            check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
            check(cudaGraphDestroy(graph));
            m_graph = {executable, cudaGraphExecDestroy};
        }

        void solve() const
        {
            check(cudaGraphLaunch(m_graph.get(), stream()));
        }

        void solveWithScalarsOnDevice() const
        {
            launchAll([](double const* sum) { return sum; });
        }

        void solveWithScalarsOnHost() const
        {
            launchAll(
                [](double const* sum)
                {
                    double value = 0;
                    check(cudaMemcpyAsync(&value, sum, sizeof value, cudaMemcpyDeviceToHost, stream()));
                    finish();
                    return value;
                });
        }

    private:
        template<typename TFetch>
        void launchAll(TFetch const& fetch) const
        {
            int const n = m_a.rows;
            double* const residual = m_vectors.get();
            double* const direction = residual + n;
            double* const product = direction + n;
            double* sum = m_sums.get();
            unsigned const blocks = blocksFor(n, threads);
            int const perBlock = rowsPerBlock(n);
            unsigned const summing = blocksFor(n, perBlock);

            check(cudaMemsetAsync(sum, 0, (2 * m_iterations + 1) * sizeof(double), stream()));
            start<<<summing, threads, 0, stream()>>>(n, perBlock, m_x, residual, direction, m_b, sum);
            auto norm = fetch(sum);
            for(int iteration = 0; iteration != m_iterations; ++iteration)
            {
                multiply<<<summing, threads, 0, stream()>>>(
                    n, perBlock, m_a.sliceStarts, m_a.columns, m_a.values, direction, product, ++sum);
                auto const curvature = fetch(sum);
                descend<<<summing, threads, 0, stream()>>>(n, perBlock, residual, product, norm, curvature, ++sum);
                auto const nextNorm = fetch(sum);
                turn<<<blocks, threads, 0, stream()>>>(n, m_x, direction, residual, norm, nextNorm, curvature);
                norm = nextNorm;
            }
        }

        Matrix m_a;
        double* m_x;
        double const* m_b;
        int m_iterations;
        std::shared_ptr<double> m_vectors;
        std::shared_ptr<double> m_sums;
        std::shared_ptr<CUgraphExec_st> m_graph;
    };
}
