// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/backend/cpu/Accelerator.hpp>

#include <type_traits>

namespace alpaka::detail::cpu
{
    //! Using it is an error that says how to enable the back end. Written out, as a macro would lengthen that error.
    //! Apart from that it works, on the CPU, so that no second error follows.
    template<typename TAcc, typename TTag, typename TDim, typename TIdx>
    class Disabled : public Accelerator<TAcc, TTag, TDim, TIdx, SerialBlocks, OneThread>
    {
        template<typename TOther>
        static constexpr bool isNot = !std::is_same_v<TTag, TOther>;

        static_assert(
            isNot<TagCpuSerial>,
            "alpaka: AccCpuSerial is not enabled; define ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED, or link its CMake target");
        static_assert(
            isNot<TagCpuThreads>,
            "alpaka: AccCpuThreads is not enabled; define ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED, or link its CMake "
            "target");
        static_assert(
            isNot<TagCpuTbbBlocks>,
            "alpaka: AccCpuTbbBlocks is not enabled; define ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED, or link its CMake "
            "target");
        static_assert(
            isNot<TagCpuOmp2Blocks>,
            "alpaka: AccCpuOmp2Blocks is not enabled; define ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED, or link its CMake "
            "target");
        static_assert(
            isNot<TagCpuOmp2Threads>,
            "alpaka: AccCpuOmp2Threads is not enabled; define ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED, or link its CMake "
            "target");
        static_assert(
            isNot<TagGpuCudaRt>,
            "alpaka: AccGpuCudaRt is not enabled; define ALPAKA_ACC_GPU_CUDA_ENABLED, or link its CMake target");
        static_assert(
            isNot<TagGpuHipRt>,
            "alpaka: AccGpuHipRt is not enabled; define ALPAKA_ACC_GPU_HIP_ENABLED, or link its CMake target");

    public:
        using Disabled::Accelerator::Accelerator;
    };
}

//! Defines `Acc<Name>` for a file that has not enabled it.
#define ALPAKA_DETAIL_DISABLED_ACCELERATOR(Name) \
    template<typename TDim, typename TIdx> \
    class Acc##Name final : public detail::cpu::Disabled<Acc##Name<TDim, TIdx>, Tag##Name, TDim, TIdx> \
    { \
    public: \
        using Acc##Name::Disabled::Disabled; \
    }
