// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The one list of back ends. Each is enabled by its macro, file by file.

#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/backend/Host.hpp>
#include <alpaka/backend/Mode.hpp>
#include <alpaka/backend/cpu/Accelerator.hpp>
#include <alpaka/backend/cpu/Cache.hpp>
#include <alpaka/backend/cpu/Disabled.hpp>
#include <alpaka/backend/cpu/HostLoops.hpp>
#include <alpaka/backend/gpu/Math.hpp>
#include <alpaka/core/Meta.hpp>

#if defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED) || defined(ALPAKA_ACC_CPU_SIMT_ENABLED)
#    include <alpaka/backend/cpu/blocks/Pool.hpp>
#    include <alpaka/backend/cpu/threads/Fibers.hpp>
#endif
#ifdef ALPAKA_ACC_CPU_SIMT_ENABLED
#    include <alpaka/backend/cpu/threads/Simt.hpp>
#endif
#ifdef ALPAKA_ACC_CPU_CHECKED_ENABLED
#    include <alpaka/backend/cpu/threads/Checked.hpp>
#endif
#ifdef ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED
#    include <alpaka/backend/cpu/blocks/Tbb.hpp>
#endif
#ifdef ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED
#    include <alpaka/backend/cpu/blocks/OpenMp.hpp>
#endif
#ifdef ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED
#    include <alpaka/backend/cpu/threads/OpenMp.hpp>
#endif
#if ALPAKA_DETAIL_GPU_LANGUAGE // A program's own kernels may call the atomics that take no accelerator.
#    include <alpaka/backend/gpu/parts/Atomics.hpp>
#endif
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include <alpaka/backend/gpu/vendor/Cuda.hpp>
#endif
#ifdef ALPAKA_ACC_GPU_HIP_ENABLED
#    include <alpaka/backend/gpu/vendor/Hip.hpp>
#endif

namespace alpaka
{
#ifdef ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuSerial, SerialBlocks, OneThread);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuSerial);
#endif

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuThreads, PoolBlocks, Fibers<>);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuThreads);
#endif

#ifdef ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuTbbBlocks, TbbBlocks, OneThread);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuTbbBlocks);
#endif

#ifdef ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuOmp2Blocks, OpenMpBlocks, OneThread);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuOmp2Blocks);
#endif

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuOmp2Threads, SerialBlocks, OpenMpThreads);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuOmp2Threads);
#endif

#ifdef ALPAKA_ACC_CPU_SIMT_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuSimt, PoolBlocks, Simt<32>);
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuSimt64, PoolBlocks, Simt<64>);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuSimt);
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuSimt64);
#endif

#ifdef ALPAKA_ACC_CPU_CHECKED_ENABLED
    ALPAKA_DETAIL_CPU_ACCELERATOR(CpuChecked, CheckedBlocks, CheckedThreads);
#else
    ALPAKA_DETAIL_DISABLED_ACCELERATOR(CpuChecked);
#endif

#ifndef ALPAKA_ACC_GPU_CUDA_ENABLED
    ALPAKA_DETAIL_DISABLED_GPU_ACCELERATOR(CudaRt);
#endif

#ifndef ALPAKA_ACC_GPU_HIP_ENABLED
    ALPAKA_DETAIL_DISABLED_GPU_ACCELERATOR(HipRt);
#endif

    using EnabledAccTags
        = meta::Filter<boost::mp11::mp_push_back<AccTags, TagCpuSimt, TagCpuSimt64, TagCpuChecked>, AccIsEnabled>;
}
