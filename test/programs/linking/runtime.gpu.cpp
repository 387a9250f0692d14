// SPDX-License-Identifier: MPL-2.0

//! \file
//! One of two libraries. Each has a kernel and a device variable of its own, and a copy of a kernel that both use.

#include "../Program.hpp"

#include <alpaka/example/ExampleDefaultAcc.hpp>

#ifndef LIBRARY
#    define LIBRARY 1
#endif

using namespace program;
using Acc = alpaka::ExampleDefaultAcc<One, int>;

template<int TAmount>
struct Add
{
    ALPAKA_FN_ACC void operator()(Acc const&, int* value) const
    {
        *value += TAmount;
    }
};

ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, int> total;

template<int TLibrary>
void use()
{
    Queue queue{requireDevice()};
    auto buffer = alpaka::allocBuf<int, int>(alpaka::getDev(queue), 1);
    alpaka::memset(queue, buffer, 0);
    alpaka::exec<Acc>(queue, WorkDiv{1, 1, 1}, Add<100>{}, buffer.data());
    alpaka::exec<Acc>(queue, WorkDiv{1, 1, 1}, Add<TLibrary>{}, buffer.data());
    auto const attributes = alpaka::getFunctionAttributes<Acc>(alpaka::getDev(queue), Add<TLibrary>{}, buffer.data());
    expect(attributes.maxThreadsPerBlock > 0, "a library can inspect its kernel");
    alpaka::memcpy(queue, total<Acc>, buffer);
    alpaka::memset(queue, buffer, 0);
    alpaka::memcpy(queue, buffer, total<Acc>);
    expect(read(queue, buffer) == 100 + TLibrary, "a library's kernels and device variables work");
}

template void use<LIBRARY>();
