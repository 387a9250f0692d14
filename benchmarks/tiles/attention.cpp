// SPDX-License-Identifier: MPL-2.0

//! \file
//! The example's attention as a library, which beside_cudnn.py calls on PyTorch's tensors.

#include "../../example/tileAttention.cpp" // NOLINT(bugprone-suspicious-include): the very kernel is to be timed

//! Runs it `repeats` times on dense arrays, and waits. The heads have 64 or 128 features.
extern "C" void attention(
    Number* out,
    Number const* q,
    Number const* k,
    Number const* v,
    int heads,
    int tokens,
    int width,
    bool isCausal,
    int repeats)
{
    static alpaka::Executor<> const ex;
    Vec const extent{heads, tokens, width};
    Output const result{out, extent};
    auto const once = width == 64 ? attend<64, alpaka::Executor<>> : attend<128, alpaka::Executor<>>;
    for(int repeat = 0; repeat != repeats; ++repeat)
        once(ex, isCausal, result, {q, extent}, {k, extent}, {v, extent});
    alpaka::wait(ex);
}
