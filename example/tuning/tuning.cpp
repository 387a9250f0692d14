// SPDX-License-Identifier: MPL-2.0

//! \file
//! Tunes a matrix product in OpenCL C for this device, and prints its speed; on CUDA, beside that of cuBLAS.
//! A second run remembers the winner.

#include <alpaka/rtc.hpp>

#ifdef WITH_CUBLAS
#    include <alpaka/interop.hpp>

#    include <cublas_v2.h>
#endif

#include <cstddef>
#include <cstdio>
#include <exception>
#include <memory>
#include <random>
#include <string>
#include <vector>

namespace rtc = alpaka::rtc;
using Extent = alpaka::Vec<alpaka::DimInt<2>, int>;
using Matrix = std::vector<float>;

constexpr bool isGpu = !ALPAKA_MODE_NO_GPU;
constexpr int side = isGpu ? 4096 : 512;
constexpr std::size_t elements = std::size_t{side} * side;

//! Small integers, so that the product is exact in any order.
Matrix randomMatrix(unsigned seed)
{
    std::minstd_rand random{seed};
    Matrix matrix(elements);
    for(auto& element : matrix)
        element = static_cast<float>(random() % 7) - 3;
    return matrix;
}

std::vector<double> times(Matrix const& matrix, std::vector<double> const& vector)
{
    std::vector<double> product(side);
    for(std::size_t row = 0; row != side; ++row)
        for(std::size_t column = 0; column != side; ++column)
            product[row] += matrix[row * side + column] * vector[column];
    return product;
}

void print(std::string const& contender, double seconds)
{
    std::printf("%9.1f GFLOP/s  %s\n", 2e-9 * side * elements / seconds, contender.c_str());
}

#ifdef WITH_CUBLAS
double secondsOfCublas(alpaka::Executor<> const& ex, auto const& a, auto const& b, auto& c)
{
    auto const check = [](cublasStatus_t status)
    {
        if(status != CUBLAS_STATUS_SUCCESS)
            throw std::runtime_error{cublasGetStatusString(status)};
    };
    cublasHandle_t handle = nullptr;
    check(cublasCreate(&handle));
    std::shared_ptr<cublasContext> const owned{handle, &cublasDestroy};

    // cuBLAS reads columns where we have rows, so the factors change places.
    auto const gemm = [&](cudaStream_t stream, float* product, float const* left, float const* right)
    {
        float const one = 1, zero = 0;
        constexpr auto plain = CUBLAS_OP_N;
        check(cublasSetStream(handle, stream));
        check(cublasSgemm(handle, plain, plain, side, side, side, &one, right, side, left, side, &zero, product, side));
    };
    auto const secondsPerRun = [&](int runs)
    {
        alpaka::TimedEvent const start{ex};
        for(int run = 0; run != runs; ++run)
            alpaka::interop::enqueueNative(ex, gemm, c, a, b);
        return alpaka::TimedEvent{ex}.secondsSince(start) / runs;
    };
    secondsPerRun(3); // loads its kernels
    return secondsPerRun(10);
}
#endif

bool tuneGemm()
{
    alpaka::Executor const ex;
    auto const hostA = randomMatrix(1), hostB = randomMatrix(2);
    auto const a = alpaka::upload(ex, hostA), b = alpaka::upload(ex, hostB);
    auto c = alpaka::alloc<float>(ex, elements);

    // C v = A (B v) tests every element of C, without a product of matrices on the host.
    std::vector<double> probe(side);
    for(std::minstd_rand random; auto& element : probe)
        element = static_cast<double>(1 + random() % 1000);
    auto const expected = times(hostA, times(hostB, probe));
    auto const isCorrect = [&] { return times(alpaka::download(ex, c), probe) == expected; };

    auto const threadsOf
        = [](rtc::Variant const& v) { return Extent{v["TILE_M"] / v["WORK_M"], v["TILE_N"] / v["WORK_N"]}; };
    std::vector<rtc::Parameter> const forGpu{
        {"TILE_M", {64, 128, 256}},
        {"TILE_N", {64, 128, 256}},
        {"TILE_K", {8, 16}},
        {"WORK_M", {8, 16}},
        {"WORK_N", {4, 8, 16}},
        {"WIDTH", {4}}};
    std::vector<rtc::Parameter> const forCpu{
        {"TILE_M", {64}},
        {"TILE_N", {64, 128}},
        {"TILE_K", {16}},
        {"WORK_M", {4, 8}},
        {"WORK_N", {16}},
        {"WIDTH", {8, 16}}};

    auto const best = rtc::tune(
        ex,
        {.name = "gemm of side " + std::to_string(side),
         .language = rtc::Language::OpenCl,
         .text = "#include \"gemm.cl\"",
         .options = {"-I", KERNELS},
         .parameters = isGpu ? forGpu : forCpu,
         .allows =
             [&](rtc::Variant const& v)
         {
             return !isGpu
                 || (v["WORK_M"] * v["WORK_N"] <= 128 && threadsOf(v).prod() >= 128 && threadsOf(v).prod() <= 256);
         },
         .reset = [&] { alpaka::memset(ex, c, 0); },
         .run =
             [&](rtc::Program<> const& program, rtc::Variant const& v)
         {
             Extent const blocks{side / v["TILE_M"], side / v["TILE_N"]};
             alpaka::launch(ex, blocks, threadsOf(v), program.kernel("gemm"), side, side, side, 1.F, a, b, 0.F, c);
         },
         .check = isCorrect});

    std::printf("%s\n", alpaka::getName(ex.device()).c_str());
    print(best.variant.text() + (best.isRemembered ? " (remembered)" : ""), best.seconds);
#ifdef WITH_CUBLAS
    alpaka::memset(ex, c, 0);
    print("cuBLAS", secondsOfCublas(ex, a, b, c));
    return isCorrect();
#else
    return true;
#endif
}

int main()
try
{
    if(alpaka::getDevCount(alpaka::Executor<>::PlatformType{}) != 0)
        return tuneGemm() ? 0 : 1;
    std::puts("skipped: there is no device");
    return 77;
}
catch(std::exception const& failure)
{
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
