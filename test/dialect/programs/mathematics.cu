// SPDX-License-Identifier: MPL-2.0

// The functions that CUDA adds to C's, printed to fewer digits than a GPU's error allows.

#include "support.h"

// clang-format off
#define FUNCTIONS(X) \
    X(rsqrt(x)) X(rcbrt(-x)) X(sinpi(7 * x)) X(cospi(1e6 + x)) X(sinpi(floor(9 * x))) X(exp10(x)) \
    X(erfinv(x)) X(erfinv(-x * 1e-9)) X(erfcinv(2 * x)) X(erfcinv(x * 1e-200)) X(erfcx(40 * x)) X(erfcx(-x)) \
    X(normcdf(-9 * x)) X(normcdfinv(x)) X(normcdfinv(x * 1e-30)) X(rhypot(x, 2.0)) X(norm3d(x, 1.0, 2.0)) \
    X(rnorm3d(x, 1.0, 2.0)) X(norm4d(x, 1e200, 2e200, 0.0)) X(norm(3, sides)) X(rnorm(3, sides)) X(bothOfHalfTurns(x))
#define SINGLE_FUNCTIONS(X) \
    X(rsqrtf(f)) X(rsqrt(f)) X(rcbrtf(f)) X(sinpif(f)) X(cospif(3 * f)) X(erfinvf(f)) X(erfcinvf(f)) X(erfcxf(9 * f)) \
    X(normcdfinvf(f)) X(fdividef(f, 3.F)) X(__sinf(f)) X(__cosf(f)) X(__tanf(f)) X(__exp10f(f)) X(__log2f(f)) \
    X(__log10f(f)) X(__powf(f, 1.5F)) X(fastBoth(f)) X(sqrt(f)) X(pow(f, 2.F)) X(abs(-f))
// clang-format on

__device__ double bothOfHalfTurns(double x)
{
    double sine, cosine;
    sincospi(x, &sine, &cosine);
    return sine + 2 * cosine;
}

__device__ float fastBoth(float x)
{
    float sine, cosine;
    __sincosf(x, &sine, &cosine);
    return sine + 2 * cosine;
}

constexpr int points = 3;

__global__ void evaluate(double* results)
{
    double const x = 0.11 + 0.413 * threadIdx.x, sides[] = {x, 2, 3};
    auto const f = static_cast<float>(x);
    double* next = results + threadIdx.x;
#define STORE(...) *next = __VA_ARGS__, next += points;
    FUNCTIONS(STORE)
    SINGLE_FUNCTIONS(STORE)
}

int main()
{
    DeviceArray<double> const results(1000);
    evaluate<<<1, points>>>(results);
    auto const all = results.download();
    double const* next = all.data();
    auto const print = [&](char const* call, int digits)
    {
        printf("%-32s %.*g %.*g %.*g\n", call, digits, next[0], digits, next[1], digits, next[2]);
        next += points;
    };
#define PRINT(...) print(#__VA_ARGS__, 12);
#define PRINT_SINGLE(...) print(#__VA_ARGS__, 4);
    FUNCTIONS(PRINT)
    SINGLE_FUNCTIONS(PRINT_SINGLE)
}
