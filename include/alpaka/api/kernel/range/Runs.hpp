// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The walk behind every range: runs of consecutive indices, a stride apart.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <cstdint>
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
        //! g++ 12 and 13 fear that a narrow unsigned counter wraps, and then do not vectorise.
        using Position = std::conditional_t<
            std::is_unsigned_v<TIdx> && BOOST_COMP_GNUC != 0 && !ALPAKA_DETAIL_DEVICE_PASS,
            std::uint64_t,
            TIdx>;

    public:
        constexpr RunCursor() = default;

        //! Runs of `length` indices begin at `first + offset` and every `stride` after it.
        //! \pre 0 <= `offset`, and 0 < `length` <= `stride`.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE RunCursor(TIdx first, TIdx end, TIdx offset, TIdx length, TIdx stride)
            : m_end(greater(first, end))
            , m_length(static_cast<Distance>(length))
            , m_gap(distance(length, stride))
        {
            m_start = towardsEnd(first, static_cast<Distance>(offset));
            restart();
        }

        //! False once the walk is over, and after `step` has left a run.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool isInRun() const
        {
            return m_index < m_runEnd;
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TIdx index() const
        {
            return static_cast<TIdx>(m_index);
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void step()
        {
            ++m_index;
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void nextRun()
        {
            enterRun(towardsEnd(m_runEnd, m_gap));
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void rewindRun()
        {
            m_index = m_runBegin;
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void restart()
        {
            enterRun(m_start);
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void finish()
        {
            m_runEnd = index();
        }

    private:
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Distance distance(TIdx from, TIdx to)
        {
            return static_cast<Distance>(static_cast<Distance>(to) - static_cast<Distance>(from));
        }

        //! `from + by`, but never past the end.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TIdx towardsEnd(TIdx from, Distance by) const
        {
            return static_cast<TIdx>(static_cast<Distance>(from) + lesser(by, distance(from, m_end)));
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void enterRun(TIdx begin)
        {
            m_index = m_runBegin = begin;
            m_runEnd = towardsEnd(begin, m_length);
        }

        Position m_index = 0;
        TIdx m_runBegin = 0;
        TIdx m_runEnd = 0;
        TIdx m_start = 0;
        TIdx m_end = 0;
        Distance m_length = 0;
        Distance m_gap = 0;
    };

    //! The range over a walk, which has `isInRun()`, `index()`, `step()` and `nextRun()`, as RunCursor does.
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
                , m_isDone(!walk.isInRun())
            {
            }

            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE value_type operator*() const
            {
                return m_walk.index();
            }

            // There are two ways round the caller's loop, and a compiler that tells them apart gets an inner loop over
            // each run, which it can vectorise. g++ does so only if they differ in their effect on memory, which the
            // empty asm statement feigns. test/codegen guards this.
            ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE const_iterator& operator++()
            {
                m_walk.step();
                if(__builtin_expect(m_walk.isInRun(), !ALPAKA_DETAIL_DEVICE_PASS))
                    return *this;
                m_walk.nextRun();
                m_isDone = !m_walk.isInRun();
#if !ALPAKA_DETAIL_DEVICE_PASS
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
