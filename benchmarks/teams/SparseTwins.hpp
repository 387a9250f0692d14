// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The peers of the sparse product: cuSPARSE on a GPU, and OpenMP loops on a CPU.

#include "../apps/Stage.hpp"
#include "Sparse.hpp"

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include <cusparse.h>
#endif

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

namespace twin::sparse
{
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
    inline void check(cusparseStatus_t status)
    {
        if(status != CUSPARSE_STATUS_SUCCESS)
            throw std::runtime_error{cusparseGetErrorString(status)};
    }

    class Cusparse
    {
    public:
        Cusparse(
            cusparseSpMVAlg_t algorithm,
            ::sparse::Matrix const& a,
            alpaka::Span<float const> x,
            alpaka::Span<float> y)
            : m_algorithm(algorithm)
        {
            auto const sizeOf = [](auto const& span) { return static_cast<std::int64_t>(span.size()); };
            check(cusparseCreate(&m_handle));
            check(cusparseSetStream(m_handle, stream()));
            check(cusparseCreateConstCsr(
                &m_a,
                sizeOf(y),
                sizeOf(x),
                sizeOf(a.values),
                a.starts.data(),
                a.columns.data(),
                a.values.data(),
                CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_BASE_ZERO,
                CUDA_R_32F));
            check(cusparseCreateConstDnVec(&m_x, sizeOf(x), x.data(), CUDA_R_32F));
            check(cusparseCreateDnVec(&m_y, sizeOf(y), y.data(), CUDA_R_32F));
            std::size_t bytes = 0;
            call(cusparseSpMV_bufferSize, &bytes);
            m_scratch = allocate<std::byte>(bytes + 1);
#    if CUDART_VERSION >= 12040
            call(cusparseSpMV_preprocess, m_scratch.get());
#    endif
        }

        Cusparse(Cusparse const&) = delete;
        Cusparse& operator=(Cusparse const&) = delete;

        ~Cusparse()
        {
            cusparseDestroyDnVec(m_y);
            cusparseDestroyDnVec(m_x);
            cusparseDestroySpMat(m_a);
            cusparseDestroy(m_handle);
        }

        void multiply() const
        {
            call(cusparseSpMV, m_scratch.get());
        }

    private:
        void call(auto* function, auto* last) const
        {
            float const one = 1;
            float const zero = 0;
            check(function(
                m_handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, m_a, m_x, &zero, m_y, CUDA_R_32F, m_algorithm, last));
        }

        cusparseSpMVAlg_t m_algorithm;
        cusparseHandle_t m_handle = nullptr;
        cusparseConstSpMatDescr_t m_a = nullptr;
        cusparseConstDnVecDescr_t m_x = nullptr;
        cusparseDnVecDescr_t m_y = nullptr;
        std::shared_ptr<std::byte> m_scratch;
    };

    inline std::vector<bench::Contender> contenders(
        ::sparse::Matrix a,
        alpaka::Span<float const> x,
        alpaka::Span<float> y)
    {
        auto const with = [&](char const* label, cusparseSpMVAlg_t algorithm)
        {
            auto const product = std::make_shared<Cusparse>(algorithm, a, x, y);
            return bench::repeating(label, [product] { product->multiply(); }, finish);
        };
        return {with("cuSPARSE", CUSPARSE_SPMV_CSR_ALG1), with("cuSPARSE, reproducible", CUSPARSE_SPMV_CSR_ALG2)};
    }
#else
    template<bool TSimd>
    void multiply(int rows, int const* starts, int const* columns, float const* values, float const* x, float* y)
    {
#    pragma omp parallel for schedule(dynamic, 4096)
        for(int row = 0; row < rows; ++row)
        {
            float sum = 0;
#    pragma omp simd reduction(+ : sum) if(simd : TSimd)
            for(int k = starts[row]; k < starts[row + 1]; ++k)
                sum += values[k] * x[columns[k]];
            y[row] = sum;
        }
    }

    inline std::vector<bench::Contender> contenders(
        ::sparse::Matrix a,
        alpaka::Span<float const> x,
        alpaka::Span<float> y)
    {
        auto const with = [=](char const* label, auto* loops)
        {
            auto const rows = static_cast<int>(y.size());
            return bench::repeating(
                label, [=] { loops(rows, a.starts.data(), a.columns.data(), a.values.data(), x.data(), y.data()); });
        };
        return {with("OpenMP", multiply<false>), with("OpenMP, simd", multiply<true>)};
    }
#endif
}
