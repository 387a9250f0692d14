// SPDX-License-Identifier: MPL-2.0

//! \file
//! Solves Poisson's equation on a square by multigrid. A coarse grid meets the fine one as a strided view of it, and
//! one team solves the coarsest, where a launch for each sweep would cost more than the sweep. A V-cycle is one graph.

#include "support/ChosenBackEnd.hpp"

#include <alpaka/parallel.hpp>

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <vector>

namespace
{
    using alpaka::Vec;
    using Field = alpaka::Span<double, 2>;
    using ConstField = alpaka::Span<double const, 2>;

    //! A grid has this many intervals a side, and so one point more. Its edges stay zero.
    constexpr int finest = 128;
    constexpr int coarsest = 16;

    //! What is left of `f = 4 u - neighbours` at an inner point.
    ALPAKA_FN_ACC double residualAt(int y, int x, ConstField u, ConstField f)
    {
        return f(y, x) - 4 * u(y, x) + u(y - 1, x) + u(y + 1, x) + u(y, x - 1) + u(y, x + 1);
    }

    //! Gauss-Seidel on the inner points of one colour of a chessboard. `pair` counts the pairs of points in a row.
    struct Relax
    {
        int colour;
        double weight = 1;

        ALPAKA_FN_ACC void operator()(int row, int pair, Field u, ConstField f) const
        {
            int const y = row + 1;
            int const x = 2 * pair + 1 + (row + colour) % 2;
            if(x + 1 < static_cast<int>(u.extent(1)))
                u(y, x) += weight * residualAt(y, x, u, f) / 4;
        }
    };

    //! After a sweep the points of the last colour have no residual, which leaves five of the usual nine terms.
    struct Restrict
    {
        ALPAKA_FN_ACC void operator()(int row, int column, Field coarseF, ConstField u, ConstField f) const
        {
            auto const at = [&](int dy, int dx) { return residualAt(2 * row + 2 + dy, 2 * column + 2 + dx, u, f); };
            coarseF(row + 1, column + 1) = at(0, 0) + (at(-1, -1) + at(-1, 1) + at(1, -1) + at(1, 1)) / 4;
        }
    };

    //! Corrects one of the four grids of twice the spacing that make up a fine one. It is offset by `dy` and `dx`.
    struct Interpolate
    {
        int dy;
        int dx;

        ALPAKA_FN_ACC void operator()(int y, int x, alpaka::Span<double, 2, alpaka::Strided> u, ConstField coarse) const
        {
            u(y, x) += (coarse(y, x) + coarse(y + dy, x) + coarse(y, x + dx) + coarse(y + dy, x + dx)) / 4;
        }
    };

    //! Over-relaxation, in the team's scratch memory.
    struct SolveCoarsest
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int /* only */, Field u, ConstField f) const
        {
            auto const work = team.template scratch<double>(u.extents());
            team.forEach(u.extents(), [&](int y, int x) { work(y, x) = 0; });
            for(int half = 0; half != 4 * coarsest; ++half)
                team.forEach(
                    Vec{coarsest - 1, coarsest / 2},
                    [&](int row, int pair) { Relax{half % 2, 1.67}(row, pair, work, f); });
            team.forEach(u.extents(), [&](int y, int x) { u(y, x) = work(y, x); });
        }
    };

    struct SquaredResidual
    {
        ALPAKA_FN_ACC double operator()(int row, int column, ConstField u, ConstField f) const
        {
            double const residual = residualAt(row + 1, column + 1, u, f);
            return residual * residual;
        }
    };

    template<typename TTag>
    class Multigrid
    {
    public:
        using Grid = alpaka::Buffer<double, 2, TTag>;

        Multigrid(alpaka::Executor<TTag> const& ex, Grid const& solution, Grid const& rightSide)
            : m_ex(ex)
            , m_levels{{finest, solution, rightSide}}
        {
            for(int n = finest / 2; n >= coarsest; n /= 2)
                m_levels.push_back(
                    {n, alpaka::alloc<double>(ex, Vec{n + 1, n + 1}), alpaka::alloc<double>(ex, Vec{n + 1, n + 1})});
        }

        void cycle(std::size_t level = 0)
        {
            auto& [n, u, f] = m_levels[level];
            if(n == coarsest)
            {
                std::size_t const points = u.size();
                alpaka::SharedBytes const scratch{points * sizeof(double)};
                alpaka::forEachTeam(m_ex, 1, alpaka::TeamWork{points / 2}, scratch, SolveCoarsest{}, u, f);
                return;
            }
            auto& coarse = m_levels[level + 1];
            smooth(m_levels[level]);
            alpaka::forEach(m_ex, Vec{coarse.n - 1, coarse.n - 1}, Restrict{}, coarse.f, u, f);
            alpaka::memset(m_ex, coarse.u, 0);
            cycle(level + 1);
            for(int const dy : {0, 1})
                for(int const dx : {0, 1})
                {
                    auto const points = alpaka::subspan(
                        u, alpaka::StridedSlice{dy, coarse.n, 2}, alpaka::StridedSlice{dx, coarse.n, 2});
                    alpaka::forEach(m_ex, points.extents(), Interpolate{dy, dx}, points, coarse.u);
                }
            smooth(m_levels[level]);
        }

        [[nodiscard]] double residual() const
        {
            auto const& [n, u, f] = m_levels.front();
            return std::sqrt(
                alpaka::forEachReduce(m_ex, Vec{n - 1, n - 1}, 0., alpaka::Plus{}, SquaredResidual{}, u, f));
        }

    private:
        struct Level
        {
            int n;
            Grid u;
            Grid f;
        };

        void smooth(Level& level) const
        {
            for(int const colour : {0, 1, 0, 1})
                alpaka::forEach(m_ex, Vec{level.n - 1, level.n / 2}, Relax{colour}, level.u, level.f);
        }

        alpaka::Executor<TTag> m_ex;
        std::vector<Level> m_levels;
    };

    //! A product of two parabolas that vanish on the edges. Its second differences are known exactly.
    bool run(auto const& ex)
    {
        constexpr int side = finest + 1;
        auto const parabola = [](int i) { return i * (finest - i) / double{finest * finest}; };
        std::vector<double> rightSide;
        for(int i = 0; i != side * side; ++i)
            rightSide.push_back(2 * (parabola(i / side) + parabola(i % side)) / (finest * finest));

        auto solution = alpaka::upload(ex, std::vector<double>(rightSide.size()), Vec{side, side});
        Multigrid solver{ex, solution, alpaka::upload(ex, rightSide, Vec{side, side})};
        alpaka::Graph const cycle{ex, [&] { solver.cycle(); }};
        double const goal = 1e-10 * solver.residual();
        int cycles = 0;
        for(; cycles != 20 && solver.residual() > goal; ++cycles)
            cycle.replay();

        auto const found = alpaka::download(ex, solution);
        double error = 0;
        for(int i = 0; i != side * side; ++i)
            error += std::abs(found[i] - parabola(i / side) * parabola(i % side)) / (side * side);
        std::printf("%d V-cycles; the mean error is %.1e\n", cycles, error);
        return cycles <= 10 && error < 1e-10;
    }
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex); });
}
