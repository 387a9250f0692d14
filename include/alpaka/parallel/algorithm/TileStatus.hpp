// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How one block passes a value to another within a launch.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! What a published value covers. No two of them share a bit.
    enum class Status : std::uint32_t
    {
        Invalid = 0, //!< Nothing has been published yet.
        Aggregate = 1, //!< The value covers one tile, or one group of tiles.
        InclusivePrefix = 2 //!< The value covers a group and everything before it.
    };

    template<typename T>
    struct StatusValue
    {
        T value;
        Status status;
    };

    //! Points to a `T` that one block publishes, at most once with each status, and that other blocks poll.
    //! Each atomic word holds 4 bytes of the value and the status, so a value of any size arrives without a fence.
    template<typename T>
    struct TileStatus
    {
        static constexpr unsigned words = (sizeof(T) + 3) / 4;

        std::uint64_t* address;

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void publish(TAcc const&, T const& value, Status status) const
        {
            std::uint32_t pieces[words] = {};
            __builtin_memcpy(pieces, &value, sizeof(T));
            for(unsigned word = 0; word != words; ++word)
                GlobalMemoryOf<TAcc>::storeRelaxed(address + word, wordOf(pieces[word], status));
        }

        //! The lanes of a warp call this form together, with one value. It makes a single request, which matters where
        //! hundreds of blocks queue for one cache line.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void publishByWarp(TAcc const& acc, unsigned lane, T const& value, Status status) const
        {
            if constexpr(words > minWarpSizeOf<TAcc>)
            {
                if(lane == 0)
                    publish(acc, value, status);
            }
            else
            {
                std::uint32_t pieces[words] = {};
                __builtin_memcpy(pieces, &value, sizeof(T));
                std::uint32_t own = 0;
                ALPAKA_UNROLL()
                for(unsigned word = 0; word != words; ++word)
                    own |= word == lane ? pieces[word] : 0;
                if(lane < words)
                    GlobalMemoryOf<TAcc>::storeRelaxed(address + lane, wordOf(own, status));
            }
        }

        //! The status is `Invalid` unless all words come from the same call of `publish`.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC StatusValue<T> tryLoad(TAcc const&) const
        {
            std::uint64_t loaded[words];
            for(unsigned word = 0; word != words; ++word)
                loaded[word] = GlobalMemoryOf<TAcc>::loadRelaxed(address + word);
            return decode(loaded);
        }

        //! The lanes of a warp call this together. Each lane `k` below `count`, which is at most `TMost`, gets the
        //! status that lies `k + 1` before this one, and the others get `Invalid`. If it can, it makes a single
        //! request.
        ALPAKA_NO_HOST_ACC_WARNING
        template<unsigned TMost, typename TAcc>
        ALPAKA_FN_ACC StatusValue<T> tryLoadPreceding(TAcc const& acc, unsigned lane, unsigned count) const
        {
            StatusValue<T> found{zeroed<T>(), Status::Invalid};
            if constexpr(words == 1 || TMost * words > minWarpSizeOf<TAcc>)
            {
                if(lane < count)
                    found = TileStatus{address - std::size_t{lane + 1} * words}.tryLoad(acc);
            }
            else
            {
                std::uint64_t const own
                    = lane < count * words ? GlobalMemoryOf<TAcc>::loadRelaxed(address - 1 - lane) : 0;
                std::uint64_t loaded[words];
                ALPAKA_UNROLL()
                for(unsigned word = 0; word != words; ++word)
                    loaded[word] = warp::shfl(acc, own, static_cast<std::int32_t>((lane + 1) * words - 1 - word));
                if(lane < count)
                    found = decode(loaded);
            }
            return found;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void clear(TAcc const&) const
        {
            for(unsigned word = 0; word != words; ++word)
                GlobalMemoryOf<TAcc>::storeRelaxed(address + word, std::uint64_t{0});
        }

    private:
        ALPAKA_FN_HOST_ACC static std::uint64_t wordOf(std::uint32_t piece, Status status)
        {
            return static_cast<std::uint64_t>(status) << 32 | piece;
        }

        ALPAKA_FN_HOST_ACC static StatusValue<T> decode(std::uint64_t const (&loaded)[words])
        {
            std::uint32_t pieces[words];
            std::uint32_t commonStatus = ~0U;
            for(unsigned word = 0; word != words; ++word)
            {
                pieces[word] = static_cast<std::uint32_t>(loaded[word]);
                commonStatus &= static_cast<std::uint32_t>(loaded[word] >> 32);
            }
            StatusValue<T> found{zeroed<T>(), static_cast<Status>(commonStatus)};
            __builtin_memcpy(static_cast<void*>(&found.value), pieces, sizeof(T));
            return found;
        }
    };
}
