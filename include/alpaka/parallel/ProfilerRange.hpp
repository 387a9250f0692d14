// SPDX-License-Identifier: MPL-2.0

#pragma once

#ifdef ALPAKA_USE_NVTX
#    include <nvtx3/nvToolsExt.h>
#endif

// The namespaces keep the two forms apart where only some files of a program define the macro.
#ifdef ALPAKA_USE_NVTX
#    define ALPAKA_DETAIL_PROFILER withNvtx
#    define ALPAKA_DETAIL_IF_NVTX(call) call
#else
#    define ALPAKA_DETAIL_PROFILER withoutNvtx
#    define ALPAKA_DETAIL_IF_NVTX(call)
#endif

namespace alpaka
{
    inline namespace ALPAKA_DETAIL_PROFILER
    {
        //! Names a scope of the calling thread, and the work submitted in it, on a profiler's timeline.
        //! It compiles to nothing unless ALPAKA_USE_NVTX is defined.
        class ProfilerRange
        {
        public:
            [[nodiscard]] explicit ProfilerRange([[maybe_unused]] char const* name)
            {
                ALPAKA_DETAIL_IF_NVTX(nvtxRangePushA(name));
            }

            ProfilerRange(ProfilerRange const&) = delete;
            ProfilerRange& operator=(ProfilerRange const&) = delete;

            ~ProfilerRange()
            {
                ALPAKA_DETAIL_IF_NVTX(nvtxRangePop());
            }
        };
    }
}

#undef ALPAKA_DETAIL_PROFILER
#undef ALPAKA_DETAIL_IF_NVTX
