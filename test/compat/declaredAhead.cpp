// SPDX-License-Identifier: MPL-2.0

// Not to be united: the declarations must come before any header of the library.

//! \file
//! Programs declare the library's types themselves, so that their own headers need not include it.

#include <cstddef>
#include <type_traits>

// clang-format off
namespace alpaka
{
    template<std::size_t N> using DimInt = std::integral_constant<std::size_t, N>;
    template<typename TDim, typename TVal> class Vec;
    template<typename TDim, typename TIdx> class WorkDivMembers;

    struct PlatformCpu;
    class DevCpu;
    template<typename TDev> class QueueGenericThreadsBlocking;
    template<typename TDev> class QueueGenericThreadsNonBlocking;
    template<typename TDev> class EventGenericThreads;
    using QueueCpuBlocking = QueueGenericThreadsBlocking<DevCpu>;
    using QueueCpuNonBlocking = QueueGenericThreadsNonBlocking<DevCpu>;
    using EventCpu = EventGenericThreads<DevCpu>;
    template<typename TElem, typename TDim, typename TIdx> class BufCpu;
    template<typename TDev, typename TElem, typename TDim, typename TIdx> class ViewPlainPtr;

    template<typename TDim, typename TIdx> class AccCpuSerial;
    template<typename TDim, typename TIdx> class AccCpuThreads;
    template<typename TDim, typename TIdx> class AccCpuTbbBlocks;
    template<typename TDim, typename TIdx> class AccCpuOmp2Blocks;
    template<typename TDim, typename TIdx> class AccCpuOmp2Threads;

    struct ApiCudaRt;
    struct ApiHipRt;
    template<typename TApi> struct PlatformUniformCudaHipRt;
    template<typename TApi> class DevUniformCudaHipRt;
    template<typename TApi> class EventUniformCudaHipRt;
    template<typename TApi, typename TDim, typename TIdx> class AccGpuUniformCudaHipRt;
    namespace uniform_cuda_hip::detail { template<typename TApi, bool TBlocking> class QueueUniformCudaHipRt; }
    using QueueCudaRtBlocking = uniform_cuda_hip::detail::QueueUniformCudaHipRt<ApiCudaRt, true>;
    using QueueCudaRtNonBlocking = uniform_cuda_hip::detail::QueueUniformCudaHipRt<ApiCudaRt, false>;
    using QueueHipRtBlocking = uniform_cuda_hip::detail::QueueUniformCudaHipRt<ApiHipRt, true>;
    using QueueHipRtNonBlocking = uniform_cuda_hip::detail::QueueUniformCudaHipRt<ApiHipRt, false>;
    using PlatformCudaRt = PlatformUniformCudaHipRt<ApiCudaRt>;
    using PlatformHipRt = PlatformUniformCudaHipRt<ApiHipRt>;
    using DevCudaRt = DevUniformCudaHipRt<ApiCudaRt>;
    using DevHipRt = DevUniformCudaHipRt<ApiHipRt>;
    using EventCudaRt = EventUniformCudaHipRt<ApiCudaRt>;
    using EventHipRt = EventUniformCudaHipRt<ApiHipRt>;
    template<typename TDim, typename TIdx> using AccGpuCudaRt = AccGpuUniformCudaHipRt<ApiCudaRt, TDim, TIdx>;
    template<typename TDim, typename TIdx> using AccGpuHipRt = AccGpuUniformCudaHipRt<ApiHipRt, TDim, TIdx>;
}

// clang-format on

#include <alpaka/alpaka.hpp>

static_assert(std::is_same_v<alpaka::Queue<alpaka::DevCpu, alpaka::NonBlocking>, alpaka::QueueCpuNonBlocking>);
static_assert(std::is_same_v<alpaka::Event<alpaka::QueueCpuBlocking>, alpaka::EventCpu>);
