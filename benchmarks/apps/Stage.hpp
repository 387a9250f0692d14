// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the comparisons of all applications share.

#include "../Harness.hpp"

#include <alpaka/parallel.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "CudaTwin.hpp"
#else
#    include "OpenMpTwin.hpp"
#endif

namespace bench
{
    inline constexpr bool isOnGpu = alpaka::hasWarps<alpaka::DefaultTag>;

    //! Bits that look random, and that a check can compute again.
    ALPAKA_FN_HOST_ACC inline std::uint32_t scrambled(std::uint64_t seed)
    {
        seed = (seed + 1) * 0x9e37'79b9'7f4a'7c15U;
        return static_cast<std::uint32_t>((seed ^ seed >> 29) * 0xbf58'476d'1ce4'e5b9U >> 32);
    }

    //! One application at one size. Its memory comes from `ex`, and all contenders work on the same.
    class Stage
    {
    public:
        Stage(Harness& harness, std::string name) : m_harness(harness), m_name(std::move(name))
        {
        }

        //! Times `twins` beside each back end. `prepare(executor)` returns a function that submits one repeat.
        template<typename TPrepare>
        void compare(Case task, std::vector<Contender> twins, TPrepare const& prepare)
        {
            auto const enter = [&]<typename TTag>(TTag)
            {
                alpaka::Executor<TTag> const own;
                twins.push_back(repeating(TTag::get_name(), prepare(own), [own] { alpaka::wait(own); }));
            };
            alpaka::wait(ex);
            std::apply([&](auto... tags) { (enter(tags), ...); }, alpaka::EnabledAccTags{});

            task.name = m_name;
            task.reset = [this, reset = task.reset]
            {
                reset();
                alpaka::wait(ex);
            };
            m_harness.compare(task, twins);
            auto const peak = static_cast<double>(alpaka::cacheStatistics(ex).peakUsedBytes);
            m_harness.note(m_name, "memory", peak / (1 << 20), "MiB");
        }

        //! Whether `holds(index, args...)` is true of each index.
        template<typename TExtent, typename THolds, typename... TArgs>
        [[nodiscard]] bool isTrueOfAll(TExtent const& extent, THolds const& holds, TArgs const&... args) const
        {
            auto const count = alpaka::castVec<std::int64_t>(alpaka::getExtents(extent)).prod();
            return alpaka::forEachReduce(ex, extent, std::int64_t{0}, alpaka::Plus{}, holds, args...) == count;
        }

        alpaka::Executor<> const ex;

    private:
        Harness& m_harness;
        std::string m_name;
    };
}
