// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Which elements a compaction selects, and what it writes of them.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/Adapter.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! Selects the elements that pass a predicate. Any function of an element and its index is a selection.
    template<typename TPredicate>
    struct Passing : Adapter<TPredicate>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T const& element, std::size_t /* index */) const
        {
            return static_cast<bool>(this->function(element));
        }
    };

    //! Selects the head of each run of equal elements. This one is called with two neighbours.
    template<typename TEqual>
    struct RunHeads : Adapter<TEqual>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T const& previous, T const& element) const
        {
            return !this->function(previous, element);
        }
    };

    template<typename TSelection>
    inline constexpr bool selectsRunHeads = false;

    template<typename TEqual>
    inline constexpr bool selectsRunHeads<RunHeads<TEqual>> = true;

    struct EqualTo
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T const& a, T const& b) const
        {
            return static_cast<bool>(a == b);
        }
    };

    //! Consecutive places in a destination, which may run backwards.
    template<typename T>
    struct Places
    {
        T* first;
        std::size_t count;
        int step = 1;

        ALPAKA_FN_HOST_ACC T& operator[](std::size_t index) const
        {
            return first[static_cast<std::ptrdiff_t>(index) * step];
        }

        //! Returns as many of the `wanted` places from `start` on as there are.
        [[nodiscard]] ALPAKA_FN_HOST_ACC Places clipped(std::size_t start, std::size_t wanted) const
        {
            return start < count ? Places{&(*this)[start], min(wanted, count - start), step} : Places{first, 0, step};
        }
    };

    template<typename T>
    ALPAKA_FN_HOST_ACC Places<T> forwards(Span<T> elements)
    {
        return {elements.data(), elements.size()};
    }

    template<typename T>
    Places<T> backwards(Span<T> elements)
    {
        return {elements.empty() ? elements.data() : elements.data() + elements.size() - 1, elements.size(), -1};
    }

    enum class Keep
    {
        Elements,
        Indices,
        Rejected //!< The elements that are selected, and the others too.
    };

    //! What does not fit is counted, but not written.
    template<Keep TKeep, typename T>
    struct CompactOutput
    {
        Span<T> selected;
        Places<T> rejected = {};
    };
}

template<>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::EqualTo> : std::true_type
{
};
