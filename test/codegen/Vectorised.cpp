// SPDX-License-Identifier: MPL-2.0

//! \file
//! Loops that the compiler must vectorise. Check.cmake looks for a packed multiplication in each function.

#include <alpaka/alpaka.hpp>

#include <cstddef>

template<std::size_t TDimensions, typename TIdx>
using Acc = alpaka::AccCpuSerial<alpaka::DimInt<TDimensions>, TIdx>;

template<std::size_t TDimensions, typename TIdx>
void mustVectorise(Acc<TDimensions, TIdx> const& acc, TIdx n, float* out, float const* in)
{
    if constexpr(TDimensions == 1)
        for(auto const i : alpaka::uniformElements(acc, n))
            out[i] = 3.F * in[i];
    else
        for(auto const i : alpaka::uniformElementsND(acc, alpaka::Vec<alpaka::DimInt<TDimensions>, TIdx>::all(n)))
            (out + i.y() * n)[i.x()] = 3.F * (in + i[0] * n)[i.x()];
}

template void mustVectorise(Acc<1, int> const&, int, float*, float const*);
template void mustVectorise(Acc<1, unsigned> const&, unsigned, float*, float const*);
template void mustVectorise(Acc<1, std::size_t> const&, std::size_t, float*, float const*);
template void mustVectorise(Acc<2, int> const&, int, float*, float const*);
template void mustVectorise(Acc<2, unsigned> const&, unsigned, float*, float const*);
template void mustVectorise(Acc<2, std::size_t> const&, std::size_t, float*, float const*);
template void mustVectorise(Acc<3, int> const&, int, float*, float const*);

//! Threads of one element that may have a range to themselves.
template<int TKind>
[[gnu::flatten]] void mustVectoriseAlone(Acc<1, int>& acc, int n, float* out, float const* in)
{
    acc.m_threadElemExtent[0] = 1;
    auto const range = [&]
    {
        if constexpr(TKind == 0)
            return alpaka::independentGroupElements(acc, n);
        else if constexpr(TKind == 1)
            return alpaka::uniformElements(acc, n);
        else
            return alpaka::independentGroups(acc, n);
    };
    for(int const i : range())
        out[i] = 3.F * in[i];
}

template void mustVectoriseAlone<0>(Acc<1, int>&, int, float*, float const*);
template void mustVectoriseAlone<1>(Acc<1, int>&, int, float*, float const*);
template void mustVectoriseAlone<2>(Acc<1, int>&, int, float*, float const*);

struct ClassicKernel
{
    void operator()(auto const& acc, int n, float* out, float const* in) const
    {
        if(int const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; i < n)
            out[i] = 3.F * in[i];
    }
};

//! Makes the loops over the threads of a block, which carry the kernel's name.
void launchOnFibers(
    alpaka::QueueCpuBlocking& queue,
    alpaka::WorkDivMembers<alpaka::DimInt<1>, int> workDiv,
    int n,
    float* out,
    float const* in)
{
    alpaka::exec<alpaka::AccCpuThreads<alpaka::DimInt<1>, int>>(queue, workDiv, ClassicKernel{}, n, out, in);
}

//! A cold function on the normal path of any of these calls would have g++ optimise the rest of the caller for size.
void mustVectoriseAfterHostCalls(int n, float* out, float const* in)
{
    using Acc2 = Acc<2, int>;
    auto const nothing = [](Acc2 const&) {};
    auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc2>{}, 0);
    {
        alpaka::QueueCpuNonBlocking queue{device};
        auto buffer = alpaka::allocAsyncBuf<char, int>(queue, alpaka::getName(device).size());
        alpaka::memset(queue, buffer, static_cast<std::uint8_t>(alpaka::getAccName<Acc2>().size()));
        alpaka::exec<Acc2>(queue, alpaka::getValidWorkDiv<Acc2>(device, alpaka::Vec{n, n}), nothing);
        alpaka::wait(queue);
    }
    for(int i = 0; i < n; ++i)
        out[i] = 3.F * in[i];
}
