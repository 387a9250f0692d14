// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The product of a sparse matrix and a vector by teams, from one source for every back end.

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace sparse
{
    //! Compressed sparse rows: row `r` has the entries from `starts[r]` up to `starts[r + 1]`.
    struct Matrix
    {
        alpaka::Span<int const> starts;
        alpaka::Span<int const> columns;
        alpaka::Span<float const> values;
    };

    using Input = alpaka::Span<float const>;
    using Output = alpaka::Span<float>;

    //! The plain way. It suits rows of about one length; with a power law, the longest row would take all the time.
    struct MultiplyRow
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int row, Matrix a, Input x, Output y) const
        {
            int const first = a.starts[row];
            auto const term = [&](int j) { return a.values[first + j] * x[a.columns[first + j]]; };
            float const sum = team.reduce(a.starts[row + 1] - first, 0.F, alpaka::Plus{}, term);
            team.once([&] { y[row] = sum; });
        }
    };

    //! The work of one team: a long row, or neighbouring short ones that have up to `groupEntries` together.
    struct alignas(16) Group
    {
        int firstRow;
        int rows;
        int firstEntry;
        int entries;
    };

    inline constexpr int groupEntries = 256;
    inline constexpr int shortRow = 64; //!< One member sums a row of up to this many entries.
    inline constexpr int hugeRow = 4096; //!< A longer row gets a wider team, in a launch of its own.

    struct MultiplyGroup
    {
        ALPAKA_FN_ACC void operator()(
            auto const& team,
            int i,
            alpaka::Span<Group const> groups,
            Matrix a,
            Input x,
            Output y) const
        {
            Group const group = groups[i];
            auto const term
                = [&](int j) { return a.values[group.firstEntry + j] * x[a.columns[group.firstEntry + j]]; };
            if(group.rows == 1)
            {
                float const sum = team.reduce(group.entries, 0.F, alpaka::Plus{}, term);
                team.once([&] { y[group.firstRow] = sum; });
                return;
            }
            auto const terms = team.template scratch<float>(group.entries);
            team.forEach(group.entries, [&](int j) { terms[j] = term(j); });
            team.forEach(
                group.rows,
                [&](int k)
                {
                    int const row = group.firstRow + k;
                    float sum = 0;
                    for(int entry = a.starts[row]; entry != a.starts[row + 1]; ++entry)
                        sum += terms[entry - group.firstEntry];
                    y[row] = sum;
                });
        }
    };

    //! Divides a matrix into groups once, as cuSPARSE too analyses it once.
    template<typename TTag>
    class GroupedProduct
    {
    public:
        GroupedProduct(alpaka::Executor<TTag> const& ex, Matrix const& matrix) : m_ex(ex), m_matrix(matrix)
        {
            auto const starts = alpaka::download(ex, matrix.starts);
            std::vector<Group> usual;
            std::vector<Group> huge;
            bool isOpen = false;
            for(std::size_t row = 0; row + 1 < starts.size(); ++row)
            {
                int const length = starts[row + 1] - starts[row];
                if(isOpen && length <= shortRow && usual.back().entries + length <= groupEntries)
                {
                    ++usual.back().rows;
                    usual.back().entries += length;
                }
                else
                    (length > hugeRow ? huge : usual).push_back({static_cast<int>(row), 1, starts[row], length});
                isOpen = length <= shortRow;
            }
            std::ranges::sort(huge, std::greater{}, &Group::entries);
            m_usual = alpaka::upload(ex, usual);
            m_huge = alpaka::upload(ex, huge);
        }

        void operator()(Input x, Output y) const
        {
            alpaka::forEachTeam(
                m_ex, m_huge.size(), alpaka::TeamWork{2 * hugeRow}, MultiplyGroup{}, m_huge, m_matrix, x, y);
            alpaka::SharedBytes const terms{groupEntries * sizeof(float)};
            alpaka::forEachTeam(
                m_ex, m_usual.size(), alpaka::TeamWork{groupEntries}, terms, MultiplyGroup{}, m_usual, m_matrix, x, y);
        }

    private:
        alpaka::Executor<TTag> m_ex;
        Matrix m_matrix;
        alpaka::Buffer<Group, 1, TTag> m_usual;
        alpaka::Buffer<Group, 1, TTag> m_huge;
    };
}
