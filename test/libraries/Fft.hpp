// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! fft against the sum that defines it.

#include "algorithms/Cases.hpp"

#include <alpaka/libraries.hpp>

#include <algorithm>
#include <complex>
#include <cstddef>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace fftTest
{
    using namespace alpaka;
    using Extent = Vec<DimInt<3>, int>;
    using Exact = std::vector<std::complex<double>>;

    //! Along the last `rank` dimensions.
    inline Exact bySums(Exact values, Extent const& extent, int rank)
    {
        for(int d = 2, stride = 1; d != 2 - rank; stride *= extent[d--])
        {
            Exact sums(values.size());
            for(int i = 0; i != extent.prod(); ++i)
                for(int j = 0, own = i / stride % extent[d]; j != extent[d]; ++j)
                    sums[i]
                        += values[i + (j - own) * stride] * std::polar(1., -2 * std::numbers::pi * own * j / extent[d]);
            values = sums;
        }
        return values;
    }

    //! Whether rows of `length` elements begin as `scale` times the wanted rows of `wantedLength` do.
    template<typename T>
    bool agrees(std::vector<T> const& found, int length, Exact const& wanted, int wantedLength, double scale = 1)
    {
        double const allowed = sizeof(std::real(found[0])) == 4 ? 1e-3 : 1e-11;
        for(int i = 0; i != std::ssize(found); ++i)
            if(!(std::abs(std::complex<double>(found[i]) / scale - wanted[i / length * wantedLength + i % length])
                 < allowed))
                return false;
        return true;
    }

    //! `view(buffer)` gives the layout. `TSignal` is real or complex.
    template<std::size_t TRank, typename TSignal>
    void checkBothWays(Extent const& extent, auto const& view)
    {
        using Number = std::complex<decltype(std::real(TSignal{}))>;
        Executor<> const ex;
        ::test::cases::Random random{29};
        std::vector<TSignal> values(extent.prod());
        for(TSignal& value : values)
            if constexpr(std::is_same_v<TSignal, Number>)
                value = Number(random(9), random(9));
            else
                value = static_cast<TSignal>(random(9));
        Exact const exact(values.begin(), values.end());
        int const length = std::is_same_v<TSignal, Number> ? extent[2] : extent[2] / 2 + 1;

        auto signalMemory = alloc<TSignal>(ex, Extent::all(extent.max() + 1));
        auto spectrumMemory = alloc<Number>(ex, Extent::all(extent.max() + 2));
        auto const signal = view(signalMemory).slice(Extent{0, 0, extent[0] % 2}, extent);
        auto const spectrum = view(spectrumMemory).slice(Extent{}, Extent{extent[0], extent[1], length});
        auto const contents = [&](auto const& array)
        {
            auto copy = alloc<typename std::remove_cvref_t<decltype(array)>::value_type>(ex, array.extents());
            memcpy(ex, copy, array);
            return download(ex, copy);
        };
        memcpy(ex, signal, upload(ex, values, extent));

        INFO(__PRETTY_FUNCTION__ << ": " << extent);
        fft<TRank>(ex, spectrum, signal);
        CHECK(contents(signal) == values);
        memset(ex, signalMemory, 0xff);
        inverseFft<TRank>(ex, signal, spectrum);
        CHECK(agrees(contents(spectrum), length, bySums(exact, extent, TRank), extent[2]));
        int const count = extent[2] * (TRank > 1 ? extent[1] : 1) * (TRank > 2 ? extent[0] : 1);
        CHECK(agrees(contents(signal), extent[2], exact, extent[2], count));
    }

    template<typename TTag>
    inline constexpr bool hasFft = detail::libraries::FftLibrary<Dev<Executor<TTag>>>::exists;

    TEMPLATE_TEST_CASE("fft and its inverse take every rank, length, pitch and layout", "[fft]", DefaultTag)
    {
        if constexpr(!hasFft<TestType>)
            SKIP("no FFT library was found for this device");
        else
            for(Extent const extent :
                {Extent{1, 1, 1}, Extent{1, 7, 16}, Extent{4, 1, 9}, Extent{6, 5, 12}, Extent{3, 4, 1}})
            {
                auto const pitched = [](auto& buffer) { return span(buffer); };
                auto const byColumns = [](auto& buffer) { return permuted<0, 2, 1>(buffer); };
                checkBothWays<1, std::complex<float>>(extent, pitched);
                checkBothWays<1, std::complex<float>>(extent, byColumns);
                checkBothWays<2, std::complex<float>>(extent, byColumns);
                checkBothWays<3, std::complex<float>>(extent, pitched);
                checkBothWays<1, double>(extent, pitched);
                checkBothWays<2, double>(extent, pitched);
                checkBothWays<3, double>(extent, pitched);
            }
    }

    TEMPLATE_TEST_CASE(
        "fft works in place, on overlapping arrays, and in a graph that outlives its plan",
        "[fft]",
        DefaultTag)
    {
        if constexpr(!hasFft<TestType>)
            SKIP("no FFT library was found for this device");
        else
        {
            using Number = Complex<float>;
            constexpr int n = 1 << 17;
            Executor<TestType> const ex;
            std::vector<Number> impulse(n + 1);
            impulse[0] = 1;
            auto memory = upload(ex, impulse);
            auto const front = span(memory).slice(0, n);
            Graph const inPlace{ex, [&] { fft(ex, front, front); }};
            for(int length = 1; length != 40; ++length)
                fft(ex, span(memory).slice(1, length), span(memory).slice(1, length));
            inPlace.replay();
            inverseFft(ex, span(memory).slice(1, n), front);

            impulse[1] = n;
            CHECK(std::ranges::equal(
                download(ex, memory), impulse, [](Number a, Number b) { return math::abs(a - b) < 0.1F; }));
            CHECK_THROWS_WITH(
                fft(ex, front, alloc<float>(ex, 10)),
                ContainsSubstring("alpaka::fft: a signal of extents (10) has a spectrum of (6), not (131072)"));
        }
    }
}
