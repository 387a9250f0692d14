// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace bench
{
    //! The base of the benchmarks that time an algorithm beside CUB's. CUB gets its scratch memory for free.
    class BesideCub
    {
    protected:
        using TApi = alpaka::ApiCudaRt;

        explicit BesideCub(Harness& harness) : m_harness(harness)
        {
        }

        template<typename TStep>
        Contender queued(std::string const& name, TStep const& step) const
        {
            return repeating(name, step, [this] { alpaka::wait(m_ex); });
        }

        //! Lets `work` spoil `out`, and then expect it to begin with `expected`.
        template<typename TBuffer, typename T>
        void expect(Case& work, TBuffer& out, std::vector<T> const& expected) const
        {
            work.reset = [this, &out] { alpaka::memset(m_ex, out, 0xff); };
            work.isCorrect = [this, &out, &expected]
            { return alpaka::download(m_ex, alpaka::span(out).slice(0, expected.size())) == expected; };
        }

        //! Times both, and notes the scratch memory of each. `cub(scratch, bytes)` follows CUB's convention.
        template<typename TCub, typename TOurs>
        void besideCub(Case const& work, TCub const& cub, TOurs const& ours)
        {
            std::size_t cubBytes = 0;
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cub(nullptr, cubBytes));
            auto cubScratch = alpaka::alloc<char>(m_ex, cubBytes);
            m_harness.compare(work, {queued("CUB", [&] { cub(cubScratch.data(), cubBytes); }), queued("alpaka", ours)});

            alpaka::trimCache(m_ex);
            auto const before = alpaka::cacheStatistics(m_ex).usedBytes;
            ours();
            auto const ourBytes = alpaka::cacheStatistics(m_ex).peakUsedBytes - before;
            m_harness.note(work.name, "CUB's scratch", static_cast<double>(cubBytes) / 1024, "KiB");
            m_harness.note(work.name, "alpaka's scratch", static_cast<double>(ourBytes) / 1024, "KiB");
        }

        Harness& m_harness;
        alpaka::Executor<alpaka::TagGpuCudaRt> m_ex;
        cudaStream_t m_stream = alpaka::getNativeHandle(m_ex.queue());
    };
}
