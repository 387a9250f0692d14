// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Seeded inputs, and the comparison with std::stable_sort.

#include "StableOrder.hpp"
#include "support/Test.hpp"

#include <alpaka/core/Sanitizers.hpp>
#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

namespace sortTest
{
    //! No default constructor, and a size that is no power of two.
    template<std::size_t TWords>
    struct Record
    {
        explicit Record(std::uint64_t bits)
        {
            for(std::size_t i = 0; i != TWords; ++i)
                words[i] = static_cast<std::uint32_t>(bits >> i % 32);
        }

        //! Blind to the lowest bits, so that equal keys can be told apart.
        ALPAKA_FN_HOST_ACC bool operator<(Record const& other) const
        {
            return words[0] >> 2 < other.words[0] >> 2;
        }

        std::uint32_t words[TWords];
    };

    enum class Pattern
    {
        Random,
        FewValues,
        Clusters,
        OneByteVaries,
        Rising,
        Falling,
        AllOnes
    };

    inline std::vector<std::uint64_t> bitsIn(Pattern pattern, std::size_t count)
    {
        std::mt19937_64 random{count};
        std::vector<std::uint64_t> few{
            0,
            ~0ULL,
            1ULL << 63,
            1ULL << 31,
            0x7f80'0000,
            0xff80'0000,
            0x7fc0'0001,
            0x7ffULL << 52,
            0xfffULL << 52,
            (0x7ffULL << 52) + 1,
            (1ULL << 63) + 1,
            random()};
        std::vector<std::uint64_t> bits(count, ~0ULL);
        for(std::size_t i = 0; i != count && pattern != Pattern::AllOnes; ++i)
            bits[i] = pattern == Pattern::Random        ? random()
                    : pattern == Pattern::FewValues     ? few[random() % few.size()]
                    : pattern == Pattern::Clusters      ? few[random() % few.size()] ^ random() >> (24 + i % 40)
                    : pattern == Pattern::OneByteVaries ? random() & 0xff00
                    : pattern == Pattern::Rising        ? i / 2
                                                        : (count - i) / 2;
        return bits;
    }

    //! A number takes the bits as they are, which gives NaNs, infinities, subnormals and both zeros.
    template<typename T>
    T fromBits(std::uint64_t bits)
    {
        if constexpr(std::is_default_constructible_v<T> && !std::is_same_v<T, bool>)
        {
            T number;
            std::memcpy(static_cast<void*>(&number), &bits, sizeof(T));
            return number;
        }
        else
            return T(std::is_same_v<T, bool> ? bits & 1 : bits);
    }

    template<typename T>
    bool isNan(T const& key)
    {
        if constexpr(std::is_convertible_v<T, double>)
            return std::isnan(static_cast<double>(key));
        else
            return false;
    }

    //! Bit for bit. The first and the last element must have stayed where they were.
    template<typename T>
    void checkMoved(std::vector<T> const& after, std::vector<T> const& before, std::vector<std::size_t> const& order)
    {
        std::size_t wrong = 0;
        for(std::size_t i = 0; i != before.size(); ++i)
        {
            T const actual = after[i];
            T const expected = before[i == 0 || i > order.size() ? i : order[i - 1] + 1];
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
            wrong += std::memcmp(&actual, &expected, sizeof(T)) != 0 ? 1 : 0;
        }
        REQUIRE(wrong == 0);
    }

    //! Sorts all keys but the first and the last, so that they are unaligned. `TValue` is void for `sort`.
    template<typename TKey, typename TValue, typename TTag, typename TLess>
    void checkSort(alpaka::Executor<TTag> const& ex, std::vector<std::uint64_t> const& input, TLess const& less)
    {
        auto const count = input.size() - 2;
        std::vector<TKey> keys;
        auto hostKeys = alpaka::allocBuf<TKey, std::size_t>(test::host(), count + 2); // std::vector<bool> is no range
        for(auto const bits : input)
        {
            hostKeys[keys.size()] = fromBits<TKey>(bits);
            keys.push_back(fromBits<TKey>(bits));
        }
        auto const order = stableOrder(
            count,
            [&](std::size_t i, std::size_t j)
            {
                TKey const a = keys[i + 1];
                TKey const b = keys[j + 1];
                if constexpr(std::is_same_v<TLess, alpaka::KeysBelow>)
                    return a < b;
                else
                    return !isNan(a) && (isNan(b) || less(a, b));
            });

        auto deviceKeys = alpaka::upload(ex, hostKeys);
        auto const inside = [&](auto& buffer) { return alpaka::span(buffer).slice(1, count); };
        if constexpr(std::is_void_v<TValue>)
            alpaka::sort(ex, inside(deviceKeys), less);
        else
        {
            std::vector<TValue> values;
            values.reserve(keys.size());
            for(std::size_t i = 0; i != keys.size(); ++i)
                values.push_back(fromBits<TValue>(i));
            auto deviceValues = alpaka::upload(ex, values);
            alpaka::sortByKey(ex, inside(deviceKeys), inside(deviceValues), less);
            checkMoved(alpaka::download(ex, deviceValues), values, order);
        }
        checkMoved(alpaka::download(ex, deviceKeys), keys, order);
    }

    template<typename TKey, typename TValue, typename TTag, typename TLess>
    void checkSort(alpaka::Executor<TTag> const& ex, std::size_t count, Pattern pattern, TLess const& less)
    {
        INFO(count << " keys in pattern " << static_cast<int>(pattern));
        checkSort<TKey, TValue>(ex, bitsIn(pattern, count + 2), less);
    }

    //! Keys below `bound`, of which one in `straySpacing` has random bits instead, unless that is 0.
    template<typename TKey, typename TValue, typename TTag>
    void checkSortBelow(
        alpaka::Executor<TTag> const& ex,
        std::size_t count,
        std::uint64_t bound,
        std::size_t straySpacing)
    {
        CAPTURE(count, bound, straySpacing);
        auto bits = bitsIn(Pattern::Random, count + 2);
        for(std::size_t i = 0; i != bits.size(); ++i)
            if(straySpacing == 0 || i % straySpacing != straySpacing / 2)
                bits[i] %= bound;
            else if(i % 3 == 0)
                bits[i] = i % 2 == 0 ? bound : ~0ULL;
        checkSort<TKey, TValue>(ex, bits, alpaka::KeysBelow{bound});
    }

    //! Sizes on both sides of a tile, and with enough tiles or chunks for odd and even numbers of merge passes.
    template<typename TTag>
    std::vector<std::size_t> sizesFor()
    {
        if constexpr(!alpaka::detail::isHostTag<TTag>)
            return {0, 1, 2, 33, 2816, 2817, 4096, 4097, 12'000, 50'001};
        else if constexpr(alpaka::hasWarps<TTag>)
            return {0, 2, 192, 513, 1600};
        else
            return {0, 1, 2, 13, 100, 1025, 1600, 25'001};
    }

    template<typename TKey, typename TValue, typename TTag, typename TLess = std::less<>>
    void checkSorts(TLess const& less = {})
    {
        alpaka::Executor<TTag> const ex;
        auto const sizes = sizesFor<TTag>();
        for(auto const count : sizes)
            checkSort<TKey, TValue>(ex, count, Pattern::Random, less);
        auto const middling = sizes[sizes.size() - 2];
        checkSort<TKey, TValue>(ex, middling, Pattern::OneByteVaries, less);

        // Emulated warps are very slow under ThreadSanitizer, so those get only the inputs above.
        if(ALPAKA_DETAIL_TSAN && alpaka::hasWarps<TTag>)
            return;
        for(auto const count : sizes)
            checkSort<TKey, TValue>(ex, count, Pattern::FewValues, less);
        for(auto const pattern : {Pattern::Clusters, Pattern::Rising, Pattern::Falling, Pattern::AllOnes})
            checkSort<TKey, TValue>(ex, middling, pattern, less);
    }
}
