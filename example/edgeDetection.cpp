// SPDX-License-Identifier: MPL-2.0

//! \file
//! Finds the outline of a disc in a noisy picture, and measures its radius: blur, Sobel gradient, a threshold from the
//! gradient's histogram, and a list of the pixels above it.

#include "support/ChosenBackEnd.hpp"

#include <alpaka/parallel.hpp>

#include <cmath>
#include <cstdio>

namespace
{
    using alpaka::Span;
    using Pixel = alpaka::Vec<alpaka::DimInt<2>, int>;

    constexpr int height = 300;
    constexpr int width = 401;
    constexpr int radius = 100;
    constexpr int bins = 64;

    struct Gradient
    {
        Pixel at;
        float strength; //!< From 0 to 1.
    };

    ALPAKA_FN_HOST_ACC float fromCentre(Pixel pixel)
    {
        int const y = pixel.y() - height / 2;
        int const x = pixel.x() - width / 2;
        return std::sqrt(static_cast<float>(y * y + x * x));
    }

    struct Paint
    {
        ALPAKA_FN_ACC void operator()(Pixel pixel, Span<float, 2> picture) const
        {
            auto hash = static_cast<unsigned>(pixel.y() * width + pixel.x()) * 2654435761U;
            hash = (hash ^ hash >> 15U) * 2246822519U;
            picture[pixel] = (fromCentre(pixel) < radius ? 0.7F : 0.F) + 0.3F * static_cast<float>(hash >> 24U) / 255;
        }
    };

    //! Each filter reads a window of 3 x 3, so its output is two pixels smaller than its input.
    struct Blur
    {
        ALPAKA_FN_ACC void operator()(Pixel pixel, Span<float, 2> out, Span<float const, 2> in) const
        {
            auto const window = in.slice(pixel, Pixel{3, 3});
            auto const row = [&](int y) { return window(y, 0) + 2 * window(y, 1) + window(y, 2); };
            out[pixel] = (row(0) + 2 * row(1) + row(2)) / 16;
        }
    };

    struct Sobel
    {
        ALPAKA_FN_ACC void operator()(Pixel pixel, Span<Gradient, 2> out, Span<float const, 2> in) const
        {
            auto const w = in.slice(pixel, Pixel{3, 3});
            float const across = w(0, 2) + 2 * w(1, 2) + w(2, 2) - w(0, 0) - 2 * w(1, 0) - w(2, 0);
            float const down = w(2, 0) + 2 * w(2, 1) + w(2, 2) - w(0, 0) - 2 * w(0, 1) - w(0, 2);
            out[pixel] = {pixel + Pixel{2, 2}, std::sqrt(across * across + down * down) / 6};
        }
    };

    struct BinOf
    {
        ALPAKA_FN_HOST_ACC int operator()(Gradient const& gradient) const
        {
            return static_cast<int>(gradient.strength * bins);
        }
    };

    struct IsEdge
    {
        int lowestBin;

        ALPAKA_FN_HOST_ACC bool operator()(Gradient const& gradient) const
        {
            return BinOf{}(gradient) >= lowestBin;
        }
    };

    struct Distance
    {
        ALPAKA_FN_HOST_ACC double operator()(Gradient const& gradient) const
        {
            return fromCentre(gradient.at);
        }
    };

    bool run(auto const& ex)
    {
        Pixel const whole{height, width};
        Pixel const inner = whole - Pixel{2, 2};
        Pixel const innermost = inner - Pixel{2, 2};

        auto picture = alpaka::alloc<float>(ex, whole);
        auto blurred = alpaka::alloc<float>(ex, inner);
        // One dimension for the algorithms, seen as two by the filter.
        auto gradients = alpaka::alloc<Gradient>(ex, innermost.prod());
        alpaka::forEach(ex, whole, Paint{}, picture);
        alpaka::forEach(ex, inner, Blur{}, blurred, picture);
        alpaka::forEach(ex, innermost, Sobel{}, Span{gradients.data(), innermost}, blurred);

        // The strongest hundredth of the gradients are edges.
        auto counts = alpaka::alloc<unsigned>(ex, bins);
        alpaka::histogram(ex, counts, gradients, BinOf{});
        auto const histogram = alpaka::download(ex, counts);
        int lowestBin = bins;
        for(std::size_t above = 0; above < gradients.size() / 100;)
            above += histogram.at(static_cast<std::size_t>(--lowestBin));

        auto edges = alpaka::alloc<Gradient>(ex, gradients.size());
        auto const count = alpaka::copyIf(ex, edges, gradients, IsEdge{lowestBin});
        auto const outline = alpaka::span(edges).slice(0, count);
        double const sum = alpaka::transformReduce(ex, 0.0, alpaka::Plus{}, Distance{}, outline);
        double const found = sum / static_cast<double>(count);
        std::printf("%zu edge pixels give a radius of %.2f; it is %d\n", count, found, radius);
        return std::abs(found - radius) < 0.25;
    }
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex); });
}
