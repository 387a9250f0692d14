// SPDX-License-Identifier: MPL-2.0

//! \file
//! SimdCheck.cmake looks in the assembly of each function for the instruction that the comment above it names for
//! the target. In a pattern, `_` stands for white space.

#include <alpaka/api/kernel/math/PackFunctions.hpp>
#include <alpaka/backend/cpu/Math.hpp>
#include <alpaka/simd/Memory.hpp>

namespace simd = alpaka::simd;
namespace math = alpaka::math;

#if ALPAKA_DETAIL_GPU_LANGUAGE
#    define CASE extern "C" __global__ void
using Floats = alpaka::Simd<float, 4>;
#else
#    define CASE extern "C" void
using Floats = alpaka::Simd<float, alpaka::detail::pack::cpuRegisterBytes / sizeof(float)>;
#endif
using Halves = alpaka::Simd<alpaka::Half, 2 * simd::lanes<Floats>>;

// avx2: vmulps.*ymm | avx512: vmulps.*zmm | neon: fmul_v.*4s | ptx: ld.global.(nc.)?v4 | ptx: st.global.v4
CASE multiply(float* out, float const* in)
{
    simd::storeAligned(out, simd::loadAligned<Floats>(in) * 3);
}

// avx2: vcmp.*ps.*ymm | avx2: vp?blendv.*ymm | avx512: vcmp.*ps.*zmm | neon: fcm[gl]t_v.*4s | neon: b(sl|it|if)_v
CASE choose(float* out, float const* in)
{
    auto const x = simd::load<Floats>(in);
    simd::store(out, simd::blend(x < 1, simd::load<Floats>(out), x));
}

// avx2: vsqrtps.*ymm | avx2: vfmadd.*ps.*ymm | avx512: vsqrtps.*zmm | neon: fsqrt_v.*4s | neon: fmla_v.*4s
CASE root(float* out, float const* in)
{
    auto const x = simd::load<Floats>(in);
    simd::store(out, math::sqrt(math::MathStdLib{}, math::fma(math::MathStdLib{}, x, x, 1.F)));
}

// avx2: vcvttps2dq.*ymm | avx512: vcvttps2dq.*zmm | neon: fcvtzs_v.*4s
CASE toIntegers(int* out, float const* in)
{
    simd::store(out, simd::convert<int>(simd::load<Floats>(in)));
}

// avx2: vaddps.*xmm | avx512: vaddps.*ymm | neon: fadd_v.*2s
CASE sum(float* out, float const* in)
{
    *out = simd::reduceAdd(simd::load<Floats>(in));
}

// avx2: vcvtph2ps.*ymm | avx512: vcvtps2ph.*zmm | neon: fcvtl_v | ptx: ld.global.(nc.)?v4 | ptx: st.global.v4
CASE scaleHalves(alpaka::Half* out, alpaka::Half const* in)
{
    simd::storeAligned(out, simd::convert<alpaka::Half>(simd::convert<float>(simd::loadAligned<Halves>(in)) * 3));
}

// ptx: ld.global.(nc.)?v4 | ptx: st.global.v4
CASE addBytes(unsigned char* out, unsigned char const* in)
{
    simd::storeAligned(out, simd::loadAligned<alpaka::Simd<unsigned char, 16>>(in) + 1);
}
