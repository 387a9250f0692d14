// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The back ends, sizes and arrays that the tests of selection, search and segments share.

#include "Values.hpp"
#include "support/Test.hpp"

#include <alpaka/parallel.hpp>

#include <boost/mp11/algorithm.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace test::cases
{
    //! The back ends without warps all run the same loops, and the checker does all that TagCpuSimt does.
    template<typename TTag>
    using IsDistinct = std::bool_constant<
        std::is_same_v<TTag, alpaka::TagCpuSimt>
            ? !boost::mp11::mp_contains<alpaka::EnabledAccTags, alpaka::TagCpuChecked>::value
            : alpaka::hasWarps<TTag> || std::is_same_v<TTag, alpaka::DefaultTag>>;

    using Tags = boost::mp11::mp_filter<IsDistinct, alpaka::EnabledAccTags>;
    using AnyExecutor = alpaka::Executor<boost::mp11::mp_front<Tags>>;

    template<typename TTag>
    inline constexpr bool isEmulated = alpaka::hasWarps<TTag> && alpaka::detail::isHostTag<TTag>;

    //! Enough for several groups of tiles and, with emulated warps, several launches; or for several workers.
    template<typename TTag>
    inline constexpr std::size_t manyElements = isEmulated<TTag>                ? 13'001
                                              : alpaka::detail::isHostTag<TTag> ? 70'001
                                                                                : 1'300'001;

    //! None, one, either side of a warp tile and of a tile, and many.
    template<typename TTag>
    std::vector<std::size_t> sizes()
    {
        if(alpaka::detail::isHostTag<TTag>)
            return {0, 1, 257, 1024, manyElements<TTag>};
        return {0, 1, 2, 33, 639, 640, 1024, 1025, 1408, 5120, 5121, 8192, 11'264, 11'265, 99'999, manyElements<TTag>};
    }

    //! Seeded numbers below a bound.
    class Random
    {
    public:
        explicit Random(std::uint64_t seed) : m_state(seed)
        {
        }

        std::uint32_t operator()(std::size_t bound)
        {
            m_state = m_state * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
            return static_cast<std::uint32_t>((m_state >> 32) * bound >> 32);
        }

        //! Each number of digits is equally likely, so most are small and a few huge.
        std::uint32_t skewed(unsigned bits)
        {
            return (*this)(std::size_t{2} << (*this)(bits));
        }

    private:
        std::uint64_t m_state;
    };

    //! An array on the device, followed by guards that no algorithm may touch.
    template<typename TTag, typename T>
    class Array
    {
    public:
        //! `offset` more guards precede it, which spoils its alignment.
        Array(alpaka::Executor<TTag> const& executor, std::vector<T> values, std::size_t offset = 0)
            : m_executor(executor)
            , m_start(std::move(values))
            , m_offset(offset)
            , m_buffer(alpaka::upload(executor, withGuards(m_start)))
        {
        }

        [[nodiscard]] alpaka::Span<T> operator*()
        {
            return alpaka::span(m_buffer).slice(m_offset, m_start.size());
        }

        //! Whether it starts with as much of `front` as fits, and is otherwise as it was.
        [[nodiscard]] bool startsWith(std::vector<T> const& front) const
        {
            auto expected = m_start;
            std::copy_n(front.begin(), std::min(front.size(), expected.size()), expected.begin());
            return alpaka::download(m_executor, m_buffer) == withGuards(expected);
        }

    private:
        [[nodiscard]] std::vector<T> withGuards(std::vector<T> const& values) const
        {
            std::vector<T> all(m_offset + values.size() + 2, T(99));
            std::copy(values.begin(), values.end(), all.data() + m_offset);
            return all;
        }

        alpaka::Executor<TTag> m_executor;
        std::vector<T> m_start;
        std::size_t m_offset;
        decltype(alpaka::upload(m_executor, m_start)) m_buffer;
    };

    template<typename T, typename TTag>
    Array<TTag, T> destination(alpaka::Executor<TTag> const& executor, std::size_t size)
    {
        return {executor, std::vector<T>(size, T(77))};
    }

    //! More than 2^32.
    inline constexpr std::size_t hugeSize = (std::size_t{1} << 32) + 1001;
}
