// SPDX-License-Identifier: MPL-2.0

// Inline PTX that computes. Each instruction gets the same operands, which include the awkward ones.

#include "ptx.h"

// clang-format off
#define INTEGERS(X) \
    X(R1, "neg.s32") X(R1, "abs.s32") X(R1, "not.b32") X(R1, "cnot.b32") X(R1, "popc.b32") X(R1, "clz.b32") \
    X(R1, "brev.b32") X(R1, "bfind.u32") X(R1, "bfind.s32") X(R1, "bfind.shiftamt.u32") X(L1, "brev.b64") \
    X(RofL, "popc.b64") X(RofL, "clz.b64") X(RofL, "bfind.u64") \
    X(R2, "add.s32") X(R2, "add.sat.s32") X(R2, "sub.u32") X(R2, "sub.sat.s32") X(L2, "add.s64") X(H2, "add.u16") \
    X(R2, "mul.lo.s32") X(R2, "mul.hi.s32") X(R2, "mul.hi.u32") X(L2, "mul.hi.u64") X(L2, "mul.hi.s64") \
    X(R3, "mad.lo.u32") X(R3, "mad.hi.s32") X(R2, "mul24.lo.s32") X(R2, "mul24.hi.u32") X(R3, "mad24.lo.u32") \
    X(R3, "sad.s32") X(R3, "sad.u32") X(R2, "min.s32") X(R2, "max.u32") X(L2, "min.u64") X(H2, "max.s16") \
    X(R2, "and.b32") X(R2, "or.b32") X(L2, "xor.b64") X(R2, "shl.b32") X(R2, "shr.b32") X(R2, "shr.s32") \
    X(R3, "shf.l.wrap.b32") X(R3, "shf.r.wrap.b32") X(R3, "shf.l.clamp.b32") X(R3, "shf.r.clamp.b32") \
    X(R3, "bfe.u32") X(R3, "bfe.s32") X(R2, "bmsk.clamp.b32") X(R2, "bmsk.wrap.b32") X(R3, "prmt.b32") \
    X(R3, "dp4a.u32.u32") X(R3, "dp4a.s32.u32") X(R3, "dp2a.lo.s32.s32") X(R3, "dp2a.hi.u32.u32") \
    X(R3, "vshl.u32.u32.u32.clamp.add") X(R3, "vshr.u32.u32.u32.clamp.add") X(R3, "vadd.s32.s32.s32.add") \
    X(R3, "vabsdiff4.u32.u32.u32.add") X(R3, "vadd4.s32.s32.s32.sat") X(R3, "vsub2.u32.u32.u32") \
    X(R3, "vmin2.s32.s32.s32") X(R3, "vmax4.u32.u32.u32") X(R3, "vsub4.u32.u32.u32.sat") \
    X(R, "lop3.b32 %0, %1, %2, %3, 0xE8;") X(R, "lop3.b32 %0, %1, %2, 0x0f0f0f0f, (0xf0 & 0xcc) | 0xaa;") \
    X(R, "bfi.b32 %0, %1, %2, %3, 9;") X(R, "bfi.b32 %0, %1, %2, 3, %3;") \
    X(R, "{ .reg .u32 d; or.b32 d, %2, 2; div.u32 %0, %1, d; }") X(R, "rem.s32 %0, %1, -7;") \
    X(L, "{ .reg .b32 low, high; mov.b64 {low, high}, %1; mov.b64 %0, {high, low}; }") \
    X(R, "{ .reg .b16 h<2>; mov.b32 {h0, h1}, %1; mov.b32 %0, {h1, h0}; }") \
    X(L, "{ .reg .b32 a, b; cvt.u32.u64 a, %1; mov.b64 {_, b}, %2; mul.wide.s32 %0, a, b; }") \
    X(L, "{ .reg .b32 a; cvt.u32.u64 a, %1; mad.wide.u32 %0, a, a, %3; }") \
    X(L, "{ .reg .b32 a; cvt.u32.u64 a, %2; shr.s64 %0, %1, a; }") X(L, "bfe.u64 %0, %1, 29, 13;") \
    X(R, "{ .reg .u32 t; add.cc.u32 t, %1, %2; addc.cc.u32 t, t, %3; addc.u32 %0, t, 0; }") \
    X(R, "{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, t, %3; subc.u32 %0, t, 0; }") \
    X(R, "{ .reg .u32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.u32 t, %1, %2, t; addc.u32 %0, t, 0; }") \
    X(R, "{ .reg .pred p; setp.lt.s32 p, %1, %2; selp.b32 %0, %3, -1, p; }") \
    X(R, "{ .reg .pred p, q; setp.hs.u32 p|q, %1, %2; mov.u32 %0, 0; @p add.u32 %0, %0, 1; @!q add.u32 %0, %0, 2; }") \
    X(R, "{ .reg .pred p, q; setp.ne.u32 q, %3, 0; setp.gt.and.u32 p, %1, %2, !q; not.pred q, p; " \
         "or.pred p, q, q; selp.u32 %0, 1, 0, p; }") \
    X(R, "set.le.u32.s32 %0, %1, %2;") X(R, "slct.u32.s32 %0, %1, %2, %3;") \
    X(R, "{\n\t.reg .pred p; // counts the bits\n .reg .b32 t; mov.u32 %0, 0; mov.b32 t, %1;\n" \
         "AGAIN: setp.eq.u32 p, t, 0; @p bra DONE; shr.u32 t, t, 1; add.u32 %0, %0, 1; bra.uni AGAIN;\nDONE: }") \
    X(R1, "cvt.s32.s8") X(R1, "cvt.u32.u16") X(R1, "cvt.sat.u8.s32") X(R1, "cvt.sat.s16.s32") X(RofL, "cvt.sat.s32.u64")

#define FLOATS(X) \
    X(F2, "add.f32") X(F2, "add.rz.f32") X(F2, "sub.rm.f32") X(F2, "mul.rp.f32") X(F2, "mul.ftz.f32") \
    X(F2, "add.sat.f32") X(F3, "fma.rn.f32") X(F3, "fma.rz.ftz.f32") X(F3, "mad.rn.f32") X(F2, "div.rn.f32") \
    X(F1, "sqrt.rn.f32") X(F1, "rcp.rn.f32") X(F2, "min.f32") X(F2, "max.f32") X(F2, "max.NaN.f32") \
    X(F1, "abs.f32") X(F1, "neg.f32") X(F2, "copysign.f32") X(D2, "add.f64") X(D3, "fma.rm.f64") X(D2, "div.rz.f64") \
    X(F1, "cvt.rni.f32.f32") X(F1, "cvt.rmi.f32.f32") X(F1, "cvt.sat.f32.f32") X(RofF, "cvt.rni.s32.f32") \
    X(RofF, "cvt.rpi.u32.f32") X(RofF, "cvt.rzi.sat.u8.f32") X(RofF, "cvt.rni.sat.s8.f32") \
    X(FofR, "cvt.rn.f32.s32") X(FofR, "cvt.rz.f32.u32") X(F, "add.f32 %0, %1, 0f3FC00000;") \
    X(F, "mul.f32 %0, %1, -2.5;") X(D, "add.f64 %0, %1, 0d4000000000000000;") \
    X(D, "{ .reg .f32 f; cvt.rn.f32.f64 f, %1; cvt.f64.f32 %0, f; }") \
    X(F, "{ .reg .b16 h; cvt.rn.f16.f32 h, %1; cvt.f32.f16 %0, h; }") \
    X(F, "{ .reg .pred p; setp.ltu.f32 p, %1, %2; selp.f32 %0, %3, 0f00000000, p; }") \
    X(F, "{ .reg .pred p; setp.ne.f32 p, %1, %2; selp.f32 %0, %3, 1.0, p; }") \
    X(F, "{ .reg .pred p; testp.finite.f32 p, %1; selp.f32 %0, %3, 1.0, p; }") \
    X(ROUGH, "rsqrt.approx.f32") X(ROUGH, "sqrt.approx.ftz.f32") X(ROUGH, "rcp.approx.ftz.f32") \
    X(ROUGH, "ex2.approx.f32") X(ROUGH, "lg2.approx.f32") X(ROUGH, "sin.approx.f32") X(ROUGH, "cos.approx.f32") \
    X(ROUGH, "tanh.approx.f32")

#define FORM(Result, to, Operand, from, text) \
    { \
        Result result; \
        asm volatile(text : "=" to(result) : from(as<Operand>(0)), from(as<Operand>(1)), from(as<Operand>(2))); \
        results.add(result); \
    }

#define R(text) FORM(unsigned, "r", unsigned, "r", text)
#define L(text) FORM(Word, "l", Word, "l", text)
#define F(text) FORM(float, "f", float, "f", text)
#define D(text) FORM(double, "d", double, "d", text)
#define R1(name) R(name " %0, %1;")
#define R2(name) R(name " %0, %1, %2;")
#define R3(name) R(name " %0, %1, %2, %3;")
#define L1(name) L(name " %0, %1;")
#define L2(name) L(name " %0, %1, %2;")
#define H2(name) FORM(unsigned short, "h", unsigned short, "h", name " %0, %1, %2;")
#define F1(name) F(name " %0, %1;")
#define F2(name) F(name " %0, %1, %2;")
#define F3(name) F(name " %0, %1, %2, %3;")
#define D2(name) D(name " %0, %1, %2;")
#define D3(name) D(name " %0, %1, %2, %3;")
#define RofL(name) FORM(unsigned, "r", Word, "l", name " %0, %1;")
#define RofF(name) FORM(unsigned, "r", float, "f", name " %0, %1;")
#define FofR(name) FORM(float, "f", unsigned, "r", name " %0, %1;")
#define ROUGH(name) \
    { \
        float result; \
        asm(name " %0, %1;" : "=f"(result) : "f"(0.7F + static_cast<float>(threadIdx.x % 3))); \
        results.add(static_cast<int>(100 * result)); \
    }
// clang-format on

//! The thread's operand at this position. The first 8^3 threads have all triples of the awkward values.
template<typename T>
__device__ T as(unsigned position)
{
    unsigned const thread = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned const choice = thread >> 3 * position & 7;
    unsigned const bits = scrambled(3 * thread + position);
    if constexpr(std::is_floating_point_v<T>)
    {
        float const awkward[] = {0, 1, -2.5F, 0.5F, 1e-40F, 3e38F, -INFINITY, NAN};
        return thread < 512 ? awkward[choice] : static_cast<T>(static_cast<int>(bits)) / 4194304;
    }
    else
    {
        Word const top = Word{1} << (8 * sizeof(T) - 1);
        Word const awkward[] = {0, 1, 13, 32, 300, top - 1, top, ~Word{0}};
        Word const random = thread % 2 == 0 && position != 0 ? bits % 40 : Word{scrambled(bits)} << 32 | bits;
        return static_cast<T>(thread < 512 ? awkward[choice] : random);
    }
}

__global__ void integers(Results results){INTEGERS(RUN)}

__global__ void floats(Results results){FLOATS(RUN)}

// The carry outlives a statement.
__global__ void addWide(Results results)
{
    unsigned low = 0, high = 0;
    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(low) : "r"(as<unsigned>(0)), "r"(as<unsigned>(1)));
    asm volatile("addc.u32 %0, %1, %2;" : "=r"(high) : "r"(as<unsigned>(2)), "n"(5));
    results.add(Word{high} << 32 | low);
}

int main()
{
    show(integers, {INTEGERS(NAME)}); // NOLINT(bugprone-suspicious-missing-comma)
    show(floats, {FLOATS(NAME)});
    show(addWide, {"add.cc, then addc"});
}
