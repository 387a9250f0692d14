// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The tuning numbers of the GPUs, by architecture.
//!
//! | Architecture | Row | Measured |
//! |---|---|---|
//! | sm_90 | Sm90Tuning | On an H100 |
//! | Every other NVIDIA GPU | Sm90Tuning | No: it borrows the H100's numbers |
//! | Every GPU under HIP | HipTuning | No: it borrows them too, with smaller radix tiles |
//!
//! To tune another architecture, derive a row from the nearest one, override what you measured, give it a
//! `static constexpr std::string_view architecture` such as "sm_80" or "gfx90a", and list it before the others
//! in the vendor's table at the end of this file.

#include <alpaka/backend/contract/Tuning.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/core/Error.hpp>

#include <boost/mp11/list.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka
{
    struct ApiCudaRt;
    struct ApiHipRt;
}

namespace alpaka::detail::gpu
{
    struct Sm90Tuning : PortableTuning<32>
    {
        using Transform = TileBudget<256, 16, 16, 1>;
        using Reduce = TileBudget<256, 128, 32, 4>;
        using Histogram = TileBudget<512, 64, 32, 2>;
        using Scan = TileBudget<256, 128, 32, 4>;
        using Compact = TileBudget<256, 176, 44, 4>;
        using ReduceByKey = TileBudget<256, 80, 20, 5>;
        using SegmentedReduce = TileBudget<128, 128, 32, 5>;
        using Gather = TileBudget<256, 32, 4, 4>;
        using LowerBound = TileBudget<512, 32, 4, 2>;
        using RadixSelect = TileBudget<1024, 64, 16, 2>;

        using RadixHistogram = TileBudget<512, 64, 16, 2>;
        using SmallRadix = TileBudget<256, 96, 16, 4>;
        //! A larger tile writes longer runs of each digit. A device with too little shared memory uses the small one.
        using LargeRadix = TileBudget<256, 208, 52, 3>;
        using LargeWideRadix = TileBudget<256, 352, 44, 2>;
        using Merge = TileBudget<256, 128, 11, 5>;
        using LargeMerge = TileBudget<256, 92, 23, 4>;

        static constexpr std::size_t singleLaunchBlocks = 256;
        static constexpr std::size_t reduceBlocksPerProcessor = 128;
        static constexpr std::size_t searchSampleBytes = 32 << 10;
        static constexpr unsigned sharedCounters = 8192;
        static constexpr std::size_t scanPrefetchBytes = 4 << 20;
        static constexpr std::size_t radixPrefetchBytes = 2 << 20;
        static constexpr unsigned largeMergeFactor = 2;

        //! Each block takes a KiB of shared memory, which the L1 cache then lacks.
        static constexpr unsigned evenTeamsBlockThreads = 512;
        static constexpr unsigned maxTeamThreads = 1024;
        static constexpr unsigned clusterBlockThreads = 512;
        static constexpr std::size_t teamThreadsPerProcessor = 1024;

        //! With more than 8, much of a row has left the L1 cache when the next loop reads it; but a cluster's barriers
        //! cost more than that. A narrow team that reads single elements uses only parts of the sectors that it loads.
        static constexpr std::size_t indicesPerMember(std::size_t work, unsigned run)
        {
            return run == 1 && work <= 64 ? 4 : work <= 8192 ? 8 : 16;
        }

        //! Longer rows need all of the L2 cache to be read again.
        static constexpr std::size_t teamPrefetchBytes(std::size_t work, unsigned width)
        {
            return work <= 16 * std::size_t{width} ? 128 << 10 : 0;
        }
    };

    //! The large radix tiles stay within the 48 KiB of shared memory that every GPU has.
    struct HipTuning : Sm90Tuning
    {
        using LargeRadix = TileBudget<256, 144, 36, 3>;
        using LargeWideRadix = LargeRadix;
    };

    template<typename TApi, typename... TRows>
    struct TuningRows
    {
        using Rows = boost::mp11::mp_list<TRows...>;

        //! Returns a name such as "sm_90" or "gfx90a". The runtime is asked only once, because it answers slowly.
        static std::string_view architectureOf(DevUniformCudaHipRt<TApi> const& device)
        {
            // The names are never destroyed, so that the destructor of a global may run an algorithm.
            static auto const* const names = new std::vector<std::string>{readArchitectures()};
            return (*names)[static_cast<std::size_t>(device.getNativeHandle())];
        }

    private:
        static std::vector<std::string> readArchitectures()
        {
            std::vector<std::string> names(getDevCount(PlatformUniformCudaHipRt<TApi>{}));
            for(std::size_t index = 0; index != names.size(); ++index)
            {
                typename TApi::DeviceProp_t properties{};
                auto const error = TApi::getDeviceProperties(&properties, static_cast<int>(index));
                check<TApi>(error, "reading a device's properties");
                if constexpr(requires { properties.gcnArchName; })
                {
                    std::string_view const target = properties.gcnArchName; // such as "gfx90a:sramecc+:xnack-"
                    names[index] = target.substr(0, target.find(':'));
                }
                else
                    names[index] = join({"sm_", properties.major, properties.minor});
            }
            return names;
        }
    };
}

namespace alpaka::detail
{
    template<>
    struct TuningTable<gpu::Launcher<ApiCudaRt>> : gpu::TuningRows<ApiCudaRt, gpu::Sm90Tuning>
    {
    };

    template<>
    struct TuningTable<gpu::Launcher<ApiHipRt>> : gpu::TuningRows<ApiHipRt, gpu::HipTuning>
    {
    };
}
