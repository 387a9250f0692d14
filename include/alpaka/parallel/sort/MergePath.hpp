// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge path, which splits the merge of two sorted runs into pieces that can be merged independently.
//!
//! Under a comparator that is no strict weak ordering, the splits still lie within the runs, but one piece need not end
//! where the next begins. Such a merge is inconsistent: it loses some items and repeats others, so its callers must
//! check for that.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

namespace alpaka::detail::sorting
{
    //! Two neighbouring runs: `[first, middle)` and `[middle, last)`.
    template<typename TIdx>
    struct Runs
    {
        TIdx first;
        TIdx middle;
        TIdx last;

        //! Returns the pair of runs that holds `index`, if `count` items lie in runs of `length`.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Runs around(TIdx index, TIdx length, TIdx count)
        {
            return startingAt(index - index % (2 * length), length, count);
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Runs startingAt(TIdx first, TIdx length, TIdx count)
        {
            return {min(first, count), min(first + length, count), min(first + 2 * length, count)};
        }

        //! Returns the position in the second run, when the output is at `index` and the first run at `left`.
        [[nodiscard]] ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TIdx rightAt(TIdx index, TIdx left) const
        {
            return middle + (index - left);
        }

        //! Clamps `left` to the positions that the first run can have, whatever the keys, when the output is at
        //! `index`.
        [[nodiscard]] ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TIdx possibleLeft(TIdx index, TIdx left) const
        {
            return max(index - min(index - first, last - middle), min(left, min(index, middle)));
        }

        //! Whether the key at `left` is not among those that the output has before `index`.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TKey, typename TLess>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool isPastSplit(TIdx index, TIdx left, TKey const* keys, TLess const& less)
            const
        {
            return static_cast<bool>(less(keys[rightAt(index, left) - 1], keys[left]));
        }

        //! Returns the position in the first run when the output is at `index`. Of equal keys, the first run's go
        //! first.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TKey, typename TLess>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TIdx leftAt(TIdx index, TKey const* keys, TLess const& less) const
        {
            TIdx low = possibleLeft(index, first);
            TIdx high = possibleLeft(index, middle);
            while(low < high)
            {
                TIdx const left = low + (high - low) / 2;
                if(isPastSplit(index, left, keys, less))
                    high = left;
                else
                    low = left + 1;
            }
            return low;
        }
    };
}
