// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Asks MPI whether it can address a GPU's memory. The standard has no call for that, but Open MPI and MPICH each have
//! their own, which name the GPUs' runtimes.

#include <alpaka/backend/contract/Interprocess.hpp>
#include <alpaka/mpi/Error.hpp>

#if defined(OPEN_MPI) && __has_include(<mpi-ext.h>)
#    include <mpi-ext.h>
#endif

namespace alpaka::detail::mpi
{
    inline bool reportsSupportFor([[maybe_unused]] MemoryRuntime runtime)
    {
        int isSupported = 0;
#ifdef OMPI_HAVE_MPI_EXT_CUDA
        if(runtime == MemoryRuntime::Cuda)
            isSupported = MPIX_Query_cuda_support();
#endif
#ifdef OMPI_HAVE_MPI_EXT_ROCM
        if(runtime == MemoryRuntime::Hip)
            isSupported = MPIX_Query_rocm_support();
#endif
#ifdef MPIX_GPU_SUPPORT_CUDA
        if(runtime == MemoryRuntime::Cuda)
            MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &isSupported);
#endif
#ifdef MPIX_GPU_SUPPORT_HIP
        if(runtime == MemoryRuntime::Hip)
            MPIX_GPU_query_support(MPIX_GPU_SUPPORT_HIP, &isSupported);
#endif
        return isSupported != 0;
    }
}
