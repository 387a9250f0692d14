// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Fixtures.hpp"
#include "support/Catch.hpp"

#include <optional>

namespace rtcTest
{
    //! `index` and `optind` are also symbols of the C library.
    inline constexpr char const* variablesText = R"(#include "state.h"
namespace user { __device__ int index = 1; }
__device__ int optind = 2;
static __device__ int internal = 3;
namespace v2 { namespace { __device__ int unnamed[2] = {4, 5}; } }
__device__ int pool[4];
__device__ int* cursor = pool + 1;
__constant__ int weights[2] = {10, 100};
__constant__ int* const middle = pool + 2;
template<typename T> __device__ T ofType;
template<typename T> __device__ int countFor() { static int count; return ++count; }

__global__ void set(int value)
{
    user::index += value, optind += value, internal += value, v2::unnamed[1] += value;
    inHeader() = value, ofType<int> = value;
    *cursor++ = value;
}
__global__ void get(int* out) { out[0] = internal, out[1] = pool[2], out[2] = static_cast<int>(cursor - pool); }
template<int TNumber> __global__ void instance(int* out)
{
    __shared__ int staged[1];
    staged[threadIdx.x] = user::index;
    __syncthreads();
    *cursor++ = weights[threadIdx.x + TNumber];
    int const values[] = {staged[0], optind, internal++, v2::unnamed[1], inHeader(), ofType<int>, pool[1],
                          middle[threadIdx.x], static_cast<int>(cursor - pool), countFor<char>()};
    for(int value : values)
        *out++ = value;
})";

    inline Words variablesOptions()
    {
        static auto const folder = test::newFolder();
        writeFile(folder / "state.h", "static __device__ int& inHeader() { static int value; return value; }\n");
        return {"-I", folder};
    }

    TEST_CASE_METHOD(OnDevice, "the instances of a template share all variables of their program", "[device]")
    {
        auto out = upload(ex, Ints(10));
        std::optional<rtc::Program<>> program{{ex, Language::Cuda, variablesText, variablesOptions()}};
        launch(ex, 1, 1, program->kernel("set"), 20);
        launch(ex, 1, 1, program->kernel("instance<0>"), out);
        CHECK(download(ex, out) == Ints{21, 22, 23, 25, 20, 20, 20, 10, 3, 1});

        auto few = upload(ex, Ints(3));
        launch(ex, 1, 1, program->kernel("get"), few);
        CHECK(download(ex, few) == Ints{24, 10, 3});

        auto const second = program->kernel("instance<1>");
        program.reset();
        launch(ex, 1, 1, second, out);
        CHECK(download(ex, out) == Ints{21, 22, 24, 25, 20, 20, 20, 10, 4, 2});

        // Another program, from the cache, starts afresh.
        program.emplace(ex, Language::Cuda, variablesText, variablesOptions());
        launch(ex, 1, 1, program->kernel("instance<1>"), out);
        CHECK(download(ex, out) == Ints{1, 2, 3, 5, 0, 0, 100, 0, 2, 1});
    }

    TEST_CASE_METHOD(OnDevice, "a variable that holds the address of a function is not shared", "[device]")
    {
        rtc::Program const program{ex, Language::Cuda, R"(
__device__ int own() { return threadIdx.x; }
__device__ int (*chosen)() = own;
template<typename T> __global__ void call(T* out) { *out = chosen(); })"};
        CHECK_THROWS_WITH(
            program.kernel("call<int>"),
            ContainsSubstring("variable chosen") && ContainsSubstring("address of a function"));
    }
}
