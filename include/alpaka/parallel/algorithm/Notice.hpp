// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How one block hands a value to another within a launch.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Slots.hpp>

#include <cstdint>

namespace alpaka::detail
{
    enum class Mark : std::uint32_t
    {
        none,
        total, //!< Of one tile or group.
        prefix //!< Of a group and all before it.
    };

    template<typename T>
    struct Marked
    {
        T value;
        Mark mark;
    };

    //! A `T` that one block posts, at most once with each mark, and that others look for. Each atomic word holds 4 of
    //! its bytes and the mark, so a value of any size arrives without a fence.
    template<typename T>
    struct Notice
    {
        static constexpr unsigned words = (sizeof(T) + 3) / 4;

        std::uint64_t* address;

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void post(TAcc const&, T const& value, Mark mark) const
        {
            std::uint32_t pieces[words] = {};
            __builtin_memcpy(pieces, &value, sizeof(T));
            for(unsigned word = 0; word != words; ++word)
                GlobalMemoryOf<TAcc>::storeRelaxed(
                    address + word, static_cast<std::uint64_t>(mark) << 32 | pieces[word]);
        }

        //! The mark is `none` unless all words are of the same post.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC Marked<T> peek(TAcc const&) const
        {
            std::uint32_t pieces[words];
            std::uint32_t commonMark = ~0U;
            for(unsigned word = 0; word != words; ++word)
            {
                auto const marked = GlobalMemoryOf<TAcc>::loadRelaxed(address + word);
                pieces[word] = static_cast<std::uint32_t>(marked);
                commonMark &= static_cast<std::uint32_t>(marked >> 32);
            }
            Marked<T> found{blank<T>(), static_cast<Mark>(commonMark)};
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
