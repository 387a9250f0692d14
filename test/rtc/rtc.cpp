// SPDX-License-Identifier: MPL-2.0

//! \file
//! Programs, launches and the tuner. Compiling is what takes the time, so each text has many kernels.

#include "Arithmetic.hpp"
#include "Fixtures.hpp"
#include "Headers.hpp"
#include "OpenCl.hpp"
#include "Scratch.hpp"
#include "Tuner.hpp"
#include "Variables.hpp"
#include "Volatile.hpp"
#include "support/Catch.hpp"

#include <alpaka/rtc.hpp>

#if ALPAKA_MODE_NO_GPU
#    include "Cache.hpp"
#    include "Libraries.hpp"
#    include "Options.hpp"
#    include "Process.hpp"
#else
#    include "GpuImages.hpp"
#endif

#include <array>
#include <numeric>
#include <string>
#include <vector>

namespace
{
    using namespace rtcTest;

    constexpr char const* cudaText = R"(#include "settings.h"
struct alignas(16) Quad { int values[4]; };
__device__ int launches;
extern "C" __global__ void scale(T* __restrict__ x, T factor, int n)
{
    if(int const i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
        x[i] = x[i] * factor + OFFSET;
}
namespace outer::inner
{
    __global__ void __launch_bounds__(64) reverse(int* x)
    {
        extern __shared__ int tile[];
        tile[threadIdx.x] = x[blockIdx.x * blockDim.x + threadIdx.x];
        __syncthreads();
        x[blockIdx.x * blockDim.x + threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
    }
    extern "C" __global__ void count(int* out) { *out = ++launches; }
}
#define DEFINE(name) __global__ void name##Quad(char first, Quad quad, int* out)
DEFINE(unpack) { out[threadIdx.x] = first + quad.values[threadIdx.x]; }
__global__ void place(int* out)
{
    int const block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    atomicAdd(&out[block], 100 * threadIdx.z + 10 * threadIdx.y + threadIdx.x + block);
}
__global__ void overloaded(int*) {}
__global__ void overloaded(float*) {}
template<int TValue> __global__ void set(int* out)
{
    __shared__ volatile int given;
    if(threadIdx.x == 0)
        given = 0;
    __syncthreads();
#if __CUDA_ARCH__ >= 700 || defined(__HIP_DEVICE_COMPILE__)
    if(threadIdx.x == blockDim.x - 1)
        given = TValue;
#else
#    error "text is device code"
#endif
    while(given == 0) {}
    if(threadIdx.x == 0)
        *out = given;
}
#if 0
__global__ void absent() {}
#endif
#ifdef __ALPAKA_CC__
__global__ void insist(int n) { __syncthreads(); assert(threadIdx.x != n); }
#endif
)";

    constexpr char const* openClText = R"(
__kernel __attribute__((reqd_work_group_size(4, 1, 1)))
void mix2(__global int* out, __local char* small, __local int* large, int4 addend)
{
    int const i = get_local_id(0);
    small[i] = i;
    large[i] = STEP * i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = small[3 - i] + large[3 - i] + addend.w;
})";

    std::vector<std::string> cudaOptions()
    {
        static auto const headers = test::newFolder();
        alpaka::detail::build::writeFile(headers / "settings.h", "#define OFFSET 1\n");
        return {"-DT=float", "-I", headers, "-DUNUSED=$(exit 1); `exit 1` \"'\""};
    }

    std::vector<std::string> sorted(std::vector<std::string> names)
    {
        std::erase(names, "insist");
        std::sort(names.begin(), names.end());
        return names;
    }

    std::vector<std::string> const
        cudaKernels{"outer::inner::count", "outer::inner::reverse", "place", "scale", "unpackQuad"};

    struct WithCuda : OnDevice
    {
        rtc::Program<> program{ex, Language::Cuda, cudaText, cudaOptions()};
    };
}

TEST_CASE_METHOD(WithCuda, "CUDA kernels run from text", "[device]")
{
    CHECK(sorted(program.kernelNames()) == cudaKernels);

    auto x = upload(ex, std::vector<float>(1000, 2.F));
    launch(ex, 8, 128, program.kernel("scale"), x, 3.F, 999);
    launch(ex, 1, 32, program.kernel("scale"), alpaka::span(x), 2.F, 1U);
    launch(ex, 0, 32, program.kernel("scale"), nullptr, 2.F, 1);
    std::vector<float> scaled(1000, 7.F);
    scaled.front() = 15, scaled.back() = 2;
    CHECK(download(ex, x) == scaled);

    Ints numbers(192);
    std::iota(numbers.begin(), numbers.end(), 0);
    auto y = upload(ex, numbers);
    launch(ex, 3, 64, alpaka::SharedBytes{256}, program.kernel("outer::inner::reverse"), y);
    for(auto& number : numbers)
        number ^= 63;
    CHECK(download(ex, y) == numbers);

    auto quad = upload(ex, Ints(4));
    launch(ex, 1, 4, program.kernel("unpackQuad"), char{10}, std::array{1, 2, 3, 4}, quad);
    CHECK(download(ex, quad) == Ints{11, 12, 13, 14});

    using Vec3 = alpaka::Vec<alpaka::DimInt<3>, int>;
    auto sums = upload(ex, Ints(6));
    launch(ex, Vec3{3, 1, 2}, Vec3{1, 2, 3}, program.kernel("place"), sums);
    CHECK(download(ex, sums) == Ints{36, 42, 48, 54, 60, 66});

    launch(ex, 1, 128, program.kernel("set<3 + 4>"), quad);
    CHECK(download(ex, quad)[0] == 7);
}

TEST_CASE_METHOD(WithCuda, "a program has its own variables, and its code outlives it", "[device]")
{
    auto out = upload(ex, Ints{0});
    for(int round = 1; round != 4; ++round)
    {
        launch(ex, 1, 1, program.kernel("outer::inner::count"), out);
        CHECK(download(ex, out) == Ints{round});
        launch(ex, 1, 1, rtc::Program{ex, Language::Cuda, cudaText, cudaOptions()}.kernel("outer::inner::count"), out);
        CHECK(download(ex, out) == Ints{1});
    }
}

TEST_CASE_METHOD(WithCuda, "a launch that does not fit its kernel is refused", "[device]")
{
    auto x = upload(ex, std::vector{1.F});
    auto const scale = program.kernel("scale");
    CHECK_THROWS_WITH(launch(ex, 1, 1, scale, x, 2.F), ContainsSubstring("\"scale\" takes 3 arguments, not 2"));
    CHECK_THROWS_WITH(
        launch(ex, 1, 1, scale, 1L, 2.F, 1),
        ContainsSubstring("takes a buffer or pointer as argument 1, not an integer of 8 bytes"));
    CHECK_THROWS_WITH(launch(ex, 1, 1, scale, x, 2.F, x), ContainsSubstring("argument 3, not a buffer or pointer"));
    CHECK_THROWS_WITH(
        launch(ex, 1, 1, scale, x, 2., 1),
        ContainsSubstring("number of 4 bytes as argument 2, not a floating-point number of 8 bytes"));
    CHECK_THROWS_WITH(
        launch(ex, 1, 1, scale, upload(ex, std::vector{1.}), 2.F, 1),
        ContainsSubstring("takes an array of float as argument 1, not an array of double"));
    CHECK_THROWS_WITH(launch(ex, 1, 1, scale, x, 2, 1), ContainsSubstring("argument 2, not an integer"));
    CHECK_THROWS_WITH(
        launch(ex, 1, 2048, scale, x, 2.F, 1), ContainsSubstring("alpaka::launch: ") && ContainsSubstring("2048"));
    CHECK_THROWS_WITH(
        program.kernel("absent"), ContainsSubstring("no kernel \"absent\"") && ContainsSubstring("unpackQuad"));
    CHECK(download(ex, x) == std::vector{1.F});
#if ALPAKA_MODE_NO_GPU
    launch(ex, 1, 8, program.kernel("insist"), 5);
    CHECK_THROWS_WITH(alpaka::wait(ex), ContainsSubstring("thread (5, 0, 0): program:49: the assertion"));
#endif
}

TEST_CASE_METHOD(WithCuda, "an array with gaps is refused unless the kernel gets its pitch", "[device]")
{
    using alpaka::Vec;
    auto const scale = program.kernel("scale"); // Its last argument, the count, stands in for a pitch.
    auto x = upload(ex, std::vector(96, 1.F));
    alpaka::Span<float, 3> const cube{x.data(), Vec{2, 6, 8}};
    auto const shortRows = cube.slice(Vec{0, 0, 0}, Vec{2, 6, 5});
    auto const fewRows = cube.slice(Vec{0, 0, 0}, Vec{2, 4, 8});
    CHECK_THROWS_WITH(
        launch(ex, 1, 1, scale, shortRows, 3.F, 5),
        ContainsSubstring("\"scale\" gets an array with gaps as argument 1, but not its pitch of 32 bytes"));
    CHECK_THROWS_WITH(launch(ex, 1, 1, scale, fewRows, 3.F, 8), ContainsSubstring("its pitch of 192 bytes"));
    auto const image = alpaka::allocTexture<float>(ex, Vec{8, 8});
    CHECK_THROWS_WITH(launch(ex, 1, 1, scale, shortRows, 3.F, image), ContainsSubstring("its pitch of 32 bytes"));
    launch(ex, 1, 1, scale, shortRows, 2.F, 32);
    launch(ex, 1, 1, scale, shortRows, 2.F, 8);
    launch(ex, 1, 1, scale, fewRows, 2.F, 6);
    launch(ex, 1, 1, scale, shortRows, 2.F, std::array{5});
    launch(ex, 1, 1, scale, shortRows.data(), 2.F, 5);
    launch(ex, 1, 1, scale, cube.slice(Vec{0, 0, 0}, Vec{1, 1, 5}), 2.F, 5);
    launch(ex, 1, 1, scale, cube, 2.F, 5);
    CHECK(download(ex, x)[0] == 255.F); // seven times 2 x + 1
#if !ALPAKA_MODE_NO_GPU
    CHECK_THROWS_WITH(
        launch(ex, 1, 1, scale, alpaka::alloc<float>(ex, Vec{3, 5}), 2.F, 5), ContainsSubstring("pitch of 128 bytes"));
#endif
}

TEST_CASE_METHOD(OnDevice, "what C++ leaves undefined gives a GPU's result in CUDA text, or an error", "[device]")
{
    checkArithmetic(ex);
}

TEST_CASE_METHOD(OnDevice, "an OpenCL kernel gets its local memory, and its block", "[device]")
{
    rtc::Program const program{ex, Language::OpenCl, openClText, {"-w -D STEP=1000 -cl-fast-relaxed-math"}};
    CHECK(program.kernelNames() == std::vector<std::string>{"mix2"});
    auto const kernel = program.kernel("mix2");
    auto out = upload(ex, Ints(4));
    rtc::LocalBytes const small{5}, large{16};
    std::array const addend{0, 0, 0, 50};
    launch(ex, 1, 4, kernel, out, small, large, addend);
    CHECK(download(ex, out) == Ints{3053, 2052, 1051, 50});

    CHECK_THROWS_WITH(
        launch(ex, 1, 2, kernel, out, small, large, addend),
        ContainsSubstring("reqd_work_group_size of x = 4, y = 1, z = 1, but the block has x = 2"));
    CHECK_THROWS_WITH(
        launch(ex, 1, 4, kernel, out, 5U, large, addend),
        ContainsSubstring("takes rtc::LocalBytes as argument 2") && ContainsSubstring("small"));
    CHECK_THROWS_WITH(launch(ex, 1, 4, kernel, out, small, large, 50), ContainsSubstring("a value of 16 bytes"));
    CHECK_THROWS_WITH(
        launch(ex, 1, 4, kernel, out, small, rtc::LocalBytes{1 << 20}, addend), ContainsSubstring("shared memory"));
    CHECK_THROWS_WITH(rtc::LocalBytes{-1}, ContainsSubstring("-1 is not from 0"));
}

TEST_CASE("a compile error has the log, with the user's lines")
{
    CHECK_THROWS_WITH(
        compile(Language::Cuda, "\n\n__global__ void k() { missing(); }", {"-DA", "-UB"}),
        (ContainsSubstring("program:3:") || ContainsSubstring("program(3)")) && ContainsSubstring("missing"));
    CHECK_THROWS_AS(compile(Language::OpenCl, "#error no"), rtc::CompileError);
    CHECK_THROWS_WITH(compile(Language::Cuda, "", {"--no-such;option"}), ContainsSubstring("--no-such"));
    CHECK_THROWS_WITH(compile(Language::Cuda, "", {"-DA=1\nint b;"}), ContainsSubstring("a value of one line"));
    CHECK_THROWS_WITH(compile(Language::Cuda, std::string(1, '\0')), ContainsSubstring("NUL"));
}

#if !ALPAKA_MODE_NO_GPU
TEST_CASE("the GPU's compiler tells the kernels and their parameters")
{
    auto const binary = compile(Language::Cuda, cudaText, cudaOptions());
    std::vector<std::string> names;
    std::string slots;
    for(auto const& kernel : binary->kernels)
    {
        names.push_back(kernel.name);
        CHECK(kernel.symbol.find(kernel.name.substr(kernel.name.rfind(':') + 1, 3)) != std::string::npos);
        if(kernel.name == "unpackQuad")
            for(auto const& [kind, bytes, alignment, targetBytes] : kernel.parameters)
                slots += alpaka::detail::join({kind == jit::Slot::Pointer ? "*" : "", bytes, "/", alignment, " "});
    }
    CHECK(sorted(names) == cudaKernels);
    CHECK(std::ranges::find(binary->kernels, "scale", &jit::Binary::Kernel::name)->parameters.at(0).targetBytes == 4);
    CHECK(slots == "1/1 16/16 *8/8 ");
    CHECK(compile(Language::Cuda, cudaText, cudaOptions(), {"set<7>"})->kernels.at(0).symbol == "_Z3setILi7EEvPi");

    auto const translated = compile(Language::OpenCl, openClText, {"-DSTEP=1"})->kernels;
    REQUIRE(translated.size() == 1);
    CHECK(translated[0].symbol.ends_with("mix2"));
    CHECK(translated[0].parameters.at(3).bytes == 16);
}
#endif
