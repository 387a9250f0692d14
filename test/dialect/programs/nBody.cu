// SPDX-License-Identifier: MPL-2.0

// All pairs of bodies, with a program's own vector operators and a shared array of a class with a constructor.

#include "support.h"

struct __align__(16) Body
{
    float3 place;
    float mass;

    __host__ __device__ Body() // NOLINT(modernize-use-equals-default)
    {
    }
};

struct Law
{
    float softening, gravity;
};

inline __host__ __device__ float3 operator-(float3 a, float3 b)
{
    return make_float3(a.x - b.x, a.y - b.y, a.z - b.z);
}

#if __cplusplus < 202002L || defined(__ALPAKA_CC__) // C++20 has a function of this name
inline float lerp(float a, float b, float t)
{
    return a + t * (b - a);
}
#else
using std::lerp;
#endif

__device__ __noinline__ float3 pull(float3 sum, float3 place, Body const& other, Law const& law)
{
    float3 const way = other.place - place;
    float const inverse = rnorm4df(way.x, way.y, way.z, law.softening);
    float const strength = law.gravity * other.mass * inverse * inverse * inverse;
    return {fmaf(way.x, strength, sum.x), fmaf(way.y, strength, sum.y), fmaf(way.z, strength, sum.z)};
}

__global__ void accelerate(float4* accelerations, Body const* bodies, __grid_constant__ Law const law)
{
    __shared__ Body tile[64];
    unsigned const i = blockIdx.x * blockDim.x + threadIdx.x;
    float3 sum = {0, 0, 0};
    for(unsigned start = 0; start < gridDim.x * blockDim.x; start += blockDim.x)
    {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for(Body const& other : tile)
            sum = pull(sum, bodies[i].place, other, law);
        __syncthreads();
    }
    accelerations[i] = make_float4(sum.x, sum.y, sum.z, norm3df(sum.x, sum.y, sum.z));
}

int main()
{
    size_t const n = 192;
    auto const numbers = randomValues<float>(4 * n, 1000);
    std::vector<Body> bodies(n);
    for(size_t i = 0; i < n; ++i)
    {
        bodies[i].place = make_float3(numbers[4 * i] / 100, numbers[4 * i + 1] / 100, numbers[4 * i + 2] / 100);
        bodies[i].mass = lerp(1.F, 2.F, numbers[4 * i + 3] / 1000);
    }

    DeviceArray<Body> const in(bodies);
    DeviceArray<float4> const out(n);
    accelerate<<<n / 64, 64>>>(out, in, {0.1F, 1});
    auto const accelerations = out.download();
    double force = 0, magnitude = 0;
    for(size_t i = 0; i < n; ++i)
    {
        force += bodies[i].mass * accelerations[i].x;
        magnitude += accelerations[i].w;
    }
    printf("forces cancel %d, mean acceleration %.3f\n", fabs(force) < 1e-2, magnitude / n);
}
