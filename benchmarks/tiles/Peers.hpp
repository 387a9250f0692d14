// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The vendors' matrix products, called as their own manuals show.

#include "../apps/Stage.hpp"

#include <alpaka/parallel.hpp>

#include <cstdint>
#include <stdexcept>
#include <type_traits>

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include <cublas_v2.h>
#else
#    include <cblas.h>
#endif

namespace peer
{
    //! The distance of two rows, or of two columns if those are contiguous.
    template<typename T, typename TLayout>
    int leading(alpaka::Span<T, 2, TLayout> const& matrix)
    {
        return static_cast<int>(matrix.pitches()[std::is_same_v<TLayout, alpaka::RowMajor> ? 0 : 1] / sizeof(T));
    }

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
    inline constexpr char const* name = "cuBLAS";

    inline void check(cublasStatus_t status)
    {
        if(status != CUBLAS_STATUS_SUCCESS)
            throw std::runtime_error{cublasGetStatusString(status)};
    }

    inline cublasHandle_t handle()
    {
        static cublasHandle_t made = nullptr;
        if(made == nullptr)
        {
            check(cublasCreate(&made));
            check(cublasSetStream(made, twin::stream()));
        }
        return made;
    }

    //! cuBLAS reads columns, so the factors change places. It sums as tiles do, and leaves `float` exact.
    template<typename T, typename TLayout>
    void multiply(alpaka::Span<T, 2> c, alpaka::Span<T const, 2> a, alpaka::Span<T const, 2, TLayout> b)
    {
        constexpr bool isDouble = std::is_same_v<T, double>;
        constexpr auto type = isDouble                        ? CUDA_R_64F
                            : std::is_same_v<T, float>        ? CUDA_R_32F
                            : std::is_same_v<T, alpaka::Half> ? CUDA_R_16F
                                                              : CUDA_R_16BF;
        std::conditional_t<isDouble, double, float> const factors[] = {1, 0};
        check(cublasGemmEx(
            handle(),
            std::is_same_v<TLayout, alpaka::RowMajor> ? CUBLAS_OP_N : CUBLAS_OP_T,
            CUBLAS_OP_N,
            static_cast<int>(c.extent(1)),
            static_cast<int>(c.extent(0)),
            static_cast<int>(a.extent(1)),
            &factors[0],
            b.data(),
            type,
            leading(b),
            a.data(),
            type,
            leading(a),
            &factors[1],
            c.data(),
            type,
            leading(c),
            isDouble ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F,
            CUBLAS_GEMM_DEFAULT));
    }
#else
    inline constexpr char const* name = "OpenBLAS";

    template<typename T, typename TLayout>
    void multiply(alpaka::Span<T, 2> c, alpaka::Span<T const, 2> a, alpaka::Span<T const, 2, TLayout> b)
    {
        auto const call = [&](auto* gemm)
        {
            gemm(
                CblasRowMajor,
                CblasNoTrans,
                std::is_same_v<TLayout, alpaka::RowMajor> ? CblasNoTrans : CblasTrans,
                static_cast<int>(c.extent(0)),
                static_cast<int>(c.extent(1)),
                static_cast<int>(a.extent(1)),
                1,
                a.data(),
                leading(a),
                b.data(),
                leading(b),
                0,
                c.data(),
                leading(c));
        };
        if constexpr(std::is_same_v<T, float>)
            call(cblas_sgemm);
        else
            call(cblas_dgemm);
    }
#endif
}
