// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Keys, and the values that move with them.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Arguments.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Memory.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail::sorting
{
    struct NoValue
    {
    };

    template<typename TKey, typename TValue>
    struct Items
    {
        using Key = TKey;
        using Value = TValue;
        static constexpr bool hasValues = !std::is_same_v<TValue, NoValue>;

        Key* keys;
        Value* values;

        //! Returns the items from `first` on.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Items operator+(std::size_t first) const
        {
            return {keys + first, hasValues ? values + first : values};
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void set(std::size_t index, Items const& source, std::size_t from) const
        {
            keys[index] = source.keys[from];
            if constexpr(hasValues)
                values[index] = source.values[from];
        }
    };

    //! Scratch memory for a second copy of the items. Every pass of a sort moves them from one copy to the other.
    template<typename TTag, typename TItems>
    class AlternateBuffer
    {
        template<typename T>
        using Buffer = decltype(scratch<T>(std::declval<Executor<TTag>>(), 0));

    public:
        AlternateBuffer(Executor<TTag> const& executor, std::size_t count)
            : m_executor(executor)
            , m_keys(scratch<typename TItems::Key>(executor, count))
            , m_values(valuesFor(executor, count))
        {
        }

        //! Call this before submitting the work that uses the items.
        [[nodiscard]] TItems items()
        {
            if constexpr(TItems::hasValues)
                return {lend(m_executor, m_keys).data(), lend(m_executor, m_values).data()};
            else
                return {lend(m_executor, m_keys).data(), nullptr};
        }

    private:
        static auto valuesFor([[maybe_unused]] Executor<TTag> const& executor, [[maybe_unused]] std::size_t count)
        {
            if constexpr(TItems::hasValues)
                return scratch<typename TItems::Value>(executor, count);
            else
                return NoValue{};
        }

        Executor<TTag> const& m_executor;
        Buffer<typename TItems::Key> m_keys;
        std::conditional_t<TItems::hasValues, Buffer<typename TItems::Value>, NoValue> m_values;
    };

    template<typename TTag, typename TItems>
    void enqueueCopy(Executor<TTag> const& executor, TItems const& out, TItems const& in, std::size_t count)
    {
        auto const view = [&](auto* start) { return createView(executor.device(), start, count); };
        memcpy(executor, view(out.keys), view(in.keys));
        if constexpr(TItems::hasValues)
            memcpy(executor, view(out.values), view(in.values));
    }

    //! Device code cannot call std::swap.
    template<typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void swapValues(T& a, T& b)
    {
        T const first = a;
        a = b;
        b = first;
    }
}
