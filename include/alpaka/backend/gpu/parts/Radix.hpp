// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The operations that a radix sort spends its time in. Each has a portable form, and one written out for NVIDIA,
//! where the portable forms compile to twice the instructions.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail::gpu
{
    //! Byte `index` of an unsigned integer, counted from the lowest.
    template<typename TBits>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE unsigned byteOf(TBits bits, unsigned index)
    {
#if BOOST_ARCH_PTX
        auto const low = static_cast<unsigned>(bits);
        auto const high = static_cast<unsigned>(std::uint64_t{bits} >> 32);
        unsigned byte;
        asm("prmt.b32 %0, %1, %2, %3;" : "=r"(byte) : "r"(low), "r"(high), "r"(0x4440 + index));
        return sizeof(TBits) == 8 ? byte & 0xff : byte; // otherwise the upper bytes come from `high`, which is 0
#else
        return static_cast<unsigned>(bits >> 8 * index) & 0xff;
#endif
    }

    //! The lanes that pass the same byte as the caller. The time does not depend on the bytes, as that of NVIDIA's
    //! match instruction does.
    template<typename TAcc>
    ALPAKA_FN_ACC ALPAKA_FN_INLINE auto lanesWithByte([[maybe_unused]] TAcc const& acc, unsigned byte)
    {
#if BOOST_ARCH_PTX
        unsigned agree[8];
        ALPAKA_UNROLL()
        for(int bit = 0; bit != 8; ++bit)
            asm volatile("{ .reg .pred set; and.b32 %0, %1, %2; setp.ne.u32 set, %0, 0;"
                         "  vote.sync.ballot.b32 %0, set, -1; @!set not.b32 %0, %0; }"
                         : "=&r"(agree[bit])
                         : "r"(byte), "r"(1U << bit));
        unsigned lanes = agree[0] & agree[1];
        ALPAKA_UNROLL()
        for(int bit = 2; bit != 8; bit += 2)
            asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(lanes) : "r"(agree[bit]), "r"(agree[bit + 1])); // a & b & c
        return lanes;
#else
        auto lanes = ~typename TAcc::mask_type{0};
        ALPAKA_UNROLL()
        for(int bit = 0; bit != 8; ++bit)
        {
            bool const isSet = (byte >> bit & 1) != 0;
            auto const votes = warp::ballot(acc, isSet);
            lanes &= isSet ? votes : ~votes;
        }
        return lanes;
#endif
    }
}
