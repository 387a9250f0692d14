// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>
#include <vector>

namespace twin::cg
{
    struct Matrix
    {
        int rows;
        int const* rowStarts;
        int const* columns;
        double const* values;
    };

    class Solver
    {
    public:
        Solver(Matrix const& a, double* x, double const* b, int iterations)
            : m_a(a)
            , m_x(x)
            , m_b(b)
            , m_iterations(iterations)
            , m_vectors(std::size_t{3} * a.rows)
        {
        }

        void solve()
        {
            Matrix const a = m_a;
            int const n = a.rows;
            double* const x = m_x;
            double const* const b = m_b;
            double* const residual = m_vectors.data();
            double* const direction = residual + n;
            double* const product = direction + n;

            double norm = 0;
#pragma omp parallel for simd reduction(+ : norm)
            for(int i = 0; i < n; ++i)
            {
                x[i] = 0;
                residual[i] = direction[i] = b[i];
                norm += b[i] * b[i];
            }
            for(int iteration = 0; iteration != m_iterations; ++iteration)
            {
                double curvature = 0;
#pragma omp parallel for reduction(+ : curvature) firstprivate(a)
                for(int row = 0; row < n; ++row)
                {
                    double sum = 0;
                    for(int k = a.rowStarts[row], end = a.rowStarts[row + 1]; k < end; ++k)
                        sum += a.values[k] * direction[a.columns[k]];
                    product[row] = sum;
                    curvature += sum * direction[row];
                }

                double const length = norm / curvature;
                double nextNorm = 0;
#pragma omp parallel for simd reduction(+ : nextNorm)
                for(int i = 0; i < n; ++i)
                {
                    residual[i] -= length * product[i];
                    nextNorm += residual[i] * residual[i];
                }

                double const keep = nextNorm / norm;
#pragma omp parallel for simd
                for(int i = 0; i < n; ++i)
                {
                    x[i] += length * direction[i];
                    direction[i] = residual[i] + keep * direction[i];
                }
                norm = nextNorm;
            }
        }

    private:
        Matrix m_a;
        double* m_x;
        double const* m_b;
        int m_iterations;
        std::vector<double> m_vectors;
    };
}
