// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The calls from alpaka-cc's device code into the CPU's engine. The two are compiled for different targets, so these
//! take only numbers and pointers. Entries.inl defines them.

#include <alpaka/dialect/Qualifiers.hpp>
#include <alpaka/dialect/engine/Common.hpp>

#include <cstdint>

extern "C"
{
    //! The thread's linear index in its block, and in its warp.
    __device__ unsigned alpakaRank();
    __device__ unsigned alpakaLane();

    __device__ void alpakaBarrier(alpaka::detail::Site const& site);
    __device__ int alpakaCountTrue(int predicate, alpaka::detail::Site const& site);
    __device__ void alpakaGridBarrier(alpaka::detail::Site const& site);
    __device__ void alpakaFence(alpaka::detail::dialect::Scope scope, alpaka::detail::Site const& site);
    __device__ void alpakaPause(alpaka::detail::Site const& site);

    __device__ void alpakaSyncWarp(unsigned lanes, alpaka::detail::Site const& site);
    __device__ unsigned alpakaBallot(unsigned lanes, int predicate, alpaka::detail::Site const& site);
    __device__ std::uint64_t alpakaShuffle(
        unsigned lanes,
        std::uint64_t value,
        unsigned source,
        alpaka::detail::Site const& site);
    __device__ void alpakaNoteWidth(int width, alpaka::detail::Site const& site);

    //! alpaka-cc fills in `order`, which grows along the code.
    __device__ unsigned alpakaActiveMask(unsigned order, alpaka::detail::Site const& site);

    __device__ int alpakaIsCooperative();
    __device__ long long alpakaCycles();
    [[noreturn]] __device__ void alpakaTrap();
}
