// SPDX-License-Identifier: MPL-2.0

#pragma once

namespace alpaka::detail::cpu
{
    //! What a thread learns at a barrier with a predicate, such as `__syncthreads_count`.
    struct VoteResult
    {
        int threadCount = 0; //!< The threads that reached the barrier.
        int trueCount = 0; //!< Those whose predicate was true.
        bool isFirst = false; //!< True for exactly one thread. Only a cooperative launch needs it.

        //! A vote as a sum, whose upper half counts the threads.
        static unsigned summand(bool predicate)
        {
            return 1U << 16 | (predicate ? 1 : 0);
        }

        static VoteResult ofSum(unsigned sum)
        {
            return {static_cast<int>(sum >> 16), static_cast<int>(sum & 0xffff)};
        }
    };
}
