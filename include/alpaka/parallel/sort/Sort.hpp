// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/sort/GuardedOrder.hpp>
#include <alpaka/parallel/sort/HostCountingSort.hpp>
#include <alpaka/parallel/sort/HostMergeSort.hpp>
#include <alpaka/parallel/sort/HostRadixSort.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/KeysBelow.hpp>
#include <alpaka/parallel/sort/MergeSort.hpp>
#include <alpaka/parallel/sort/Order.hpp>
#include <alpaka/parallel/sort/RadixSort.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>

namespace alpaka::detail::sorting
{
    template<typename TTag, typename TItems, typename TOrder>
    void sortInOrder(Executor<TTag> const& executor, TItems const& items, std::size_t count, TOrder const& order)
    {
        if constexpr(!runsAsKernels<TTag>())
        {
            AlternateBuffer<TTag, TItems> alternate{executor, count};
            auto const task = [=, other = alternate.items()]
            {
                if constexpr(isRadixOrder<TOrder>)
                    radixSortChunks<TTag, TOrder>(items, other, count);
                else
                {
                    GuardedOrder<TOrder> guarded{order};
                    mergeSortChunks<TTag>(items, other, count, guarded);
                    guarded.rethrow();
                }
            };
            enqueueOnHost(executor, task);
        }
        else if constexpr(isRadixOrder<TOrder>)
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { radixSortTiles<TTuning, TOrder>(executor, items, count, ByteDigits<TOrder>{}); });
        else if constexpr(ExecutionModel<LauncherOf<TTag>>::kernelsMayThrow)
        {
            auto const guarded = std::make_shared<GuardedOrder<TOrder>>(order);
            typename GuardedOrder<TOrder>::InKernels const inKernels{guarded.get()};
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning) { mergeSortTiles<TTuning>(executor, items, count, inKernels); });
            enqueueOnHost(executor, [guarded] { guarded->rethrow(); });
        }
        else
            withTuning(
                executor, [&]<typename TTuning>(TTuning) { mergeSortTiles<TTuning>(executor, items, count, order); });
    }

    template<typename TTag>
    void checkSortSize(char const* call, std::size_t count)
    {
        if(runsAsKernels<TTag>() && count > highest<std::uint32_t>)
            fail<std::length_error>(
                {"alpaka::", call, ": ", count, " keys exceed this back end's limit of 2^32 - 1; sort in parts"});
    }

    template<typename TTag, typename TItems>
    void sortBelow(Executor<TTag> const& executor, TItems const& items, std::size_t count, std::uint64_t bound)
    {
        using Key = typename TItems::Key;
        using Order = RadixOrder<Key, false>;
        if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { radixSortTiles<TTuning, Order>(executor, items, count, BoundedDigits<Key>{bound}); });
        else
        {
            AlternateBuffer<TTag, TItems> alternate{executor, count};
            auto const task = [=, other = alternate.items()]
            {
                if(!sortByCounting<TTag>(items, other, count, bound))
                    radixSortChunks<TTag, Order>(items, other, count);
            };
            enqueueOnHost(executor, task);
        }
    }

    template<typename TTag, typename TKey, typename TValue>
    void sortItems(char const* call, Executor<TTag> const& executor, Span<TKey> keys, TValue* values, KeysBelow below)
    {
        constexpr bool isInteger = std::is_integral_v<TKey> && !std::is_same_v<TKey, bool> && RadixKey<TKey>;
        static_assert(isInteger, "alpaka::sort: KeysBelow needs integer keys of up to 64 bits; leave it out");
        checkSortSize<TTag>(call, keys.size());
        if constexpr(isInteger)
            if(keys.size() > 1)
                sortBelow(executor, Items<TKey, TValue>{keys.data(), values}, keys.size(), below.bound());
    }

    template<typename TTag, typename TKey, typename TValue, typename TLess>
    void sortItems(char const* call, Executor<TTag> const& executor, Span<TKey> keys, TValue* values, TLess const& less)
    {
        constexpr bool compares = std::is_invocable_r_v<bool, TLess const&, TKey const&, TKey const&>;
        static_assert(
            compares || !isHostTag<TTag>, // The host may be unable to call a GPU's comparator.
            "alpaka::sort: cannot compare two const keys; give the key an operator<, or pass a comparator that takes "
            "them");
        checkSortSize<TTag>(call, keys.size());
        if constexpr(compares || !isHostTag<TTag>)
            if(keys.size() > 1)
                sortInOrder(executor, Items<TKey, TValue>{keys.data(), values}, keys.size(), orderOf<TKey>(less));
    }
}

namespace alpaka
{
    //! Sorts in place. Keys of which neither is `less` than the other keep their order.
    //! If `less` is no ordering, or throws on a CPU, the order is unspecified, but no key is lost.
    //!
    //! Numbers under std::less or std::greater are sorted by radix, and NaNs then come last. Everything else is merged.
    //! `less` may also be a KeysBelow, for integers in rising order.
    //! Scratch memory is one copy of the keys and a little more. A back end with warps sorts up to 2^32 - 1 keys.
    template<typename TTag, detail::Spannable TKeys, typename TLess = std::less<>>
    void sort(Executor<TTag> const& executor, TKeys&& keys, TLess const& less = {})
    {
        detail::AlgorithmCall call{"sort", executor};
        auto const elements = call.output(std::forward<TKeys>(keys));
        detail::sorting::sortItems(
            call.name(), executor, elements, static_cast<detail::sorting::NoValue*>(nullptr), less);
    }

    //! `sort`, where `values[i]` moves with `keys[i]`.
    template<typename TTag, detail::Spannable TKeys, detail::Spannable TValues, typename TLess = std::less<>>
    void sortByKey(Executor<TTag> const& executor, TKeys&& keys, TValues&& values, TLess const& less = {})
    {
        detail::AlgorithmCall call{"sortByKey", executor};
        auto const keySpan = call.output(std::forward<TKeys>(keys));
        auto const valueSpan = call.output(std::forward<TValues>(values));
        if(keySpan.size() != valueSpan.size())
            detail::fail<std::invalid_argument>(
                {"alpaka::sortByKey: there are ",
                 keySpan.size(),
                 " keys but ",
                 valueSpan.size(),
                 " values; slice one"});
        detail::checkApart("sortByKey", keySpan, valueSpan, "keep keys and values in separate memory");
        detail::sorting::sortItems(call.name(), executor, keySpan, valueSpan.data(), less);
    }
}
