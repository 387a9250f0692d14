// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Boost.Predef, and the few macros in its style that it lacks. Each is always defined: 0 or a version.

#include <boost/predef.h>

#ifdef __HIP__
#    include <hip/hip_version.h>
#endif

// Predef keeps one digit of the major version, so that sm_100 would count as no GPU, and sm_120 as sm_20.
#ifdef __CUDA_ARCH__
#    undef BOOST_ARCH_PTX
#    define BOOST_ARCH_PTX BOOST_VERSION_NUMBER(__CUDA_ARCH__ / 100, __CUDA_ARCH__ / 10 % 10, 0)
#    ifndef BOOST_ARCH_PTX_AVAILABLE
#        define BOOST_ARCH_PTX_AVAILABLE
#    endif
#endif

// HIP is a language mode of clang, or a set of headers over nvcc's CUDA mode.
#ifndef BOOST_LANG_HIP
#    if defined(__HIP__)
#        define BOOST_LANG_HIP BOOST_VERSION_NUMBER(HIP_VERSION_MAJOR, HIP_VERSION_MINOR, 0)
#    elif defined(__CUDACC__) && defined(__HIP_PLATFORM_NVIDIA__)
#        define BOOST_LANG_HIP BOOST_VERSION_NUMBER_AVAILABLE
#    else
#        define BOOST_LANG_HIP BOOST_VERSION_NUMBER_NOT_AVAILABLE
#    endif
#endif

#ifndef BOOST_COMP_HIP
#    ifdef __HIP__
#        define BOOST_COMP_HIP BOOST_LANG_HIP
#    else
#        define BOOST_COMP_HIP BOOST_VERSION_NUMBER_NOT_AVAILABLE
#    endif
#endif

#ifndef BOOST_COMP_CLANG_CUDA
#    if defined(__clang__) && defined(__CUDA__)
#        define BOOST_COMP_CLANG_CUDA BOOST_COMP_CLANG
#    else
#        define BOOST_COMP_CLANG_CUDA BOOST_VERSION_NUMBER_NOT_AVAILABLE
#    endif
#endif

#ifndef BOOST_ARCH_HSA
#    if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#        define BOOST_ARCH_HSA BOOST_VERSION_NUMBER_AVAILABLE
#    else
#        define BOOST_ARCH_HSA BOOST_VERSION_NUMBER_NOT_AVAILABLE
#    endif
#endif
