// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The walk behind every range: runs of consecutive indices, a stride apart.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace alpaka::detail
{
    //! A position among the indices of [first, end) that one thread visits along one dimension.
    //! It compares distances, which always fit the unsigned type, so the walk ends even next to the highest index.
    template<typename TIdx>
    class RunCursor
    {
        using Distance = std::make_unsigned_t<TIdx>;

    public:
        constexpr RunCursor() = default;

        //! Runs of `length` indices begin at `first + offset` and every `stride` after it.
        //! \pre 0 <= `offset`, and 0 < `length` <= `stride`.
        ALPAKA_FN_HOST_ACC
        ALPAKA_FN_INLINE constexpr RunCursor(TIdx first, TIdx end, TIdx offset, TIdx length, TIdx stride)
            : m_start(beyond(first, static_cast<Distance>(offset)))
            , m_end(end)
            , m_length(static_cast<Distance>(length))
            , m_gap(distance(length, stride))
            , m_isEmpty(first >= end || distance(first, end) <= static_cast<Distance>(offset))
        {
            restart();
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr bool isEmpty() const
        {
            return m_isEmpty;
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr TIdx index() const
        {
            // Without this fact g++ fears that a narrow unsigned index wraps, and does not vectorise.
            if(m_index == highest<TIdx>)
                __builtin_unreachable();
            return m_index;
        }

        //! Moves to the next index; false if that leaves the run.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr bool step()
        {
            return ++m_index < m_runEnd;
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr void rewindRun()
        {
            m_index = m_runBegin;
        }

        //! Moves to the start of the next run; false if there is none.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr bool nextRun()
        {
            bool const exists = distance(m_runEnd, m_end) > m_gap;
            enterRun(beyond(m_runEnd, m_gap));
            return exists;
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr void restart()
        {
            enterRun(m_start);
        }

    private:
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static constexpr Distance distance(TIdx from, TIdx to)
        {
            return static_cast<Distance>(static_cast<Distance>(to) - static_cast<Distance>(from));
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static constexpr TIdx beyond(TIdx from, Distance by)
        {
            return static_cast<TIdx>(static_cast<Distance>(from) + by);
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr void enterRun(TIdx begin)
        {
            m_index = m_runBegin = begin;
            m_runEnd = beyond(begin, lesser(m_length, distance(begin, m_end)));
        }

        TIdx m_index = 0;
        TIdx m_runBegin = 0;
        TIdx m_runEnd = 0;
        TIdx m_start = 0;
        TIdx m_end = 0;
        Distance m_length = 0;
        Distance m_gap = 0;
        bool m_isEmpty = true;
    };

    //! The range over a walk, which has `isEmpty()`, `index()`, `step()` within a run and `nextRun()`.
    template<typename TWalk>
    class WalkRange
    {
    public:
        class const_iterator
        {
        public:
            using value_type = decltype(core::declval<TWalk const&>().index());
            using reference = value_type;
            using pointer = void;
            using difference_type = std::ptrdiff_t;
            using iterator_category = std::input_iterator_tag;

            constexpr const_iterator() = default;

            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE explicit const_iterator(TWalk const& walk)
                : m_walk(walk)
                , m_isDone(walk.isEmpty())
            {
            }

            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE value_type operator*() const
            {
                return m_walk.index();
            }

            // Shaped so that g++ and clang see an inner loop over each run, and vectorise it: the step within a run
            // leaves early, and only the step between runs writes the flag. g++ also needs the two ways round the loop
            // to differ in their effect on memory, which the empty asm statement feigns. test/codegen guards this.
            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE const_iterator& operator++()
            {
                if(__builtin_expect(m_walk.step(), !ALPAKA_DETAIL_DEVICE_PASS))
                    return *this;
                m_isDone = !m_walk.nextRun();
#if BOOST_COMP_GNUC && !ALPAKA_DETAIL_DEVICE_PASS
                asm volatile("" ::: "memory");
#endif
                return *this;
            }

            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE const_iterator operator++(int)
            {
                auto const before = *this;
                ++*this;
                return before;
            }

            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool operator==(const_iterator const& other) const
            {
                return other.m_isDone ? m_isDone : !m_isDone && **this == *other;
            }

        private:
            TWalk m_walk{};
            bool m_isDone = true;
        };

        using iterator = const_iterator;

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE explicit WalkRange(TWalk const& walk) : m_walk(walk)
        {
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE const_iterator begin() const
        {
            return const_iterator{m_walk};
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE const_iterator end() const
        {
            return {};
        }

    private:
        TWalk m_walk;
    };

    template<typename TIdx>
    using RunRange = WalkRange<RunCursor<TIdx>>;
}

//! Given `nameAlong<d>(acc, ...)`, defines `name` for 1-D accelerators and `nameAlongX`, `...Y` and `...Z`.
#define ALPAKA_DETAIL_RANGE_SPELLINGS(name) \
    ALPAKA_DETAIL_RANGE_SPELLING(name, name, 1, ==) \
    ALPAKA_DETAIL_RANGE_SPELLING(name##AlongX, name, 1, >=) \
    ALPAKA_DETAIL_RANGE_SPELLING(name##AlongY, name, 2, >=) \
    ALPAKA_DETAIL_RANGE_SPELLING(name##AlongZ, name, 3, >=)

#define ALPAKA_DETAIL_RANGE_SPELLING(spelling, name, dimensions, relation) \
    template<typename TAcc, typename... TArgs> \
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto spelling(TAcc const& acc, TArgs... args) \
    { \
        constexpr std::size_t count = Dim<TAcc>::value; \
        static_assert( \
            count relation(dimensions), \
            "alpaka::" #spelling " needs an accelerator whose dimension count is " #relation " " #dimensions); \
        return name##Along<detail::greater<std::size_t>(count, dimensions) - (dimensions)>(acc, args...); \
    }
