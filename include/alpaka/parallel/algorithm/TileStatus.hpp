// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How one block passes a value to another within a launch.

#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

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
                GlobalMemoryOf<TAcc>::storeRelaxed(
                    address + word, static_cast<std::uint64_t>(status) << 32 | pieces[word]);
        }

        //! The status is `Invalid` unless all words come from the same call of `publish`.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC StatusValue<T> tryLoad(TAcc const&) const
        {
            std::uint32_t pieces[words];
            std::uint32_t commonStatus = ~0U;
            for(unsigned word = 0; word != words; ++word)
            {
                auto const loaded = GlobalMemoryOf<TAcc>::loadRelaxed(address + word);
                pieces[word] = static_cast<std::uint32_t>(loaded);
                commonStatus &= static_cast<std::uint32_t>(loaded >> 32);
            }
            StatusValue<T> found{zeroed<T>(), static_cast<Status>(commonStatus)};
            __builtin_memcpy(static_cast<void*>(&found.value), pieces, sizeof(T));
            return found;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void clear(TAcc const&) const
        {
            for(unsigned word = 0; word != words; ++word)
                GlobalMemoryOf<TAcc>::storeRelaxed(address + word, std::uint64_t{0});
        }
    };
}
