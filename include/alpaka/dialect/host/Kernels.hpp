// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The calls that take a kernel: launches with an argument array, attributes and occupancy.

#include <alpaka/dialect/VectorTypes.hpp>
#include <alpaka/dialect/host/Device.hpp>
#include <alpaka/dialect/host/Errors.hpp>
#include <alpaka/dialect/host/Streams.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

#define cudaOccupancyDefault 0x00
#define cudaOccupancyDisableCachingOverride 0x01

enum cudaFuncAttribute
{
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout
};

enum cudaSharedCarveout
{
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100
};

struct cudaFuncAttributes
{
    std::size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

namespace alpaka::detail::dialect
{
    //! What stands between `<<<` and `>>>`.
    struct Configuration
    {
        Configuration(dim3 blocks, dim3 threads, std::size_t dynamicBytes = 0, cudaStream_t queue = nullptr)
            : grid(blocks)
            , block(threads)
            , sharedBytes(dynamicBytes)
            , stream(queue)
        {
        }

        dim3 grid;
        dim3 block;
        std::size_t sharedBytes;
        cudaStream_t stream;
    };

    //! A kernel with copies of its arguments. Its receiver owns the copies, and frees them with `destroy`.
    struct BoundKernel
    {
        using Function = void (*)(void const* call);

        template<typename TCall>
        static BoundKernel of(TCall const& call)
        {
            auto kernel = holding(call);
            kernel.runThread = [](void const* erased) { (*static_cast<TCall const*>(erased))(); };
            return kernel;
        }

        //! Copies `call`, and leaves it to the caller to set `runThreads`.
        template<typename TCall>
        static BoundKernel holding(TCall const& call)
        {
            return {new TCall(call), [](void const* erased) { delete static_cast<TCall const*>(erased); }};
        }

        void const* call;
        Function destroy;
        Function runThread = nullptr;
        //! If set, it replaces `runThread`: the whole thread loop, with the kernel inlined.
        Function runThreads = nullptr;
        char const* name = "launched by its address";
        void const* address = nullptr; //!< Null if a call's arguments chose among several functions.
    };

    //! A kernel as the runtime's calls take it: a function, or its address as `void*`.
    struct KernelAddress
    {
        using Binder = BoundKernel (*)(void const* address, void* const* arguments);

        KernelAddress(void const* erased) : address(erased)
        {
        }

        template<typename... TParameters>
        KernelAddress(void (*kernel)(TParameters...))
            : address(reinterpret_cast<void const*>(kernel))
            , binder([](void const* erased, void* const* arguments)
                     { return bind<TParameters...>(erased, arguments, std::index_sequence_for<TParameters...>{}); })
            , parameterCount(sizeof...(TParameters))
        {
        }

        void const* address;
        Binder binder = nullptr;
        std::size_t parameterCount = 0;

    private:
        template<typename... TParameters, std::size_t... TPositions>
        static BoundKernel bind(
            void const* erased,
            [[maybe_unused]] void* const* arguments,
            std::index_sequence<TPositions...>)
        {
            auto const kernel = reinterpret_cast<void (*)(TParameters...)>(const_cast<void*>(erased));
            return BoundKernel::of(
                [kernel, ... copies = *static_cast<std::decay_t<TParameters> const*>(arguments[TPositions])]
                { kernel(copies...); });
        }
    };

    void rememberParameters(KernelAddress kernel);

    //! alpaka-cc puts a call of this around the operand of a cast to `void*` that may be a kernel.
    template<typename T>
    T remembered(T pointer)
    {
        if constexpr(std::is_function_v<std::remove_pointer_t<T>>)
            rememberParameters(pointer);
        return pointer;
    }

    cudaError_t submit(Configuration const& configuration, BoundKernel kernel, bool isCooperative = false);
}

// clang-format off
cudaError_t cudaLaunchKernel(alpaka::detail::dialect::KernelAddress kernel, dim3 grid, dim3 block, void** arguments,
    std::size_t sharedBytes = 0, cudaStream_t stream = nullptr);
cudaError_t cudaLaunchCooperativeKernel(alpaka::detail::dialect::KernelAddress kernel, dim3 grid, dim3 block,
    void** arguments, std::size_t sharedBytes = 0, cudaStream_t stream = nullptr);

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, std::size_t sharedBytes = 0, cudaStream_t stream = nullptr);
cudaError_t cudaSetupArgument(void const* argument, std::size_t bytes, std::size_t offset);
cudaError_t cudaLaunch(alpaka::detail::dialect::KernelAddress kernel);

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, alpaka::detail::dialect::KernelAddress kernel);
cudaError_t cudaFuncSetAttribute(alpaka::detail::dialect::KernelAddress kernel, cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(alpaka::detail::dialect::KernelAddress kernel, cudaFuncCache preference);
cudaError_t cudaFuncSetSharedMemConfig(alpaka::detail::dialect::KernelAddress kernel, cudaSharedMemConfig preference);

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, alpaka::detail::dialect::KernelAddress kernel,
    int blockThreads, std::size_t sharedBytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
    alpaka::detail::dialect::KernelAddress kernel, int blockThreads, std::size_t sharedBytes, unsigned flags);
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* gridBlocks, int* blockThreads,
    alpaka::detail::dialect::KernelAddress kernel, std::size_t sharedBytes = 0, int mostThreads = 0);
// clang-format on

template<typename T>
cudaError_t cudaSetupArgument(T argument, std::size_t offset)
{
    return cudaSetupArgument(static_cast<void const*>(&argument), sizeof(T), offset);
}

template<typename TBytesOfBlock>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
    int* gridBlocks,
    int* blockThreads,
    alpaka::detail::dialect::KernelAddress kernel,
    TBytesOfBlock sharedBytesOf,
    int mostThreads = 0)
{
    auto error = cudaOccupancyMaxPotentialBlockSize(gridBlocks, blockThreads, kernel, 0, mostThreads);
    for(int blocks = 0; error == cudaSuccess && *blockThreads > 0; *blockThreads = (*blockThreads - 1) / 32 * 32)
    {
        error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, kernel, *blockThreads, sharedBytesOf(*blockThreads));
        if(blocks != 0)
            break;
    }
    return error;
}
