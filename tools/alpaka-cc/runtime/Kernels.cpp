// SPDX-License-Identifier: MPL-2.0

#include "Grid.hpp"
#include "Streams.hpp"
#include "Textures.hpp"

#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/FloatMode.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace alpaka::detail::dialect
{
    namespace
    {
        //! Each block of a cooperative launch takes a system thread.
        std::uint64_t mostCooperativeBlocks()
        {
            return static_cast<std::uint64_t>(std::max(128, multiprocessorCount()));
        }

        void requireKernel(KernelAddress const& kernel)
        {
            require(kernel.address != nullptr, cudaErrorInvalidDeviceFunction);
        }

        class KernelTable
        {
        public:
            static KernelTable& instance()
            {
                static auto* const table = new KernelTable;
                return *table;
            }

            void remember(KernelAddress const& kernel)
            {
                std::lock_guard const lock{m_mutex};
                m_typed.insert_or_assign(kernel.address, kernel);
            }

            KernelAddress withParameters(KernelAddress const& kernel)
            {
                requireKernel(kernel);
                if(kernel.binder != nullptr)
                    return kernel;
                std::lock_guard const lock{m_mutex};
                if(auto const known = m_typed.find(kernel.address); known != m_typed.end())
                    return known->second;
                std::fputs(
                    "alpaka: the parameters of a kernel given as void* are unknown; cast it by its name, or in the "
                    "launching call\n",
                    stderr);
                throw Refusal{cudaErrorInvalidDeviceFunction};
            }

            void allowSharedBytes(void const* kernel, std::size_t bytes)
            {
                std::lock_guard const lock{m_mutex};
                m_sharedLimits[kernel] = bytes;
            }

            //! Returns the dynamic shared memory that a kernel may have. For a null kernel, it is the highest limit of
            //! any.
            std::size_t sharedLimitOf(void const* kernel)
            {
                std::lock_guard const lock{m_mutex};
                if(auto const own = m_sharedLimits.find(kernel); own != m_sharedLimits.end())
                    return own->second;
                auto limit = usualSharedBytes;
                for(auto const& [other, bytes] : m_sharedLimits)
                    limit = kernel == nullptr ? std::max(limit, bytes) : limit;
                return limit;
            }

            void forgetLimits()
            {
                std::lock_guard const lock{m_mutex};
                m_sharedLimits.clear();
            }

        private:
            std::mutex m_mutex;
            std::map<void const*, KernelAddress> m_typed;
            std::map<void const*, std::size_t> m_sharedLimits;
        };

        bool fitsIn(dim3 extent, dim3 largest)
        {
            return volumeOf(extent) != 0 && extent.x <= largest.x && extent.y <= largest.y && extent.z <= largest.z;
        }

        void check(Grid const& grid)
        {
            auto [blocks, threads, sharedBytes, stream] = grid.configuration;
            require(fitsIn(blocks, largestGrid) && fitsIn(threads, largestBlock), cudaErrorInvalidConfiguration);
            require(volumeOf(threads) <= maxBlockThreads, cudaErrorInvalidConfiguration);
            require(sharedBytes <= KernelTable::instance().sharedLimitOf(grid.kernel.address));
            require(
                !grid.isCooperative || volumeOf(blocks) <= mostCooperativeBlocks(), cudaErrorCooperativeLaunchTooLarge);
        }

        void runOrFault(Grid const& grid) noexcept
        {
            try
            {
                FloatModeScope const asOnGpu{ieeeFloatMode};
                run(grid);
            }
            catch(Refusal const& refusal)
            {
                setDeviceFault(refusal.error);
            }
            catch(...)
            {
                report(join({"kernel ", grid.kernel.name}).c_str(), std::current_exception());
                setDeviceFault(cudaErrorLaunchFailure);
            }
        }

        cudaError_t launch(KernelAddress kernel, Configuration const& configuration, void** arguments, bool cooperates)
        {
            std::optional<BoundKernel> bound;
            auto const error = call(
                [&]
                {
                    kernel = KernelTable::instance().withParameters(kernel);
                    require(arguments != nullptr || kernel.parameterCount == 0);
                    bound = kernel.binder(kernel.address, arguments);
                    bound->address = kernel.address;
                });
            return bound ? submit(configuration, *bound, cooperates) : error;
        }

        //! What cudaConfigureCall begins and cudaLaunch ends.
        struct PendingCall
        {
            //! Aligned for any vector type.
            struct alignas(32) Piece
            {
                unsigned char bytes[32];
            };

            Configuration configuration;
            std::map<std::size_t, std::vector<Piece>> argumentsByOffset{};
        };

        thread_local std::vector<PendingCall> pendingCalls;
    }

    void rememberParameters(KernelAddress kernel)
    {
        KernelTable::instance().remember(kernel);
    }

    void forgetKernelAttributes()
    {
        KernelTable::instance().forgetLimits();
    }

    cudaError_t submit(Configuration const& configuration, BoundKernel kernel, bool isCooperative)
    {
        std::shared_ptr<void const> const arguments{kernel.call, kernel.destroy};
        Grid const grid{configuration, kernel, isCooperative};
        return call(
            [&]
            {
                check(grid);
                updateReferences();
                enqueueOnDevice(configuration.stream, asynchronousPace(), [grid, arguments] { runOrFault(grid); });
            });
    }
}

using namespace alpaka::detail::dialect;

cudaError_t cudaLaunchKernel(
    KernelAddress kernel,
    dim3 grid,
    dim3 block,
    void** arguments,
    std::size_t sharedBytes,
    cudaStream_t stream)
{
    return launch(kernel, {grid, block, sharedBytes, stream}, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(
    KernelAddress kernel,
    dim3 grid,
    dim3 block,
    void** arguments,
    std::size_t sharedBytes,
    cudaStream_t stream)
{
    return launch(kernel, {grid, block, sharedBytes, stream}, arguments, true);
}

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, std::size_t sharedBytes, cudaStream_t stream)
{
    return call([&] { pendingCalls.push_back({{grid, block, sharedBytes, stream}}); });
}

cudaError_t cudaSetupArgument(void const* argument, std::size_t bytes, std::size_t offset)
{
    return call(
        [&]
        {
            require(!pendingCalls.empty(), cudaErrorMissingConfiguration);
            require(argument != nullptr);
            auto& copy = pendingCalls.back().argumentsByOffset[offset];
            copy.resize(bytes / sizeof(PendingCall::Piece) + 1);
            std::memcpy(copy.data(), argument, bytes);
        });
}

cudaError_t cudaLaunch(KernelAddress kernel)
{
    std::optional<PendingCall> pending;
    std::vector<void*> arguments;
    auto const error = call(
        [&]
        {
            require(!pendingCalls.empty(), cudaErrorMissingConfiguration);
            pending = std::move(pendingCalls.back());
            pendingCalls.pop_back();
            for(auto& [offset, copy] : pending->argumentsByOffset)
                arguments.push_back(copy.data());
            require(arguments.size() == KernelTable::instance().withParameters(kernel).parameterCount);
        });
    return pending && error == cudaSuccess ? launch(kernel, pending->configuration, arguments.data(), false) : error;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, KernelAddress kernel)
{
    return call(
        [&]
        {
            requireKernel(kernel);
            out(attributes) = {};
            attributes->maxThreadsPerBlock = maxBlockThreads;
            attributes->ptxVersion = 80;
            attributes->binaryVersion = 80;
            attributes->maxDynamicSharedSizeBytes
                = static_cast<int>(KernelTable::instance().sharedLimitOf(kernel.address));
            attributes->preferredShmemCarveout = cudaSharedmemCarveoutDefault;
        });
}

cudaError_t cudaFuncSetAttribute(KernelAddress kernel, cudaFuncAttribute attribute, int value)
{
    return call(
        [&]
        {
            requireKernel(kernel);
            if(attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
                return require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
            auto const bytes = static_cast<std::size_t>(value);
            require(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && bytes <= maxDynamicSharedBytes);
            KernelTable::instance().allowSharedBytes(kernel.address, bytes);
        });
}

cudaError_t cudaFuncSetCacheConfig(KernelAddress kernel, cudaFuncCache /* preference */)
{
    return call([&] { requireKernel(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(KernelAddress kernel, cudaSharedMemConfig /* preference */)
{
    return cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferNone);
}

// A worker runs one block at a time.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int* blocks,
    KernelAddress kernel,
    int blockThreads,
    std::size_t sharedBytes)
{
    return call(
        [&]
        {
            requireKernel(kernel);
            require(blockThreads > 0);
            bool const hasRoom = sharedBytes <= KernelTable::instance().sharedLimitOf(kernel.address);
            out(blocks) = blockThreads <= maxBlockThreads && hasRoom ? 1 : 0;
        });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks,
    KernelAddress kernel,
    int blockThreads,
    std::size_t sharedBytes,
    unsigned /* flags */)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockThreads, sharedBytes);
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(
    int* gridBlocks,
    int* blockThreads,
    KernelAddress kernel,
    std::size_t sharedBytes,
    int mostThreads)
{
    int blocks = 0;
    auto const error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 1, sharedBytes);
    auto const answer = [&]
    {
        out(gridBlocks) = blocks * multiprocessorCount();
        out(blockThreads) = blocks * (mostThreads > 0 ? std::min(mostThreads, maxBlockThreads) : maxBlockThreads);
    };
    return error != cudaSuccess ? error : call(answer);
}
