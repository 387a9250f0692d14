// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The portable kernels that the benchmarks time. The same source runs on every back end.

#include <alpaka/alpaka.hpp>
#include <alpaka/parallel.hpp>

#include <cstddef>

namespace bench
{
    //! The four STREAM operations on one element. The twins use them too, so only the loops differ.
    // clang-format off
    struct Copy { static constexpr char const* name = "copy"; static constexpr int arrays = 2;
        template<typename T> ALPAKA_FN_HOST_ACC T operator()(T const& x, T const&) const { return x; } };
    struct Scale { static constexpr char const* name = "scale"; static constexpr int arrays = 2;
        template<typename T> ALPAKA_FN_HOST_ACC T operator()(T const& x, T const&) const { return T{3} * x; } };
    struct Add { static constexpr char const* name = "add"; static constexpr int arrays = 3;
        template<typename T> ALPAKA_FN_HOST_ACC T operator()(T const& x, T const& y) const { return x + y; } };
    struct Triad { static constexpr char const* name = "triad"; static constexpr int arrays = 3;
        template<typename T> ALPAKA_FN_HOST_ACC T operator()(T const& x, T const& y) const { return x + T{3} * y; } };
    // clang-format on

    template<typename TOperation>
    struct StreamKernel
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, alpaka::Idx<TAcc> n, T* out, T const* x, T const* y) const
        {
            for(auto const i : alpaka::uniformElements(acc, n))
                out[i] = TOperation{}(x[i], y[i]);
        }
    };

    //! Each thread keeps `TLanes` sums, as a CPU may vectorise only a sum that the source has split. \pre TLanes | n.
    template<int TLanes>
    struct DotKernel
    {
        static constexpr int mostThreads = 256;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            alpaka::Idx<TAcc> n,
            double* result,
            double const* x,
            double const* y) const
        {
            double lanes[TLanes] = {};
            for(auto const pack : alpaka::uniformElements(acc, n / TLanes))
            {
#ifdef _OPENMP // As in the twin. Without it, g++ vectorises the outer loop instead, with shuffles.
#    pragma omp simd
#endif
                for(int lane = 0; lane < TLanes; ++lane)
                    lanes[lane] += x[pack * TLanes + lane] * y[pack * TLanes + lane];
            }

            auto& sums = alpaka::declareSharedVar<double[mostThreads], __COUNTER__>(acc);
            auto const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
            sums[thread] = 0;
            for(double const lane : lanes)
                sums[thread] += lane;
            for(auto half = alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(acc)[0] / 2; half != 0; half /= 2)
            {
                alpaka::syncBlockThreads(acc);
                if(thread < half)
                    sums[thread] += sums[thread + half];
            }
            if(thread == 0)
                alpaka::atomicAdd(acc, result, sums[0]);
        }
    };

    //! The five-point stencil at (y, x) of the interior of a square grid with a one-cell border.
    template<typename TIdx>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void smooth(TIdx side, float* out, float const* in, TIdx y, TIdx x)
    {
        TIdx const row = side + 2;
        TIdx const i = (y + 1) * row + x + 1;
        out[i] = 0.5F * in[i] + 0.125F * (in[i - 1] + in[i + 1] + in[i - row] + in[i + row]);
    }

    struct StencilKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, alpaka::Idx<TAcc> side, float* out, float const* in) const
        {
            for(auto const [y, x] : alpaka::uniformElementsND(acc, alpaka::Vec{side, side}))
                smooth(side, out, in, y, x);
        }
    };

    //! The triad and the stencil as forEach takes them, on spans.
    struct TriadAt
    {
        ALPAKA_FN_ACC void operator()(
            int i,
            alpaka::Span<float> out,
            alpaka::Span<float const> x,
            alpaka::Span<float const> y) const
        {
            out[i] = Triad{}(x[i], y[i]);
        }
    };

    struct StencilAt
    {
        ALPAKA_FN_ACC void operator()(
            alpaka::Vec<alpaka::DimInt<2>, int> i,
            alpaka::Span<float, 2> out,
            alpaka::Span<float const, 2> in) const
        {
            int const y = i.y() + 1;
            int const x = i.x() + 1;
            out(y, x) = 0.5F * in(y, x) + 0.125F * (in(y, x - 1) + in(y, x + 1) + in(y - 1, x) + in(y + 1, x));
        }
    };

    struct EmptyKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&) const
        {
        }
    };

    //! Small whole numbers, so that every result is exact and can be compared for equality.
    template<typename T>
    ALPAKA_FN_HOST_ACC T sample(std::size_t i, std::size_t salt)
    {
        return static_cast<T>(1 + ((i + salt) * 2654435761U >> 13) % 16);
    }

    struct SampleKernel
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, std::size_t n, T* out, std::size_t salt) const
        {
            for(auto const i : alpaka::uniformElements(acc, n))
                out[i] = sample<T>(i, salt);
        }
    };
}
