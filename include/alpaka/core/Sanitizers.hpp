// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Which sanitizer watches this file.

#ifdef __has_feature
#    define ALPAKA_DETAIL_HAS_FEATURE(feature) __has_feature(feature)
#else
#    define ALPAKA_DETAIL_HAS_FEATURE(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || ALPAKA_DETAIL_HAS_FEATURE(address_sanitizer)
#    include <sanitizer/asan_interface.h>
#    define ALPAKA_DETAIL_ASAN 1
#    define ALPAKA_DETAIL_WITH_ASAN(...) __VA_ARGS__
#else
#    define ALPAKA_DETAIL_ASAN 0
#    define ALPAKA_DETAIL_WITH_ASAN(...)
#endif

#if defined(__SANITIZE_THREAD__) || ALPAKA_DETAIL_HAS_FEATURE(thread_sanitizer)
#    include <sanitizer/tsan_interface.h>
#    define ALPAKA_DETAIL_TSAN 1
#    define ALPAKA_DETAIL_WITH_TSAN(...) __VA_ARGS__
#else
#    define ALPAKA_DETAIL_TSAN 0
#    define ALPAKA_DETAIL_WITH_TSAN(...)
#endif

//! Marks a function that a fiber may never return from. A sanitizer would keep its frame on record for ever.
#if !ALPAKA_DETAIL_ASAN && !ALPAKA_DETAIL_TSAN
#    define ALPAKA_DETAIL_UNWATCHED
#elif defined(__clang__)
#    define ALPAKA_DETAIL_UNWATCHED __attribute__((noinline, disable_sanitizer_instrumentation, no_sanitize("address")))
#else
#    define ALPAKA_DETAIL_UNWATCHED __attribute__((noinline, no_sanitize("address", "thread")))
#endif
