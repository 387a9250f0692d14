// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Matrices of small whole numbers, whose products are exact in every type, at any alignment and between guards.

#include "algorithms/Cases.hpp"

#include <alpaka/tile.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace tilesTest
{
    using namespace alpaka;
    using ::test::cases::isEmulated;
    using ::test::cases::Random;
    using ::test::cases::Tags;

    template<typename TTag>
    inline constexpr bool isGpu = !detail::isHostTag<TTag>;

    //! Each is a path of its own on a GPU.
    enum class Alignment
    {
        Chunks, //!< Every line starts at a multiple of 16 bytes.
        Words,
        None
    };

    template<typename TTag, typename T, typename TLayout = RowMajor>
    class Matrix
    {
    public:
        Matrix(Executor<TTag> const& executor, int rows, int columns, Random& random, Alignment alignment = {})
            : m_executor(executor)
            , m_extent{rows, columns}
        {
            constexpr int perChunk = 16 / sizeof(T);
            constexpr int step = std::is_same_v<TLayout, Strided> ? 2 : 1;
            int const excess = alignment == Alignment::Chunks ? 0
                             : alignment == Alignment::None   ? 1
                                                              : (perChunk + 3) / 4;
            int const pitch = ((byColumns ? rows : columns) * step / perChunk + 1) * perChunk + excess;
            m_offset = perChunk + excess;
            m_pitches = castVec<std::size_t>(byColumns ? Vec{1, pitch} : Vec{pitch, step}) * sizeof(T);
            m_values.resize(m_offset + (static_cast<std::size_t>(byColumns ? columns : rows) + 1) * pitch);
            for(T& value : m_values)
                value = static_cast<T>(static_cast<int>(random(7)) - 3);
            m_buffer = upload(executor, m_values);
        }

        [[nodiscard]] Span<T, 2, TLayout> operator*()
        {
            return {m_buffer.data() + m_offset, m_extent, m_pitches};
        }

        [[nodiscard]] Span<T const, 2, TLayout> constant()
        {
            return **this;
        }

        //! What it held at first.
        [[nodiscard]] double operator()(int row, int column, double outside = 0) const
        {
            bool const isInside = row >= 0 && row < m_extent[0] && column >= 0 && column < m_extent[1];
            return isInside ? static_cast<double>(m_values[indexOf(row, column)]) : outside;
        }

        //! How many elements differ from `wanted(row, column)`, and how many guards have changed.
        [[nodiscard]] int countWrong(auto const& wanted) const
        {
            auto expected = m_values;
            for(int row = 0; row != m_extent[0]; ++row)
                for(int column = 0; column != m_extent[1]; ++column)
                    expected[indexOf(row, column)] = static_cast<T>(wanted(row, column));
            auto const found = download(m_executor, m_buffer);
            int wrong = 0;
            for(std::size_t i = 0; i != found.size(); ++i)
                wrong += found[i] == expected[i] ? 0 : 1;
            return wrong;
        }

    private:
        static constexpr bool byColumns = std::is_same_v<TLayout, ColumnMajor>;

        [[nodiscard]] std::size_t indexOf(int row, int column) const
        {
            return m_offset + (row * m_pitches[0] + column * m_pitches[1]) / sizeof(T);
        }

        Executor<TTag> m_executor;
        Vec<DimInt<2>, int> m_extent;
        Vec<DimInt<2>, std::size_t> m_pitches;
        std::size_t m_offset;
        std::vector<T> m_values;
        Buffer<T, 1, TTag> m_buffer;
    };

    //! Element (row, column) of the product, by a plain loop.
    double dot(auto const& a, auto const& b, int depth, int row, int column)
    {
        double sum = 0;
        for(int k = 0; k != depth; ++k)
            sum += a(row, k) * b(k, column);
        return sum;
    }
}
