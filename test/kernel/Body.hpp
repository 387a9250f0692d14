// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "support/Test.hpp"

#include <functional>

namespace test
{
    //! Runs a host function as a kernel, so that tests share one instantiation per CPU accelerator.
    template<typename TAcc>
    struct Body
    {
        std::function<void(TAcc const&)> const* function;

        void operator()(TAcc const& acc) const
        {
            (*function)(acc);
        }
    };

    template<typename TAcc>
    void run(int blocks, int threads, std::function<void(TAcc const&)> const& function)
    {
        alpaka::QueueCpuBlocking queue{host()};
        alpaka::exec<TAcc>(queue, WorkDiv<TAcc>{blocks, threads, 1}, Body<TAcc>{&function});
    }
}
