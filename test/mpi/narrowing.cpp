// SPDX-License-Identifier: MPL-2.0

//! \file
//! It must compile only if PARAMETER and RESULT hold a std::int64_t.

#include <alpaka/mpi.hpp>

#include <cstdint>

#ifndef PARAMETER
#    define PARAMETER std::int64_t
#endif
#ifndef RESULT
#    define RESULT std::int64_t
#endif

std::int64_t total(alpaka::mpi::Communicator const& world, std::int64_t bytes)
{
    auto const add = [](PARAMETER a, PARAMETER b) { return static_cast<RESULT>(a + b); };
    return alpaka::mpi::allReduce(world, bytes, add);
}
