// SPDX-License-Identifier: MPL-2.0

//! \file
//! What the pass says on request. FileCheck compares that with the comments.

#include <alpaka/parallel.hpp>

using Acc = alpaka::AccCpuSimt<alpaka::DimInt<1>, int>;

// CHECK-DAG: remark: Plain runs as loops [
// OFF: remark: Plain runs on fibers, since the optimiser is off
struct Plain
{
    void operator()(Acc const& acc, int* out) const
    {
        alpaka::syncBlockThreads(acc);
        *out = 1;
    }
};

void elsewhere(Acc const& acc);

// CHECK-DAG: remark: Opaque runs on fibers, since its accelerator may reach a function that cannot be inlined
struct Opaque
{
    void operator()(Acc const& acc, int* /* out */) const
    {
        alpaka::syncBlockThreads(acc);
        elsewhere(acc);
    }
};

int count(int* out);

// CHECK-DAG: remark: Calling runs on fibers, since it calls count(int*) of another file, which may wait for another
struct Calling
{
    void operator()(Acc const& acc, int* out) const
    {
        alpaka::syncBlockThreads(acc);
        count(out);
    }
};

void run(alpaka::Executor<alpaka::TagCpuSimt> const& ex, int* out)
{
    alpaka::launch(ex, 1, 32, Plain{}, out);
    alpaka::launch(ex, 1, 32, Opaque{}, out);
    alpaka::launch(ex, 1, 32, Calling{}, out);
}
