// SPDX-License-Identifier: MPL-2.0

// What C++ leaves undefined and a GPU does not: casts out of range, wide shifts, and division by zero.

#include "support.h"

#include <climits>
#include <cmath>

// NOLINTBEGIN(bugprone-signed-char-misuse, bugprone-misplaced-widening-cast): the narrow results are the subject
template<typename TTo, typename TFrom>
__global__ void cast(long long* results, TFrom const* values)
{
    results[threadIdx.x] = static_cast<long long>(static_cast<TTo>(values[threadIdx.x]));
}

template<typename T>
__global__ void shift(long long* results, T value, int const* distances)
{
    results[2 * threadIdx.x] = static_cast<long long>(value << distances[threadIdx.x]);
    results[2 * threadIdx.x + 1] = static_cast<long long>(value >> distances[threadIdx.x]);
}

// NOLINTEND(bugprone-signed-char-misuse, bugprone-misplaced-widening-cast)

template<typename T>
__global__ void divide(long long* results, T const* dividends, T const* divisors)
{
    results[2 * threadIdx.x] = static_cast<long long>(dividends[threadIdx.x] / divisors[threadIdx.x]);
    results[2 * threadIdx.x + 1] = static_cast<long long>(dividends[threadIdx.x] % divisors[threadIdx.x]);
}

__global__ void castConstants(long long* results)
{
    float const huge = 1e10F;
    float const negative = -3;
    results[0] = static_cast<int>(huge);
    results[1] = static_cast<unsigned>(negative);
}

void print(char const* what, DeviceArray<long long> const& results, size_t count)
{
    auto const values = results.download();
    printf("%s:", what);
    for(size_t i = 0; i < count; ++i)
        printf(" %lld", values[i]);
    puts("");
}

// 32 threads, so that a CPU's vector instructions take part.
template<typename TTo, typename TFrom>
void showCasts(char const* what)
{
    std::vector<TFrom> values{-0.75F, 1.5F, -3.5F, 300, -300, 70000, 3e9F, -3e9F, 1e19F, 1e30F, -INFINITY, NAN};
    auto const count = values.size();
    values.resize(32);
    DeviceArray<long long> const results(32);
    DeviceArray<TFrom> const given(values);
    cast<TTo, TFrom><<<1, 32>>>(results, given);
    print(what, results, count);
}

template<typename T>
void showShifts(char const* what)
{
    DeviceArray<int> const distances(std::vector<int>{0, 31, 32, 33, 63, 64, 256, -1});
    DeviceArray<long long> const results(16);
    shift<T><<<1, 8>>>(results, static_cast<T>(-5), distances);
    print(what, results, 16);
}

// The results of the last three are the hardware's own affair.
template<typename T>
void showDivisions(char const* what, T lowest)
{
    DeviceArray<T> const dividends(std::vector<T>{7, static_cast<T>(-7), lowest, 7, 0, lowest});
    DeviceArray<T> const divisors(std::vector<T>{2, static_cast<T>(-1), 3, 0, 0, static_cast<T>(-1)});
    DeviceArray<long long> const results(12);
    divide<T><<<1, 6>>>(results, dividends, divisors);
    print(what, results, 6);
}

#define SHOW_CASTS(To) \
    showCasts<To, float>("float to " #To); \
    showCasts<To, double>("double to " #To)

int main()
{
    SHOW_CASTS(signed char);
    SHOW_CASTS(unsigned char);
    SHOW_CASTS(short);
    SHOW_CASTS(unsigned short);
    SHOW_CASTS(int);
    SHOW_CASTS(unsigned);
    SHOW_CASTS(long long);
    SHOW_CASTS(unsigned long long);

    DeviceArray<long long> const results(2);
    castConstants<<<1, 1>>>(results);
    print("constants", results, 2);

    showShifts<int>("shifts of int");
    showShifts<unsigned>("shifts of unsigned");
    showShifts<long long>("shifts of long long");
    showShifts<unsigned long long>("shifts of unsigned long long");

    showDivisions<int>("divisions of int", INT_MIN);
    showDivisions<unsigned>("divisions of unsigned", 0);
    showDivisions<long long>("divisions of long long", LLONG_MIN);
    showDivisions<unsigned long long>("divisions of unsigned long long", 0);
}
