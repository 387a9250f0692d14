// SPDX-License-Identifier: MPL-2.0

// The functions whose results are not exact. Each work-item takes three vectors from -4 to 4.

#define PUT(value) (*out++ = (value))

#define MATHEMATICS(name, T, I, convert) \
kernel void name(global const T* in, global T* out) \
{ \
    in += 3 * get_global_id(0), out += 96 * get_global_id(0); \
    const T a = in[0], b = in[1], c = in[2], unit = a / 4, positive = fabs(a); \
    const I whole = convert_##I(b * 2); \
    T part; I count; \
    PUT(acos(unit)), PUT(acosh(positive + 1)), PUT(acospi(unit)), PUT(asin(unit)), PUT(asinh(a)), PUT(asinpi(unit)); \
    PUT(atan(a)), PUT(atan2(a, b)), PUT(atanh(unit)), PUT(atanpi(a)), PUT(atan2pi(a, b)), PUT(cbrt(a)); \
    PUT(copysign(a, b)), PUT(cos(a)), PUT(cosh(a)), PUT(cospi(a)), PUT(erf(a)), PUT(erfc(a)), PUT(exp(a)); \
    PUT(exp2(a)), PUT(exp10(a)), PUT(expm1(a)), PUT(fdim(a, b)), PUT(fmod(a, b)), PUT(hypot(a, b)); \
    PUT(fract(a, &part)), PUT(part), PUT(frexp(a, &count)), PUT(convert(count)), PUT(convert(ilogb(a))); \
    PUT(ldexp(a, whole)), PUT(ldexp(a, 3)), PUT(lgamma(positive)), PUT(lgamma_r(a, &count)), PUT(convert(count)); \
    PUT(log(a)), PUT(log2(positive)), PUT(log10(positive)), PUT(log1p(positive)), PUT(logb(a)), PUT(mad(a, b, c)); \
    PUT(maxmag(a, b)), PUT(minmag(a, b)), PUT(modf(a, &part)), PUT(part); \
    PUT((nextafter(a, b) - a) * (sizeof a == 4 ? 1e7f : 1e16f)); \
    PUT(pow(a, b)), PUT(pown(a, whole)), PUT(powr(a, b)), PUT(remainder(a, b)), PUT(remquo(a, b, &count)); \
    PUT(convert(count)), PUT(rootn(a, whole)), PUT(rsqrt(positive)), PUT(sin(a)), PUT(sincos(a, &part)), PUT(part); \
    PUT(sinh(a)), PUT(sinpi(a)), PUT(tan(a)), PUT(tanh(a)), PUT(tanpi(unit / 3)), PUT(tgamma(positive)); \
    PUT(clamp(a, (T) -1, (T) 2)), PUT(degrees(a)), PUT(radians(a)), PUT(mix(a, b, fabs(unit))), PUT(max(a, b)), PUT(min(a, (T) 1)); \
    PUT(smoothstep((T) -1, (T) 2, a)), PUT(dot(a, b)), PUT(length(a)), PUT(distance(a, b)), PUT(normalize(a)); \
    PUT(length(a * 1e30f) / 1e30f), PUT(normalize(a * 1e-30f)), PUT(normalize((T) 0)); \
    PUT(convert(isequal(a, a))), PUT(convert(isnotequal(a, b))), PUT(convert(isgreater(a, b))); \
    PUT(convert(isless(a, b))), PUT(convert(islessequal(a, b))), PUT(convert(islessgreater(a, sqrt(b)))); \
    PUT(convert(isordered(a, sqrt(b)))), PUT(convert(isunordered(a, sqrt(b)))), PUT(convert(isinf(a / trunc(b)))); \
    PUT(convert(isnormal(trunc(a)))), PUT(convert(signbit(a))), PUT(bitselect(a, b, (T) -0.0f)); \
}

MATHEMATICS(onFloats, float, int, convert_float)
MATHEMATICS(onDoubles, double2, int2, convert_double2)

kernel void quickly(global const float4* in, global float4* out)
{
    in += 3 * get_global_id(0), out += 96 * get_global_id(0);
    const float4 a = in[0], b = in[1], positive = fabs(a);
#define BOTH(name, ...) PUT(native_##name(__VA_ARGS__)), PUT(half_##name(__VA_ARGS__))
    BOTH(cos, a), BOTH(sin, a), BOTH(tan, a / 4), BOTH(exp, a), BOTH(exp2, a), BOTH(exp10, a), BOTH(divide, a, b);
    BOTH(log, positive), BOTH(log2, positive), BOTH(log10, positive), BOTH(powr, positive, b), BOTH(recip, a);
    BOTH(sqrt, positive), BOTH(rsqrt, positive);
    PUT(cross(a, b)), PUT(cross(a.xyz, b.xyz).xyzx), PUT(fast_length(a)), PUT(fast_distance(a, b));
    PUT(fast_normalize(a)), PUT(nan((uint4) 1)), PUT(M_PI_F + M_SQRT1_2_F + FLT_EPSILON * 0x1p20f);
    const int4 whole = convert_int4(a * 100);
    PUT(convert_float4(mul24(whole, whole.wzyx))), PUT(convert_float4(mad_hi(whole << 20, whole << 18, whole)));
    PUT(convert_float4(upsample(convert_char4(whole >> 3), convert_uchar4(whole))));
}

// PoCL has no arithmetic on halves, so there it is done on floats and rounded after each step.
#ifdef __ALPAKA__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half4 narrow;
__constant half third = -0.333f;
#define ROUND(value) (value)
#define NARROW(value) convert_half4(value)
#define HALF(literal) literal##h
#else
typedef float4 narrow;
float4 ROUND(float4 value)
{
    ushort4 bits;
    vstore_half4(value, 0, (half*) &bits);
    return vload_half4(0, (half*) &bits);
}
#define third ROUND(-0.333f).x
#define NARROW ROUND
#define HALF(literal) ROUND(literal##f).x
#endif

kernel void onHalves(global const float4* in, global float4* out)
{
    in += 3 * get_global_id(0), out += 96 * get_global_id(0);
    narrow a = NARROW(in[0]), b = NARROW(in[1] * 1e-4f), c = NARROW(in[2] * 2e4f), part;
#define PUT_HALVES(value) PUT(convert_float4(ROUND(value)))
    PUT_HALVES(ROUND(a * b) + third), PUT_HALVES(c / a), PUT_HALVES(-b), PUT_HALVES(a < b ? a : c);
    PUT_HALVES(fmax(a, HALF(0.1))), PUT_HALVES(modf(a, &part)), PUT_HALVES(part), PUT_HALVES(sqrt(a));
    a.x += 1, a.y++, a.zw *= a.wz;
    PUT_HALVES(a), PUT(a.x > b.x && c.x ? 1 : 2);
}
