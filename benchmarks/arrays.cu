// SPDX-License-Identifier: MPL-2.0

//! \file
//! Arrays of several dimensions on a GPU: sums beside the 1-D sum, and a stencil beside hand-written CUDA.

#include "Arrays.hpp"

#include <cstddef>
#include <vector>

namespace
{
    using namespace bench;
    using Arrays = ArrayBenchmarks<alpaka::TagGpuCudaRt>;
    using Field = alpaka::Span<float, 3>;
    using ConstField = alpaka::Span<float const, 3>;

    constexpr int side = Arrays::side;
    constexpr int plane = side * side;

    //! The value that `Arrays::expecting` puts into the output, and that the boundary keeps.
    constexpr float untouched = -1.F;

    __host__ __device__ float smooth(float centre, float neighbours)
    {
        return 0.25F * centre + 0.125F * neighbours;
    }

    //! For all points but the boundary.
    struct SmoothInterior
    {
        ALPAKA_FN_HOST_ACC void operator()(int k, int j, int i, Field out, ConstField in) const
        {
            int const z = k + 1;
            int const y = j + 1;
            int const x = i + 1;
            out(z, y, x) = smooth(
                in(z, y, x),
                in(z - 1, y, x) + in(z + 1, y, x) + in(z, y - 1, x) + in(z, y + 1, x) + in(z, y, x - 1)
                    + in(z, y, x + 1));
        }
    };

    //! For all points.
    struct SmoothUnlessBoundary
    {
        ALPAKA_FN_HOST_ACC void operator()(int z, int y, int x, Field out, ConstField in) const
        {
            auto const last = alpaka::castVec<int>(in.extents()) - alpaka::Vec{1, 1, 1};
            if(z != 0 && y != 0 && x != 0 && z != last.z() && y != last.y() && x != last.x())
                SmoothInterior{}(z - 1, y - 1, x - 1, out, in);
        }
    };

    // Each twin keeps its column in registers, and knows the side when it is compiled. Its block and its depth are the
    // best of a sweep on an H200.

    constexpr int columnDepth = 8;

    __global__ __launch_bounds__(256) void smoothColumns(float* __restrict__ out, float const* __restrict__ in)
    {
        int const x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
        int const y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
        int const first = max(static_cast<int>(blockIdx.z) * columnDepth, 1);
        int const last = min(static_cast<int>(blockIdx.z + 1) * columnDepth, side - 1);
        if(x == 0 || y == 0 || x == side - 1 || y == side - 1)
            return;
        int i = first * plane + y * side + x;
        float below = in[i - plane];
        float centre = in[i];
#pragma unroll 4
        for(int z = first; z < last; ++z, i += plane)
        {
            float const above = in[i + plane];
            out[i] = smooth(centre, below + above + in[i - side] + in[i + side] + in[i - 1] + in[i + 1]);
            below = centre;
            centre = above;
        }
    }

    constexpr int wideDepth = 4;

    //! Four columns a thread, in 16-byte accesses. It writes the ends of each row too, which saves it a branch.
    __global__ __launch_bounds__(256) void smoothWideColumns(float* __restrict__ out, float const* __restrict__ in)
    {
        int const x = 4 * static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
        int const y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
        int const first = max(static_cast<int>(blockIdx.z) * wideDepth, 1);
        int const last = min(static_cast<int>(blockIdx.z + 1) * wideDepth, side - 1);
        if(y == 0 || y == side - 1)
            return;
        auto const load = [in](int at) { return *reinterpret_cast<float4 const*>(in + at); };
        int i = first * plane + y * side + x;
        float4 below = load(i - plane);
        float4 centre = load(i);
#pragma unroll 1
        for(int z = first; z < last; ++z, i += plane)
        {
            float4 const above = load(i + plane);
            float4 const north = load(i - side);
            float4 const south = load(i + side);
            float4 const result{
                smooth(centre.x, below.x + above.x + north.x + south.x + in[i - 1] + centre.y),
                smooth(centre.y, below.y + above.y + north.y + south.y + centre.x + centre.z),
                smooth(centre.z, below.z + above.z + north.z + south.z + centre.y + centre.w),
                smooth(centre.w, below.w + above.w + north.w + south.w + centre.z + in[i + 4])};
            *reinterpret_cast<float4*>(out + i)
                = {x == 0 ? untouched : result.x, result.y, result.z, x == side - 4 ? untouched : result.w};
            below = centre;
            centre = above;
        }
    }

    void stencil(Arrays& arrays)
    {
        char const* const name = "seven-point stencil, 512^3";
        if(!arrays.harness.wants(name))
            return;
        alpaka::Vec const all{side, side, side};
        alpaka::Vec const interior{side - 2, side - 2, side - 2};
        std::vector<float> expected(Arrays::count, untouched);
        alpaka::meta::ndLoopIncIdx(
            interior,
            [&](auto const& i)
            {
                SmoothInterior{}(
                    i.z(), i.y(), i.x(), Field{expected.data(), all}, ConstField{arrays.values.data(), all});
            });

        auto const& ex = arrays.ex;
        auto* const stream = alpaka::getNativeHandle(ex.queue());
        Field const out{arrays.out.data(), all};
        auto& in = arrays.in;
        auto const columns = [&]
        {
            dim3 const blocks{side / 128, side / 2, side / columnDepth};
            smoothColumns<<<blocks, dim3{128, 2}, 0, stream>>>(out.data(), in.data());
        };
        auto const wideColumns = [&]
        {
            dim3 const blocks{side / 128, side / 8, side / wideDepth};
            smoothWideColumns<<<blocks, dim3{32, 8}, 0, stream>>>(out.data(), in.data());
        };
        arrays.harness.compare(
            arrays.expecting(name, 2 * Arrays::bytes, expected),
            {arrays.queued("CUDA, columns", columns),
             arrays.queued("CUDA, float4 columns", wideColumns),
             arrays.queued("forEach, all points", [&] { alpaka::forEach(ex, all, SmoothUnlessBoundary{}, out, in); }),
             arrays.queued("forEach, interior", [&] { alpaka::forEach(ex, interior, SmoothInterior{}, out, in); })});
    }
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            Arrays arrays{harness};
            stencil(arrays);
            arrays.sum();
            arrays.sumAlong([](auto const&... /* no twins */) {});
            arrays.transpose();
            harness.finish();
        });
}
