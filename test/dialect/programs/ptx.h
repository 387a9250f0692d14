// SPDX-License-Identifier: MPL-2.0

#pragma once

// Runs a list of inline PTX in 1024 threads, and prints a digest of each entry's results.

#include "support.h"

#include <cmath>
#include <cstring>
#include <string>
#include <type_traits>

using Word = unsigned long long;

constexpr unsigned ptxBlocks = 16, ptxThreads = 64;

struct Results
{
    Word* next;

    //! All NaNs count as one.
    template<typename T>
    __device__ void add(T value)
    {
        Word bits = 0;
        memcpy(&bits, &value, sizeof(T));
        if constexpr(std::is_floating_point_v<T>)
            bits = isnan(value) ? 1 : bits;
        next[blockIdx.x * blockDim.x + threadIdx.x] = bits;
        next += ptxBlocks * ptxThreads;
    }
};

#define RUN(form, text) form(text)
#define NAME(form, text) text,

inline void show(void (*kernel)(Results), std::vector<std::string> const& names)
{
    long const count = ptxBlocks * ptxThreads;
    DeviceArray<Word> const results(names.size() * count);
    kernel<<<ptxBlocks, ptxThreads>>>(Results{results});
    auto const all = results.download();
    auto first = all.begin();
    for(auto const& name : names)
    {
        auto const line = name.substr(0, name.find('\n'));
        printf("%08x %s\n", digestOf(std::vector<Word>(first, first + count)), line.c_str());
        first += count;
    }
}
