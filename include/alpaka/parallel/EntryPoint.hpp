// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Function templates that a file offers for every enabled back end. If the file is compiled twice, the host compiler
//! makes the instances for CPUs, and the GPU compiler that for the GPU. nvcc hides a lambda from host code behind a
//! function pointer, so only the host compiler can inline it into a loop.

#include <alpaka/backend/TagMacros.hpp>
#include <alpaka/core/Config.hpp>
#include <alpaka/parallel/WithExecutor.hpp>

#define ALPAKA_DETAIL_INSTANCE(Tag, name) \
    template decltype(name<::alpaka::Executor<Tag>>) name<::alpaka::Executor<Tag>>;
#define ALPAKA_DETAIL_OTHER_INSTANCE(Tag, name) extern ALPAKA_DETAIL_INSTANCE(Tag, name)

#if !defined(ALPAKA_COMPILED_TWICE)
#    define ALPAKA_DETAIL_CPU_INSTANCE ALPAKA_DETAIL_INSTANCE
#    define ALPAKA_DETAIL_GPU_INSTANCE ALPAKA_DETAIL_INSTANCE
#elif ALPAKA_DETAIL_GPU_LANGUAGE
#    define ALPAKA_DETAIL_CPU_INSTANCE ALPAKA_DETAIL_OTHER_INSTANCE
#    define ALPAKA_DETAIL_GPU_INSTANCE ALPAKA_DETAIL_INSTANCE
#else
#    define ALPAKA_DETAIL_CPU_INSTANCE ALPAKA_DETAIL_INSTANCE
#    define ALPAKA_DETAIL_GPU_INSTANCE ALPAKA_DETAIL_OTHER_INSTANCE
#endif

//! Instantiates the function template `name`, whose one template parameter is an executor's type, for every enabled
//! back end. Other files then need only its declaration. It follows the definition, in the same namespace.
#define ALPAKA_ENTRY_POINT(name) \
    ALPAKA_DETAIL_ON_CPU_TAGS(ALPAKA_DETAIL_CPU_INSTANCE, name) \
    ALPAKA_DETAIL_ON_GPU_TAGS(ALPAKA_DETAIL_GPU_INSTANCE, name) \
    static_assert(true)

//! Defines `main` as `return name(executor, argc, argv)`, on the executor that `withExecutor` chooses.
#if defined(ALPAKA_COMPILED_TWICE) && ALPAKA_DETAIL_GPU_LANGUAGE
#    define ALPAKA_MAIN(name) ALPAKA_ENTRY_POINT(name)
#else
#    define ALPAKA_MAIN(name) \
        ALPAKA_ENTRY_POINT(name); \
        int main(int argc, char** argv) \
        { \
            return ::alpaka::withExecutor([&](auto& executor) { return ::name(executor, argc, argv); }); \
        } \
        static_assert(true)
#endif
