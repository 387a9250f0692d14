// SPDX-License-Identifier: MPL-2.0

//! \file
//! Compiles only if the package turned its options into the right macros.

#if EXPECT_CHANGED
static_assert(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED == 1);
static_assert(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED == 1);
static_assert(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED == 1);
static_assert(ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED == 1);
static_assert(ALPAKA_ACC_GPU_CUDA_ONLY_MODE == 1);
static_assert(ALPAKA_ACC_GPU_HIP_ONLY_MODE == 1);
static_assert(ALPAKA_DISABLE_ASSERT_ACC == 1);
static_assert(ALPAKA_DISABLE_VENDOR_RNG == 1);
static_assert(ALPAKA_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB == 100);
static_assert(ALPAKA_DEBUG == 2);
static_assert(_OPENMP > 0);
static_assert(__cplusplus > 202002L);
#else
#    if defined(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED) || defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED) \
        || defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED) || defined(ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED) \
        || defined(ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED) || defined(ALPAKA_ACC_GPU_CUDA_ENABLED) \
        || defined(ALPAKA_ACC_GPU_HIP_ENABLED) || defined(ALPAKA_ACC_GPU_CUDA_ONLY_MODE) \
        || defined(ALPAKA_ACC_GPU_HIP_ONLY_MODE) || defined(ALPAKA_DISABLE_ASSERT_ACC) \
        || defined(ALPAKA_DISABLE_VENDOR_RNG) || defined(_OPENMP)
#        error "an option is on by default"
#    endif
static_assert(ALPAKA_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB == 64);
static_assert(ALPAKA_DEBUG == 0);
static_assert(__cplusplus >= 202002L);
#endif

#if EXPECT_MDSPAN
static_assert(ALPAKA_USE_MDSPAN == 1);
#    if !__has_include(<experimental/mdspan>) && !__has_include(<mdspan/mdspan.hpp>)
#        error "mdspan is not on the include path"
#    endif
#elif defined(ALPAKA_USE_MDSPAN)
#    error "mdspan is on by default"
#endif

#if !__has_include(<alpaka/rand/RandPhiloxStateless.hpp>)
#    error "the headers of compat/ were not installed"
#endif
