// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The radix sort's operations in PTX. For NVIDIA, the portable forms compile to twice as many instructions.

#include <alpaka/backend/contract/Radix.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

#if BOOST_ARCH_PTX
template<typename TApi>
struct alpaka::detail::RadixOps<alpaka::detail::gpu::Launcher<TApi>> : PortableRadixOps
{
    template<typename TBits>
    __device__ static ALPAKA_FN_INLINE unsigned extractByte(TBits bits, unsigned index)
    {
        auto const low = static_cast<unsigned>(bits);
        auto const high = static_cast<unsigned>(std::uint64_t{bits} >> 32);
        unsigned byte;
        asm("prmt.b32 %0, %1, %2, %3;" : "=r"(byte) : "r"(low), "r"(high), "r"(0x4440 + index));
        // The upper three bytes are copies of the lowest byte of `high`, which is 0 for a narrower key.
        return sizeof(TBits) == 8 ? byte & 0xff : byte;
    }

    __device__ static ALPAKA_FN_INLINE bool isNegative(double number)
    {
        unsigned holds;
        asm volatile("{ .reg .pred p; setp.lt.f64 p, %1, 0d0000000000000000; selp.u32 %0, 1, 0, p; }"
                     : "=r"(holds)
                     : "d"(number));
        return holds != 0;
    }

    __device__ static ALPAKA_FN_INLINE bool isNan(double number)
    {
        unsigned holds;
        asm volatile("{ .reg .pred p; setp.nan.f64 p, %1, %1; selp.u32 %0, 1, 0, p; }" : "=r"(holds) : "d"(number));
        return holds != 0;
    }

    //! It takes eight ballots, because the time of `match.any` depends on the values.
    __device__ static ALPAKA_FN_INLINE unsigned matchByte(auto const& /* acc */, unsigned byte)
    {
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
    }
};
#endif
