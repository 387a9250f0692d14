// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the operations in which a radix sort spends its time.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail
{
    struct PortableRadixOps
    {
        //! Returns byte `index` of an unsigned integer, counted from the least significant one.
        template<typename TBits>
        ALPAKA_FN_HOST_ACC static ALPAKA_FN_INLINE unsigned extractByte(TBits bits, unsigned index)
        {
            return static_cast<unsigned>(bits >> 8 * index) & 0xff;
        }

        //! Returns `number < 0`, or anything for a NaN. Like `isNan`, it holds in every floating-point mode.
        ALPAKA_FN_HOST_ACC static ALPAKA_FN_INLINE bool isNegative(double number)
        {
            return bitCast<std::uint64_t>(number) > std::uint64_t{1} << 63;
        }

        ALPAKA_FN_HOST_ACC static ALPAKA_FN_INLINE bool isNan(double number)
        {
            return bitCast<std::uint64_t>(number) << 1 > std::uint64_t{0x7ff} << 53;
        }

        //! Returns the mask of the lanes that pass the same `byte` as the caller. All lanes of the warp call it.
        //! The bits beyond the warp's size are unspecified.
        template<typename TAcc>
        ALPAKA_FN_ACC static ALPAKA_FN_INLINE auto matchByte(TAcc const& acc, unsigned byte)
        {
            auto lanes = ~typename TAcc::mask_type{0};
            ALPAKA_UNROLL()
            for(int bit = 0; bit != 8; ++bit)
            {
                bool const isSet = (byte >> bit & 1) != 0;
                auto const votes = warp::ballot(acc, isSet);
                lanes &= isSet ? votes : ~votes;
            }
            return lanes;
        }
    };

    //! A back end specialises this for its launcher, and derives from the portable form.
    template<typename TLauncher>
    struct RadixOps : PortableRadixOps
    {
    };

    template<typename TAcc>
    using RadixOpsOf = RadixOps<typename TAcc::Launcher>;
}
