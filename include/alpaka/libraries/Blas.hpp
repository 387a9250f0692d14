// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A product as a BLAS takes it.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <optional>

namespace alpaka::detail::libraries
{
    //! A batch of matrices. The distances count elements.
    template<typename T>
    struct BlasMatrix
    {
        [[nodiscard]] BlasMatrix transposed() const
        {
            return {data, !isColumnMajor, leading, batchDistance};
        }

        T* data;
        bool isColumnMajor;
        int leading; //!< From one contiguous row or column to the next.
        std::ptrdiff_t batchDistance;
    };

    //! Returns nothing for a layout that no BLAS takes. A span of two dimensions serves every member of a batch.
    template<typename T, std::size_t N, typename TLayout>
    std::optional<BlasMatrix<T>> asBlasMatrix(Span<T, N, TLayout> const& matrices)
    {
        // Negative if it is no whole number of elements; `unused` where no element has a neighbour.
        auto const distance = [&](std::size_t d, std::size_t unused) -> std::ptrdiff_t
        {
            auto const pitch = static_cast<std::ptrdiff_t>(matrices.pitches()[d]);
            if(matrices.empty() || matrices.extent(d) == 1)
                return static_cast<std::ptrdiff_t>(unused);
            return pitch % std::ptrdiff_t{sizeof(T)} == 0 ? pitch / std::ptrdiff_t{sizeof(T)} : -1;
        };
        auto const batchDistance = N == 3 ? distance(0, 0) : 0;
        for(bool const isColumnMajor : {false, true})
        {
            std::size_t const inner = isColumnMajor ? N - 2 : N - 1;
            std::size_t const length = max<std::size_t>(matrices.extent(inner), 1);
            auto const leading = distance(isColumnMajor ? N - 1 : N - 2, length);
            if(distance(inner, 1) == 1 && leading >= static_cast<std::ptrdiff_t>(length)
               && leading <= highest<int> && batchDistance >= 0)
                return BlasMatrix<T>{matrices.data(), isColumnMajor, static_cast<int>(leading), batchDistance};
        }
        return {};
    }

    template<typename TSpan>
    auto denseAsBlasMatrix(TSpan const& matrices)
    {
        return asBlasMatrix(matrices).value(); // NOLINT(bugprone-unchecked-optional-access): a dense one always is
    }

    //! `c = alpha * a * b + beta * c`, where `c` is row-major, and `m` by `n`.
    template<typename TResult, typename T, typename TFactor>
    struct BlasProduct
    {
        int batches;
        int m;
        int n;
        int k;
        BlasMatrix<TResult> c;
        BlasMatrix<T const> a;
        BlasMatrix<T const> b;
        TFactor alpha;
        TFactor beta;
    };

    //! A library specialises this for its device, with `gemm(executor, product)` for the types that it takes.
    template<typename TDev>
    struct Blas
    {
    };
}
