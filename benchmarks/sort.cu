// SPDX-License-Identifier: MPL-2.0

//! \file
//! Sorting on a GPU beside CUB, whose scratch memory is allocated beforehand.

#include "Harness.hpp"
#include "Sorting.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace
{
    using namespace bench;

    void check(cudaError_t error)
    {
        if(error != cudaSuccess)
            throw std::runtime_error(cudaGetErrorString(error));
    }

    //! `TWithValues` gives each key a 32-bit value.
    template<typename T, bool TWithValues, typename TLess, typename TFill = RandomKey>
    void compareSorts(Harness& harness, std::string const& what, int exponent, TLess less, TFill fill = {})
    {
        auto const name = caseName(what, exponent);
        if(!harness.wants(name))
            return;
        alpaka::Executor const ex;
        auto* const stream = alpaka::getNativeHandle(ex.queue());
        int const count = 1 << exponent;
        int const repeats = std::clamp((1 << 24) / count, 1, 50); // each on an input of its own
        auto keys = alpaka::alloc<T>(ex, repeats * count);
        auto values = alpaka::alloc<std::uint32_t>(ex, TWithValues ? repeats * count : 0);
        auto otherKeys = alpaka::alloc<T>(ex, count);
        auto otherValues = alpaka::alloc<std::uint32_t>(ex, TWithValues ? count : 0);

        int turn = 0;
        auto const prepare = [&]
        {
            alpaka::forEach(ex, keys.size(), fill, keys);
            alpaka::forEach(ex, values.size(), RandomKey{}, values);
            alpaka::wait(ex);
            turn = 0;
        };
        auto const own = [&](auto& buffer) { return alpaka::span(buffer).slice(turn * count, count); };

        // CUB may leave its result in the other buffers, and is not charged for a copy.
        constexpr bool isRadix = !std::is_same_v<TLess, OpaqueLess>;
        [[maybe_unused]] int endBit = 8 * sizeof(T);
        if constexpr(std::is_same_v<TLess, alpaka::KeysBelow>)
            endBit = static_cast<int>(std::bit_width(less.bound() - 1));
        std::size_t cubBytes = 0;
        bool endsInOther = false;
        auto const withCub = [&](void* scratch)
        {
            cub::DoubleBuffer<T> bothKeys{own(keys).data(), otherKeys.data()};
            if constexpr(!isRadix && TWithValues)
                check(cub::DeviceMergeSort::StableSortPairs(
                    scratch, cubBytes, bothKeys.Current(), own(values).data(), count, less, stream));
            else if constexpr(!isRadix)
                check(cub::DeviceMergeSort::StableSortKeys(scratch, cubBytes, bothKeys.Current(), count, less, stream));
            else if constexpr(TWithValues)
            {
                cub::DoubleBuffer<std::uint32_t> bothValues{own(values).data(), otherValues.data()};
                check(
                    cub::DeviceRadixSort::SortPairs(scratch, cubBytes, bothKeys, bothValues, count, 0, endBit, stream));
            }
            else
                check(cub::DeviceRadixSort::SortKeys(scratch, cubBytes, bothKeys, count, 0, endBit, stream));
            endsInOther = bothKeys.selector != 0;
        };
        withCub(nullptr);
        auto cubScratch = alpaka::alloc<char>(ex, cubBytes);
        auto const withAlpaka = [&]
        {
            if constexpr(TWithValues)
                alpaka::sortByKey(ex, own(keys), own(values), less);
            else
                alpaka::sort(ex, own(keys), less);
        };

        std::pair<std::vector<T>, std::vector<std::uint32_t>> expected; // from CUB
        auto const isCorrect = [&]
        {
            if(expected.first.empty() && endsInOther)
            {
                alpaka::memcpy(ex, keys, otherKeys, otherKeys.size());
                alpaka::memcpy(ex, values, otherValues, otherValues.size());
            }
            std::pair result{alpaka::download(ex, keys), alpaka::download(ex, values)};
            if(!expected.first.empty())
                return result == expected;
            expected = std::move(result);
            return true;
        };
        auto const finish = [&] { alpaka::wait(ex); };
        compareOnFreshInput(
            harness,
            name,
            repeats,
            prepare,
            isCorrect,
            {repeating(
                 "CUB", [&] { withCub(cubScratch.data()), ++turn; }, finish),
             repeating("alpaka", [&] { withAlpaka(), ++turn; }, finish)});

        prepare();
        alpaka::trimCache(ex);
        auto const usedBefore = alpaka::cacheStatistics(ex).usedBytes;
        withAlpaka();
        finish();
        auto const others = isRadix ? otherKeys.size() * sizeof(T) + otherValues.size() * sizeof(std::uint32_t) : 0;
        auto const mebibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
        harness.note(name, "CUB's scratch", mebibytes(cubBytes + others), "MiB");
        harness.note(
            name, "alpaka's scratch", mebibytes(alpaka::cacheStatistics(ex).peakUsedBytes - usedBefore), "MiB");
    }
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            harness.begin(alpaka::getName(alpaka::Executor{}.device()));
            for(int exponent = 10; exponent <= 28; exponent += 2)
                compareSorts<std::uint32_t, false>(harness, "sort uint32", exponent, std::less<>{});
            for(int const exponent : {10, 16, 20, 23, 26})
            {
                using Word = std::uint32_t;
                std::less<> const less;
                compareSorts<float, false>(harness, "sort float", exponent, less);
                compareSorts<double, false>(harness, "sort double", exponent, less);
                compareSorts<std::uint64_t, false>(harness, "sort uint64", exponent, less);
                compareSorts<std::uint16_t, false>(harness, "sort uint16", exponent, less);
                compareSorts<Word, false>(harness, "sort uint32, 5 values", exponent, less, RandomKeyBelow{5});
                compareSorts<Word, true>(harness, "sortByKey uint32, uint32", exponent, less);
                compareSorts<double, true>(harness, "sortByKey double, uint32", exponent, less);
                for(int const bits : {8, 12, 18})
                    compareSorts<Word, true>(
                        harness,
                        "sortByKey by a cell of " + std::to_string(bits) + " bits",
                        exponent,
                        alpaka::KeysBelow{1 << bits},
                        RandomKeyBelow{1U << bits});
                compareSorts<Word, false>(harness, "sort uint32 by comparator", exponent, OpaqueLess{});
                compareSorts<double, false>(harness, "sort double by comparator", exponent, OpaqueLess{});
                compareSorts<Word, true>(harness, "sortByKey uint32 by comparator", exponent, OpaqueLess{});
            }
            harness.finish();
        });
}
