// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a call of the runtime fails.

#include <alpaka/dialect/RuntimeApi.hpp>

namespace alpaka::detail::dialect
{
    //! Thrown inside a call, which then returns `error`.
    struct Refusal
    {
        cudaError_t error;
    };

    inline void require(bool condition, cudaError_t error = cudaErrorInvalidValue)
    {
        if(!condition)
            throw Refusal{error};
    }

    //! The place to which a call writes a result.
    template<typename T>
    T& out(T* result)
    {
        require(result != nullptr);
        return *result;
    }

    inline void requireDevice(int device)
    {
        require(device == 0, cudaErrorInvalidDevice);
    }

    //! The failure of a kernel, which every call returns until the device is reset; cudaSuccess if there is none.
    cudaError_t deviceFault();
    void setDeviceFault(cudaError_t error);

    //! Makes the current exception the calling thread's last error, and returns that. Call it from a catch block.
    cudaError_t noteError() noexcept;

    //! Runs the body of a call that only looks things up, and so works after a fault too. Returns its error.
    template<typename TBody>
    cudaError_t inquiry(TBody body)
    {
        try
        {
            body();
            return cudaSuccess;
        }
        catch(...)
        {
            return noteError();
        }
    }

    //! Runs the body of any other call, unless the device has a fault. Returns its error.
    template<typename TBody>
    cudaError_t call(TBody body)
    {
        return inquiry(
            [&]
            {
                require(deviceFault() == cudaSuccess, deviceFault());
                body();
            });
    }
}
