// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The inputs of the benchmarks of selection, search and segments. They are made on the executor's device.

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench
{
    ALPAKA_FN_HOST_ACC inline std::uint32_t scramble(std::uint64_t i)
    {
        i = (i + 1) * 0x9e37'79b9'7f4a'7c15U;
        return static_cast<std::uint32_t>((i ^ i >> 29) * 0xbf58'476d'1ce4'e5b9U >> 32);
    }

    enum class Pattern
    {
        Random, //!< below `range`
        Ascending,
        Permutation, //!< of [0, range), which is a power of two
        Signs //!< -1, 0 and 1, whose sums are exact
    };

    struct Generate
    {
        Pattern pattern;
        std::uint64_t range;

        template<typename T>
        ALPAKA_FN_ACC void operator()(std::size_t i, alpaka::Span<T> out) const
        {
            std::uint64_t const mixed = i * 0x9e37'79b1U % range;
            std::uint64_t const ascending = i * range / out.size();
            if(pattern == Pattern::Random)
                out[i] = static_cast<T>(scramble(i) * range >> 32);
            else if(pattern == Pattern::Ascending)
                out[i] = static_cast<T>(ascending);
            else if(pattern == Pattern::Permutation)
                out[i] = static_cast<T>((mixed ^ mixed >> 9) * 0x85eb'ca6bU % range);
            else
                out[i] = static_cast<T>(static_cast<int>(scramble(i) % 3) - 1);
        }
    };

    template<typename T, typename TTag>
    auto generated(alpaka::Executor<TTag> const& ex, std::size_t count, Pattern pattern, std::uint64_t range = 1 << 24)
    {
        auto buffer = alpaka::alloc<T>(ex, count);
        alpaka::forEach(ex, count, Generate{pattern, range}, buffer);
        return buffer;
    }

    //! Passes so many hundredths of the numbers below 2^24.
    struct Percent
    {
        int percent;

        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T value) const
        {
            return value < T{(1 << 24) / 100} * percent;
        }
    };

    //! The lengths of segments or runs.
    struct Lengths
    {
        enum Law
        {
            Equal,
            Uniform, //!< from 1 to twice the length
            PowerLaw //!< One in x is longer than x times the length.
        };

        char const* name;
        Law law;
        std::uint64_t length;

        [[nodiscard]] std::vector<int> offsets(std::size_t count) const
        {
            std::vector<int> all{0};
            for(std::uint64_t end = 0; end != count;)
            {
                std::uint64_t const random = scramble(all.size());
                end += law == Equal   ? length
                     : law == Uniform ? 1 + (random * (2 * length - 1) >> 32)
                                      : (length << 32) / (random + 1);
                end = std::min<std::uint64_t>(end, count);
                all.push_back(static_cast<int>(end));
            }
            return all;
        }
    };

    struct MarkHead
    {
        template<typename T>
        ALPAKA_FN_ACC void operator()(std::size_t run, alpaka::Span<T> keys, alpaka::Span<int const> offsets) const
        {
            keys[offsets[run]] = 1;
        }
    };

    //! Ascending keys, in runs of these lengths.
    template<typename T, typename TTag>
    auto keysInRuns(alpaka::Executor<TTag> const& ex, std::size_t count, Lengths const& lengths)
    {
        if(lengths.law == Lengths::Equal)
            return generated<T>(ex, count, Pattern::Ascending, count / lengths.length);
        auto const offsets = alpaka::upload(ex, lengths.offsets(count));
        auto keys = alpaka::alloc<T>(ex, count);
        alpaka::memset(ex, keys, 0);
        alpaka::forEach(ex, offsets.size() - 1, MarkHead{}, keys, offsets);
        alpaka::inclusiveScan(ex, keys, keys);
        return keys;
    }

    inline constexpr Lengths runLengths[]
        = {{"distinct", Lengths::Equal, 1},
           {"runs of about 8", Lengths::Uniform, 8},
           {"runs of about 1000", Lengths::Uniform, 1000},
           {"power law", Lengths::PowerLaw, 2}};

    inline constexpr Lengths segmentLengths[]
        = {{"of 16", Lengths::Equal, 16},
           {"of about 250", Lengths::Uniform, 250},
           {"of 1024", Lengths::Equal, 1024},
           {"of 4096", Lengths::Equal, 4096},
           {"of about 10000", Lengths::Uniform, 10'000},
           {"of 65536", Lengths::Equal, 65'536},
           {"power law", Lengths::PowerLaw, 2},
           {"of 2^24", Lengths::Equal, 1 << 24}};

    //! A sum of the elements' bits, each weighted by its position.
    struct Fingerprint
    {
        template<typename T>
        ALPAKA_FN_ACC std::uint64_t operator()(std::size_t i, alpaka::Span<T> elements) const
        {
            std::uint64_t bits = 0;
            __builtin_memcpy(&bits, &elements[i], sizeof(T));
            return (bits ^ bits >> 32) * (2 * std::uint64_t{scramble(i)} + 1);
        }
    };

    template<typename TTag, typename... TBuffers>
    std::vector<std::uint64_t> fingerprints(alpaka::Executor<TTag> const& ex, TBuffers&... buffers)
    {
        return {alpaka::forEachReduce(ex, buffers.size(), std::uint64_t{0}, alpaka::Plus{}, Fingerprint{}, buffers)...};
    }

    //! Lets `work` spoil `outputs`, and then expect of them what `peer` leaves there.
    template<typename TTag, typename... TBuffers>
    void expectSameAs(Case& work, Contender const& peer, alpaka::Executor<TTag> const& ex, TBuffers&... outputs)
    {
        work.reset = [&]
        {
            (alpaka::memset(ex, outputs, 0xee), ...);
            alpaka::wait(ex);
        };
        work.reset();
        peer.run(1);
        work.isCorrect
            = [&, expected = fingerprints(ex, outputs...)] { return fingerprints(ex, outputs...) == expected; };
    }
}
