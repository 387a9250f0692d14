// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The twins in CUDA. They stage through pinned memory unless MPI takes the device's.

#include "Plain.hpp"

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <stdexcept>

namespace plain
{
    inline void check(cudaError_t error)
    {
        if(error != cudaSuccess)
            throw std::runtime_error(cudaGetErrorString(error));
    }

    //! What `create(&handle, arguments...)` makes, until `destroy(handle)`.
    template<typename T, typename TDestroy, typename... TArgs>
    std::shared_ptr<T> own(
        cudaError_t (*create)(T**, TArgs...),
        TDestroy destroy,
        std::type_identity_t<TArgs>... arguments)
    {
        T* handle = nullptr;
        check(create(&handle, arguments...));
        return {handle, destroy};
    }

    inline std::shared_ptr<CUstream_st> newStream()
    {
        return own(&cudaStreamCreateWithFlags, &cudaStreamDestroy, cudaStreamNonBlocking);
    }

    inline std::shared_ptr<double> newPinned(std::size_t count)
    {
        return own(&cudaHostAlloc<double>, &cudaFreeHost, count * sizeof(double), cudaHostAllocDefault);
    }

    //! `first` is 1 for the outermost cells of the rank, and 0 for the ghosts.
    __device__ inline std::size_t onRing(int side, int along, int first, int n, std::size_t stride)
    {
        int const across = side % 2 == 0 ? first : n + 1 - first;
        return side < 2 ? across * stride + along + 1 : (along + 1) * stride + across;
    }

    template<bool TPacks>
    __global__ void moveRing(double* box, double* field, int n, std::size_t stride)
    {
        int const along = blockIdx.x * blockDim.x + threadIdx.x;
        if(along < n && TPacks)
            box[blockIdx.y * n + along] = field[onRing(blockIdx.y, along, 1, n, stride)];
        else if(along < n)
            field[onRing(blockIdx.y, along, 0, n, stride)] = box[blockIdx.y * n + along];
    }

    template<bool TIsRim>
    __global__ void diffuse(double* __restrict__ next, double const* __restrict__ now, int n, std::size_t stride)
    {
        int const x = blockIdx.x * blockDim.x + threadIdx.x;
        int const y = blockIdx.y * blockDim.y + threadIdx.y;
        std::size_t const i = TIsRim ? onRing(y, x, 1, n, stride) : (y + 2) * stride + x + 2;
        if(TIsRim ? x < n : x < n - 2 && y < n - 2)
            next[i] = now[i] + 0.125 * (now[i - stride] + now[i + stride] + now[i - 1] + now[i + 1] - 4 * now[i]);
    }

    //! A second stream copies the ring while the first computes the core.
    class Heat
    {
    public:
        Heat(Plate const& plate, bool isDirect) : m_plate(plate), m_isDirect(isDirect)
        {
        }

        //! Without `next` it only exchanges.
        void step(double* now, double* next)
        {
            int const n = m_plate.side;
            std::size_t const stride = m_plate.stride;
            std::size_t const bytes = sizeof(double) * 4 * n;
            dim3 const ring((n + 255) / 256, 4);
            auto* const compute = m_compute.get();
            auto* const copy = m_copy.get();
            double* const boxes = m_device.get();
            double* const out = m_isDirect ? boxes : m_pinned.get();
            double* const in = out + 4 * n;

            moveRing<true><<<ring, 256, 0, compute>>>(boxes, now, n, stride);
            check(cudaEventRecord(m_event.get(), compute));
            if(!m_isDirect)
            {
                check(cudaStreamWaitEvent(copy, m_event.get()));
                check(cudaMemcpyAsync(out, boxes, bytes, cudaMemcpyDeviceToHost, copy));
            }
            if(next != nullptr)
                diffuse<false><<<dim3((n + 61) / 64, (n + 1) / 4), dim3(64, 4), 0, compute>>>(next, now, n, stride);
            check(m_isDirect ? cudaEventSynchronize(m_event.get()) : cudaStreamSynchronize(copy));
            m_plate.post({out, out + n, out + 2 * n, out + 3 * n}, {in, in + n, in + 2 * n, in + 3 * n});
            m_plate.wait();
            if(!m_isDirect)
            {
                check(cudaMemcpyAsync(boxes + 4 * n, in, bytes, cudaMemcpyHostToDevice, copy));
                check(cudaEventRecord(m_event.get(), copy));
                check(cudaStreamWaitEvent(compute, m_event.get()));
            }
            moveRing<false><<<ring, 256, 0, compute>>>(boxes + 4 * n, now, n, stride);
            if(next != nullptr)
                diffuse<true><<<ring, 256, 0, compute>>>(next, now, n, stride);
        }

        void wait() const
        {
            check(cudaStreamSynchronize(m_compute.get()));
        }

    private:
        Plate m_plate;
        bool m_isDirect;
        std::shared_ptr<CUstream_st> m_compute = newStream();
        std::shared_ptr<CUstream_st> m_copy = newStream();
        std::shared_ptr<CUevent_st> m_event = own(&cudaEventCreateWithFlags, &cudaEventDestroy, cudaEventDisableTiming);
        std::shared_ptr<double> m_device = own(&cudaMalloc<double>, &cudaFree, sizeof(double) * 8 * m_plate.side);
        std::shared_ptr<double> m_pinned = newPinned(std::size_t{8} * m_plate.side);
    };

    //! An array as MPI gets it.
    class Array
    {
    public:
        Array(double* data, int count, bool isDirect)
            : m_data(data)
            , m_bytes(sizeof(double) * count)
            , m_pinned(isDirect ? nullptr : newPinned(count))
        {
        }

        [[nodiscard]] double* load() const
        {
            if(m_pinned)
                check(cudaMemcpyAsync(m_pinned.get(), m_data, m_bytes, cudaMemcpyDeviceToHost, m_stream.get()));
            return vacate();
        }

        [[nodiscard]] double* vacate() const
        {
            wait();
            return m_pinned ? m_pinned.get() : m_data;
        }

        void store() const
        {
            if(m_pinned)
                check(cudaMemcpyAsync(m_data, m_pinned.get(), m_bytes, cudaMemcpyHostToDevice, m_stream.get()));
        }

        void wait() const
        {
            check(cudaStreamSynchronize(m_stream.get()));
        }

    private:
        double* m_data;
        std::size_t m_bytes;
        std::shared_ptr<double> m_pinned;
        std::shared_ptr<CUstream_st> m_stream = newStream();
    };
}
