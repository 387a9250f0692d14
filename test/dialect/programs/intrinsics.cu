// SPDX-License-Identifier: MPL-2.0

// The intrinsics whose results are exact, on edge values and random ones. Each prints a digest.

#include "support.h"

#include <math_constants.h>

constexpr unsigned edgeCount = 12, cases = 512;

struct Operands
{
    unsigned u, v, w;
    int i, j;
    unsigned long long wide, other;
    float x, y, z, any;
    double p, q, anyDouble;
};

__device__ Operands operandsOf(unsigned n)
{
    unsigned const edges[edgeCount] = {0, 1, 31, 32, 33, 0xff, 0x800000, 0xffffff, INT_MAX, 1U << 31, ~1U, ~0U};
    float const reals[edgeCount]
        = {0, 0.5F, -0.5F, 1.5F, 2.5F, -2.5F, 3e9F, -3e9F, 1e19F, 2e19F, -CUDART_INF_F, CUDART_NAN_F};
    bool const isEdge = n < edgeCount * edgeCount;
    unsigned const u = isEdge ? edges[n % edgeCount] : scrambled(n), v = isEdge ? edges[n / edgeCount] : scrambled(~n);
    unsigned const w = n < 2 * edgeCount ? edges[n / 2] : scrambled(u + 1);
    auto const real = [](unsigned bits) { return __uint_as_float((bits & 0x83ffffffU) | 0x40000000U); };
    float const x = real(scrambled(3 * n)), y = real(scrambled(3 * n + 1)), z = real(scrambled(3 * n + 2));
    float const any = n < edgeCount ? reals[n] : x;
    unsigned long long const wide = 1ULL * u << 32 | v, other = 1ULL * w << 32 | u;
    return {u, v, w, int(u), int(v), wide, other, x, y, z, any, x / 3.0, y / 7.0, any};
}

template<typename T>
__device__ unsigned long long bitsOf(T value)
{
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof(value));
    return bits;
}

template<typename... T>
__device__ unsigned long long mix(T... values)
{
    unsigned long long mixed = 0;
    return ((mixed = mixed * 0x9e3779b97f4a7c15ULL + bitsOf(values)), ...);
}

__global__ void evaluate(unsigned long long* results)
{
    auto const [u, v, w, i, j, wide, other, x, y, z, any, p, q, anyDouble] = operandsOf(threadIdx.x);
    unsigned long long* next = results + threadIdx.x;

#define MODES(name, ...) name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__)
    // clang-format off
#define GROUPS(X) \
    X(counts, __popc(u), __popcll(wide), __clz(i), __clzll(wide), __ffs(i), __ffsll(wide)) \
    X(reversal, __brev(u), __brevll(wide)) \
    X(permutation, __byte_perm(u, v, w & 0x7777)) \
    X(nthBit, __fns(u, v % 32, int(w % 9) - 4)) \
    X(funnels, __funnelshift_l(u, w, v), __funnelshift_r(u, w, v), __funnelshift_lc(u, w, v), __funnelshift_rc(u, w, v)) \
    X(products, __mul24(i, j), __umul24(u, v), __mulhi(i, j), __umulhi(u, v), __mul64hi(wide, other), \
        __umul64hi(wide, other)) \
    X(means, __hadd(i, j), __rhadd(i, j), __uhadd(u, v), __urhadd(u, v)) \
    X(distances, __sad(i, j, w), __usad(u, v, w), __vsadu4(u, v), __dp4a(u, v, w), __dp4a(i, j, int(w))) \
    X(extremes, min(i, v), max(i, j), llmin(wide, other), ullmax(wide, other), min(any, 1.F), max(any, p)) \
    X(floatSums, MODES(__fadd, x, y), MODES(__fsub, x, y), MODES(__fmul, x, y), MODES(__fmaf, x, y, z)) \
    X(floatQuotients, MODES(__fdiv, x, y), MODES(__frcp, x), MODES(__fsqrt, fabsf(x)), __frsqrt_rn(fabsf(x))) \
    X(doubleSums, MODES(__dadd, p, q), MODES(__dsub, p, q), MODES(__dmul, p, q), MODES(__fma, p, q, p)) \
    X(doubleQuotients, MODES(__ddiv, p, q), MODES(__drcp, p), MODES(__dsqrt, fabs(p))) \
    X(floatTo32Bits, MODES(__float2int, any), MODES(__float2uint, any), __saturatef(any)) \
    X(floatTo64Bits, MODES(__float2ll, any), MODES(__float2ull, any)) \
    X(doubleTo32Bits, MODES(__double2int, anyDouble), MODES(__double2uint, anyDouble)) \
    X(doubleTo64Bits, MODES(__double2ll, anyDouble), MODES(__double2ull, anyDouble)) \
    X(toFloat, MODES(__int2float, i), MODES(__uint2float, u), MODES(__ll2float, wide), MODES(__ull2float, wide), \
        MODES(__double2float, p)) \
    X(toDouble, __int2double_rn(i), __uint2double_rn(u), MODES(__ll2double, wide), MODES(__ull2double, wide)) \
    X(bits, __float_as_uint(x), __double2hiint(p), __double2loint(p), __hiloint2double(i >> 2 & 0xfffffff, j), \
        __longlong_as_double(__double_as_longlong(q) + 1))
    // clang-format on
#define STORE(name, ...) *next = mix(__VA_ARGS__), next += cases;
    GROUPS(STORE)
}

int main()
{
#define NAME(name, ...) #name,
    std::vector<char const*> const names = {GROUPS(NAME)};
    DeviceArray<unsigned long long> const results(names.size() * cases);
    evaluate<<<1, cases>>>(results);
    auto const all = results.download();
    for(size_t group = 0; group < names.size(); ++group)
        printf(
            "%08x %s\n",
            digestOf(std::vector<unsigned long long>(&all[group * cases], &all[group * cases] + cases)),
            names[group]);
}
