// SPDX-License-Identifier: MPL-2.0

// Where OpenCL C is not C++. Each kernel writes a list of numbers.

#define PUT(value) (*out++ = (value))
#define PUT4(vector) (vstore4(convert_int4(vector), 0, out), out += 4)

typedef struct Point { int x, y, s0, lo; float4 xy; } Point;
typedef struct { char tag; int3 three; short pair[2]; } Padded;
typedef struct __attribute__((packed)) { char tag; int value; } Tight;
typedef struct { char tag; short value __attribute__((aligned(32))); } Loose;
struct Node { struct Node* next; union { int whole; uchar4 bytes; }; struct Inner { int a[2]; } inner; };
enum Colour { red, green = 5, blue, last = blue * 2 };

__constant int count = 3;
__constant int4 table[count] = {(int4)(1, 2, 3, 4), (int4)(count), (int4)((int2)(7, 8), 9, 10)};
__constant char greeting[] = "hi\n\x41" "\101";
#pragma OPENCL FP_CONTRACT OFF
__constant float huge = 2 * INFINITY;
#pragma OPENCL FP_CONTRACT DEFAULT

int twice(int);
int endsWithoutResult(global int* out) { *out = 3; }
static int template(int class, int new) { return class - new; }
int twice(int this) { return 2 * this; }
Point moved(Point point) { return (Point){.y = point.x, point.y, .xy = point.xy.wzyx}; }

kernel void declarations(global const int* in, global int* out)
{
    int namespace = in[0] & 7, operator = 2, and = 3, linux = 4, threadIdx = 5, min = 6;
    PUT(template(twice(namespace), operator + and + linux + threadIdx + min));

    __constant short primes[] = {2, 3, 5, 7}, one = 1;
    endsWithoutResult(out++), PUT(primes[namespace & 3] + one);

    Point point = {1, 2, .lo = 4, {5, 6, 7, 8}};
    point = moved(point);
    PUT(point.x), PUT(point.y), PUT(point.s0), PUT(point.lo), PUT(point.xy.xy.y), PUT((&point)->xy.lo.s0);
    PUT(sizeof(Padded)), PUT(sizeof(Tight)), PUT(sizeof(Loose)), PUT(sizeof(char3)), PUT(sizeof 'a'), PUT(sizeof(1 < 2));
    PUT(vec_step(float3)), PUT(sizeof greeting), PUT(greeting[2] + greeting[3] + greeting[4]), PUT(isinf(huge));
    PUT4(table[namespace % count]);

    struct Node second = {0, {.bytes = (uchar4)(1, 2, 3, 4)}}, first = {&second, 9, 10, 11};
    struct Inner inner = first.inner;
    volatile struct Node* watched = &first;
    watched->inner.a[1] += 5;
    PUT(first.next->whole), PUT(inner.a[1]), PUT(watched->inner.a[1]), PUT(watched->next->bytes.z);

    void* untyped = &first.whole;
    int* typed = untyped;
    const int list[] = {4, 5, [4] = namespace};
    char narrow[2] = {in[1], 200};
    Tight tight = {1, in[2]};
    PUT(*typed), PUT(list[4] + list[2] + list[0]), PUT(narrow[0] + narrow[1]), PUT(tight.value), PUT(typed != NULL);

    enum Colour colour = namespace;
    colour++;
    switch(colour)
    {
        int skipped = 1;
    case red:
    case green: PUT(-1); break;
    case blue:;
        const int late[2] = {last, colour};
        PUT(late[0] + late[1]);
    default: PUT(colour);
    }
    if(namespace < 8)
        goto delete;
    int passed = 3;
    PUT(passed);
delete:
    for(int i = 0; i < 2; ++i)
    {
        int i = 7;
        typedef short Point;
        PUT(i + sizeof(Point));
    }
}

kernel void arithmetic(global const int* in, global int* out)
{
    const int far = 33 + (in[0] & 1), zero = in[7] == 12345;
    char small = 100;
    small += 100, small >>= far;
    PUT(1 << far), PUT(-64 >> far), PUT(1L << far >> 32), PUT(1 << 35), PUT(small), PUT((uchar) 255 << 4);
    PUT(-7 / 2), PUT(-7 % 2), PUT(-1 < 1u), PUT(-1L < 1u), PUT(0xffffffff + 1), PUT(4294967295 + 1 > 0), PUT('\xff');
    PUT((in[0] / (in[1] & zero) & zero) + (INT_MIN / (zero - 1) & zero));
    PUT((bool) 0.5f + (bool) 256), PUT(as_int(far > 2)), PUT(1 ? -1 : 0u > 0), PUT(0x1.8p1f), PUT(.5e1), PUT(017);
    PUT(as_float(far + 1.0f) * 2);

    int4 v = vload4(0, in + 1) % 100, w = (int4)(1, -2, 0, 4);
    PUT4(v < w), PUT4(!w), PUT4(v && w), PUT4(w ? v : 7), PUT4(w << far), PUT4((char4)(127) + (char4)(1, 2, 3, 4));
    v.xz = v.zx, v.odd += w.even, v.hi.y = 3, v.wzyx.lo *= 2, v.s01++, --v;
    PUT4(v), PUT4(w++), PUT4(w), PUT4((int4)(v).wzyx), PUT4((int4)(1, 2, 3, 4).yyxx), PUT4((int4)(true));
    const bool isFar = far;
    PUT4((int4) isFar);
    int4 several[2] = {v, w};
    int next = 0;
    several[next++].yw -= 5;
    PUT4(several[0]), PUT(next);
    const short16 wide = (short16)(convert_short4(v), 1, 2, (short2)(3), (short8)(9));
    PUT4(wide.sF05a), PUT4(wide.even.hi), PUT4(shuffle(wide, (ushort4)(0, 17, 5, 7))), PUT4(shuffle2(v, w, as_uint4(v)));
}

#define TEXT_NOW(...) #__VA_ARGS__
#define TEXT(...) TEXT_NOW(__VA_ARGS__)
#define JOIN(a, b, c) a ## b ## c
#define APPLY(f, ...) f(__VA_ARGS__)
#define AFTER(first, ...) (first, ##__VA_ARGS__)
#define self (1 + self)
#define ping(x) x + pong
#define pong(x) ping(x)
#define NOTHING
#define HAS_NOTHING defined(NOTHING)
#define SPELL(...) for(constant char* c = TEXT(__VA_ARGS__); *c; ++c) PUT(*c)

kernel void macros(global const int* in, global int* out)
{
    SPELL(self APPLY(JOIN, fl, oat, 4) JOIN(, , ) JOIN(1, , e+3) JOIN(, <, <=) "a\n" '"' ping(1)(2)(3) ping NOTHING);
    SPELL(AFTER(1) AFTER(1, 2, (3, 4)) TEXT_NOW( a  /* b */ c ) TEXT(TEXT(self)));
    PUT(__LINE__), PUT(APPLY(max,
#if HAS_NOTHING && !defined MISSING && (MISSING || -1 > 0u) && (0 && 1 / 0) == 0 && 'a' == 97 && 1 << 40 > 1
        1,
#elif 1 / 0
        don't
#else
#  unknown
#endif
        0));
    PU\
T(__OPENCL_C_VERSION__);
#line 500
    PUT(__LINE__);
}
