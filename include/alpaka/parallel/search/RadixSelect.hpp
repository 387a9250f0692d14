// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Finds a cut-off with at least `k` elements up to it, and not many more, by counting one digit of the keys in each
//! pass.
//!
//! The index of an element supplies further digits, so no two elements tie. The host submits every pass that the worst
//! input needs. Most inputs need one or two, and the others then return at once.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail
{
    inline constexpr unsigned selectDigitBits = 11;
    inline constexpr unsigned selectBins = 1U << selectDigitBits;

    //! One pass. It counts a digit of the elements that agree with the cut-off in all higher ones.
    struct SelectPass
    {
        std::size_t k;
        std::size_t room; //!< The most elements that may be selected.
        bool isOfIndex;
        unsigned shift;
        unsigned bins;
    };

    //! The digits found so far. It starts as zeros.
    struct Cutoff
    {
        std::uint64_t key;
        std::size_t index;
        std::size_t before; //!< The number of elements whose higher digits are lower.
        bool isFinal;

        //! Returns the element's bin, or `pass.bins` or more if it has none.
        template<typename TBits>
        [[nodiscard]] ALPAKA_FN_HOST_ACC auto keyBinOf(SelectPass const& pass, TBits bits) const
        {
            using Word = decltype(bits + 0U);
            return static_cast<Word>(bits - static_cast<Word>(key)) >> pass.shift;
        }

        template<typename TBits>
        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t indexBinOf(
            SelectPass const& pass,
            TBits bits,
            std::size_t position) const
        {
            return bits == static_cast<TBits>(key) ? (position - index) >> pass.shift : pass.bins;
        }

        //! Whether a bin of `count` elements, which `earlier` ones of this pass precede, holds the k-th element.
        [[nodiscard]] ALPAKA_FN_HOST_ACC bool liesIn(SelectPass const& pass, std::size_t earlier, std::size_t count)
            const
        {
            return before + earlier < pass.k && pass.k <= before + earlier + count;
        }

        //! Returns the cut-off with that bin as its next digit. If the whole bin fits, all lower digits become ones.
        [[nodiscard]] ALPAKA_FN_HOST_ACC Cutoff
        refined(SelectPass const& pass, unsigned bin, std::size_t earlier, std::size_t count) const
        {
            bool const fits = before + earlier + count <= pass.room;
            auto const digits = (std::uint64_t{bin} << pass.shift) + (fits ? (std::uint64_t{1} << pass.shift) - 1 : 0);
            if(pass.isOfIndex)
                return {key, index + digits, before + earlier, fits};
            return {key + digits, fits ? highest<std::size_t> : 0, before + earlier, fits};
        }
    };

    //! The selection of the elements up to a final cut-off.
    template<typename TOrder>
    struct UpToCutoff
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T const& element, std::size_t index) const
        {
            auto const bits = TOrder::bitsOf(element);
            auto const key = static_cast<decltype(bits)>(cutoff->key);
            return bits < key || (bits == key && index <= cutoff->index);
        }

        Cutoff const* cutoff;
    };

    //! Calls `submit(pass)` for each digit, from the highest. A bin of the last pass spans so few indices that it fits.
    //! \pre `k < room < count`
    template<typename T, typename TSubmit>
    void forEachSelectPass(std::size_t count, std::size_t k, std::size_t room, TSubmit const& submit)
    {
        auto const submitBits = [&](bool isOfIndex, unsigned top, unsigned bottom)
        {
            while(top > bottom)
            {
                unsigned const bits = min(top - bottom, selectDigitBits);
                top -= bits;
                submit(SelectPass{k, room, isOfIndex, top, 1U << bits});
            }
        };
        submitBits(false, 8 * sizeof(T), 0);
        submitBits(
            true,
            static_cast<unsigned>(std::bit_width(count - 1)),
            static_cast<unsigned>(std::bit_width(room - k)) - 1);
    }
}

template<typename TOrder>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::UpToCutoff<TOrder>> : std::true_type
{
};
