// SPDX-License-Identifier: MPL-2.0

#pragma once

// What a plain CUDA program keeps in its helper header. It must build with nvcc too, as C++17.

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#if !defined(__CUDA_RUNTIME_H__) || !defined(__DRIVER_TYPES_H__) || !defined(__CUDACC__) || CUDART_VERSION < 12000
#    error "helper headers test these macros"
#endif

#define CHECK(call) check(call, #call, __LINE__)
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

inline void check(cudaError_t error, char const* call, int line)
{
    if(error == cudaSuccess)
        return;
    printf("line %d: %s: %s\n", line, call, cudaGetErrorString(error));
    exit(1);
}

//! The same well-mixed bits on the host and on the device.
__host__ __device__ inline unsigned scrambled(unsigned seed)
{
    seed = (seed ^ seed >> 15) * 0x2c1b3c6dU + 0x9e3779b9U;
    seed = (seed ^ seed >> 12) * 0x297a2d39U;
    return seed ^ seed >> 15;
}

//! Whole numbers below `limit`, whose sums are exact in any order.
template<typename T>
std::vector<T> randomValues(size_t count, unsigned limit, unsigned seed = 0)
{
    std::vector<T> values(count);
    for(size_t i = 0; i < count; ++i)
        values[i] = static_cast<T>(scrambled(static_cast<unsigned>(i) + seed * 1000003U) % limit);
    return values;
}

//! A launch converts it to its pointer.
template<typename T>
class DeviceArray
{
public:
    explicit DeviceArray(size_t count) : m_count(count)
    {
        CHECK(cudaMalloc(&m_data, count * sizeof(T)));
        CHECK(cudaMemset(m_data, 0, count * sizeof(T)));
    }

    explicit DeviceArray(std::vector<T> const& values) : DeviceArray(values.size())
    {
        CHECK(cudaMemcpy(m_data, values.data(), m_count * sizeof(T), cudaMemcpyHostToDevice));
    }

    DeviceArray(DeviceArray const&) = delete;
    DeviceArray& operator=(DeviceArray const&) = delete;

    ~DeviceArray()
    {
        CHECK(cudaFree(m_data));
    }

    operator T*() const
    {
        return m_data;
    }

    T* data() const
    {
        return m_data;
    }

    std::vector<T> download() const
    {
        CHECK(cudaGetLastError());
        std::vector<T> values(m_count);
        CHECK(cudaMemcpy(values.data(), m_data, m_count * sizeof(T), cudaMemcpyDeviceToHost));
        return values;
    }

private:
    T* m_data = nullptr;
    size_t m_count;
};

template<typename T>
unsigned digestOf(std::vector<T> const& values)
{
    unsigned digest = 0;
    auto const* const bytes = reinterpret_cast<unsigned char const*>(values.data());
    for(size_t i = 0; i < values.size() * sizeof(T); ++i)
        digest = scrambled(digest + bytes[i]);
    return digest;
}

template<typename T>
void compare(char const* what, std::vector<T> const& result, std::vector<T> const& expected)
{
    printf("%s: %s, digest %08x\n", what, result == expected ? "right" : "WRONG", digestOf(result));
}
