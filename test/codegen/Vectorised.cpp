// SPDX-License-Identifier: MPL-2.0

//! \file
//! Loops over ranges that the compiler must vectorise. Check.cmake looks for a packed multiplication in each function.

#include <alpaka/api/kernel/range/Elements.hpp>
#include <alpaka/api/kernel/range/ElementsND.hpp>
#include <alpaka/backend/Enabled.hpp>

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
