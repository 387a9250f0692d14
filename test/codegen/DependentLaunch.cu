// SPDX-License-Identifier: MPL-2.0

//! \file
//! Kernels for DependentLaunch.cmake, which tells by their names what to expect of their machine code.

#include <alpaka/parallel.hpp>
#include <alpaka/texture.hpp>

__constant__ float weights[4];

//! Takes every read-only path, with addresses that are known from the kernel's start.
template<typename TName>
struct ReadOnlyLoads
{
    __host__ __device__ void operator()(auto const&, double* __restrict__ out, double const* __restrict__ in) const
    {
#ifdef __CUDA_ARCH__
        out[threadIdx.x] = in[threadIdx.x] / sqrt(__ldg(in + 1000));
#else
        *out = *in;
#endif
    }

    __device__ void operator()(auto const&, float* out, alpaka::Sampler<float, 1> image) const
    {
        out[threadIdx.x] = image(0.5F) * weights[threadIdx.x % 4] + weights[1];
    }

    __device__ float operator()(float value) const
    {
        return value * weights[0];
    }

    __device__ float operator()(float a, float b) const
    {
        return a * weights[0] + b;
    }
};

struct MustBePlain;
struct MustWait;

template<>
struct alpaka::trait::AllowsDependentLaunch<ReadOnlyLoads<MustWait>> : std::true_type
{
};

template<typename TName>
void launchPrograms(
    alpaka::Executor<> const& ex,
    alpaka::Span<float> floats,
    double* doubles,
    alpaka::Sampler<float, 1> image)
{
    ReadOnlyLoads<TName> const code;
    alpaka::launch(ex, 1, 32, code, doubles, doubles + 32);
    alpaka::launch(ex, 1, 32, code, floats.data(), image);
    alpaka::forEach(ex, 1, code, doubles, doubles + 32);
    alpaka::transform(ex, floats, code, floats);
    alpaka::reduceInto(ex, floats.slice(0, 1), floats, 0.F, code);
}

void launchAll(
    alpaka::Executor<> const& ex,
    alpaka::Span<float> floats,
    double* doubles,
    alpaka::Sampler<float, 1> image)
{
    launchPrograms<MustBePlain>(ex, floats, doubles, image);
    launchPrograms<MustWait>(ex, floats, doubles, image);
    alpaka::reduceInto(ex, floats.slice(0, 1), floats, 0.F);
    alpaka::inclusiveScan(ex, floats, floats);
    alpaka::sort(ex, alpaka::Span{reinterpret_cast<unsigned char*>(doubles), 1000});
}
