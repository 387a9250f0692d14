// SPDX-License-Identifier: MPL-2.0

//! \file
//! A Lennard-Jones fluid in a periodic box. Atoms are sorted by cell, a team lists each atom's neighbours, and another
//! sums its force. The forces are checked against a sum over all pairs, and the energy must stay constant.

#include "support/ChosenBackEnd.hpp"

#include <alpaka/parallel.hpp>

#include <cmath>
#include <cstdio>
#include <ranges>
#include <stdexcept>
#include <utility>
#include <vector>

namespace
{
    using alpaka::Plus;
    using alpaka::Span;
    using Vector = alpaka::Vec<alpaka::DimInt<3>, double>;
    using Cell = alpaka::Vec<alpaka::DimInt<3>, int>;

    constexpr int atomsPerSide = 8;
    constexpr int atoms = atomsPerSide * atomsPerSide * atomsPerSide;
    constexpr double spacing = 1.15;
    constexpr double box = atomsPerSide * spacing;
    constexpr double cutoff = 2.5;
    constexpr double reach = 3; //!< No pair comes from beyond it to within the cutoff while a list is in use.
    constexpr int cellsPerSide = static_cast<int>(box / reach);
    constexpr int cells = cellsPerSide * cellsPerSide * cellsPerSide;
    constexpr int maxNeighbours = 128;
    constexpr double timeStep = 0.002;
    constexpr int stepsPerList = 10;

    static_assert(cellsPerSide >= 3, "the 27 cells around an atom must be different ones");

    struct Atom
    {
        Vector position;
        Vector velocity;
    };

    struct Neighbours
    {
        Span<int, 2> indices; //!< A row for each atom.
        Span<int> counts;
    };

    //! To `a` from the nearest image of `b`.
    ALPAKA_FN_HOST_ACC Vector separation(Atom const& a, Atom const& b)
    {
        Vector offset = a.position - b.position;
        for(double& component : offset)
            component -= box * alpaka::math::floor(component / box + 0.5);
        return offset;
    }

    //! The force on `a`, and its half of the pair's energy, which is shifted to zero at the cutoff.
    ALPAKA_FN_HOST_ACC std::pair<Vector, double> interaction(Atom const& a, Atom const& b)
    {
        auto const inverseSixth = [](double square) { return 1 / (square * square * square); };
        Vector const offset = separation(a, b);
        double const square = (offset * offset).sum();
        double const power = inverseSixth(square);
        double const atCutoff = inverseSixth(cutoff * cutoff);
        if(square >= cutoff * cutoff)
            return {};
        return {
            offset * (24 * power * (2 * power - 1) / square), 2 * (power * (power - 1) - atCutoff * (atCutoff - 1))};
    }

    //! The number of the cell that lies `shift` away from an atom's own.
    ALPAKA_FN_HOST_ACC int cellOf(Atom const& atom, Cell shift = {})
    {
        int number = 0;
        for(int d = 0; d != 3; ++d)
        {
            int const along = static_cast<int>(alpaka::math::floor(atom.position[d] / box * cellsPerSide)) + shift[d];
            number = number * cellsPerSide + (along % cellsPerSide + cellsPerSide) % cellsPerSide;
        }
        return number;
    }

    struct PlaceOnLattice
    {
        ALPAKA_FN_ACC void operator()(Cell site, Span<Atom> all) const
        {
            int const i = alpaka::mapIdx<1>(site, Cell::all(atomsPerSide))[0];
            alpaka::rand::Philox4x32x10 engine(1, i);
            alpaka::rand::NormalReal<double> const normal;
            all[i] = {alpaka::castVec<double>(site) * spacing, {normal(engine), normal(engine), normal(engine)}};
        }
    };

    struct FindCell
    {
        ALPAKA_FN_ACC int operator()(Atom const& atom) const
        {
            return cellOf(atom);
        }
    };

    //! The scan over a cell's atoms gives each neighbour its place in the list.
    struct ListNeighbours
    {
        ALPAKA_FN_ACC void operator()(
            auto const& team,
            int i,
            Neighbours lists,
            Span<Atom const> all,
            Span<int const> cellStarts) const
        {
            int count = 0;
            for(int around = 0; around != 27; ++around)
            {
                int const cell = cellOf(all[i], {around / 9 - 1, around / 3 % 3 - 1, around % 3 - 1});
                int const first = cellStarts[cell];
                auto const isNear = [&](int k)
                {
                    Vector const offset = separation(all[i], all[first + k]);
                    return int{first + k != i && (offset * offset).sum() < reach * reach};
                };
                auto const enter = [&](int k, int place)
                {
                    if(isNear(k) != 0 && place < maxNeighbours)
                        lists.indices(i, place) = first + k;
                };
                count = team.exclusiveScan(cellStarts[cell + 1] - first, count, Plus{}, isNear, enter);
            }
            team.once([&] { lists.counts[i] = count; });
        }
    };

    struct SumForces
    {
        ALPAKA_FN_ACC void operator()(
            auto const& team,
            int i,
            Span<Vector> forces,
            Span<double> energies,
            Neighbours lists,
            Span<Atom const> all) const
        {
            auto const with = [&](int k) { return interaction(all[i], all[lists.indices(i, k)]); };
            auto const total = team.reduce(lists.counts[i], std::pair<Vector, double>{}, Plus{}, with);
            team.once(
                [&]
                {
                    forces[i] = total.first;
                    energies[i] = total.second;
                });
        }
    };

    //! Half a step of the velocity, and then `drift` of the position.
    struct Kick
    {
        double drift;

        ALPAKA_FN_ACC void operator()(int i, Span<Atom> all, Span<Vector const> forces) const
        {
            all[i].velocity = all[i].velocity + forces[i] * (timeStep / 2);
            all[i].position = all[i].position + all[i].velocity * drift;
        }
    };

    struct Energy
    {
        ALPAKA_FN_ACC double operator()(Atom const& atom, double potential) const
        {
            return (atom.velocity * atom.velocity).sum() / 2 + potential;
        }
    };

    template<typename TTag>
    class Fluid
    {
    public:
        explicit Fluid(alpaka::Executor<TTag> const& ex) : m_ex(ex)
        {
            alpaka::forEach(ex, Cell::all(atomsPerSide), PlaceOnLattice{}, m_atoms);
            rebuildLists();
        }

        void advance()
        {
            for(int step = 0; step != stepsPerList; ++step)
            {
                alpaka::forEach(m_ex, atoms, Kick{timeStep}, m_atoms, m_forces);
                sumForces();
                alpaka::forEach(m_ex, atoms, Kick{0}, m_atoms, m_forces);
            }
            rebuildLists();
        }

        [[nodiscard]] double energyPerAtom() const
        {
            return alpaka::transformReduce(m_ex, 0., Plus{}, Energy{}, m_atoms, m_energies) / atoms;
        }

        [[nodiscard]] auto state() const
        {
            return std::pair{alpaka::download(m_ex, m_atoms), alpaka::download(m_ex, m_forces)};
        }

    private:
        void rebuildLists()
        {
            auto cellOfAtom = alpaka::alloc<int>(m_ex, atoms);
            auto cellStarts = alpaka::alloc<int>(m_ex, cells + 1);
            alpaka::transform(m_ex, cellOfAtom, FindCell{}, m_atoms);
            alpaka::sortByKey(m_ex, cellOfAtom, m_atoms, alpaka::KeysBelow{cells});
            alpaka::lowerBound(m_ex, cellStarts, cellOfAtom, alpaka::upload(m_ex, std::views::iota(0, cells + 1)));
            alpaka::forEachTeam(
                m_ex, atoms, alpaka::TeamWork{atoms / cells}, ListNeighbours{}, m_lists, m_atoms, cellStarts);
            if(alpaka::reduce(m_ex, m_lists->counts, 0, alpaka::Maximum{}) > maxNeighbours)
                throw std::runtime_error{"an atom has more neighbours than its list holds"};
            sumForces();
        }

        void sumForces()
        {
            alpaka::forEachTeam(
                m_ex, atoms, alpaka::TeamWork{maxNeighbours / 2}, SumForces{}, m_forces, m_energies, m_lists, m_atoms);
        }

        alpaka::Executor<TTag> m_ex;
        alpaka::Buffer<Atom, 1, TTag> m_atoms = alpaka::alloc<Atom>(m_ex, atoms);
        alpaka::Buffer<Vector, 1, TTag> m_forces = alpaka::alloc<Vector>(m_ex, atoms);
        alpaka::Buffer<double, 1, TTag> m_energies = alpaka::alloc<double>(m_ex, atoms);
        alpaka::Bundle<Neighbours, TTag> m_lists = alpaka::bundle<Neighbours>(
            m_ex,
            alpaka::alloc<int>(m_ex, alpaka::Vec{atoms, maxNeighbours}),
            alpaka::alloc<int>(m_ex, atoms));
    };

    bool run(auto const& ex)
    {
        Fluid fluid{ex};
        double const before = fluid.energyPerAtom();
        for(int round = 0; round != 3; ++round)
            fluid.advance();
        double const drift = std::abs(fluid.energyPerAtom() - before);

        auto const [all, forces] = fluid.state();
        double error = 0;
        for(int i = 0; i != atoms; ++i)
        {
            Vector rest = forces[i];
            for(int j = 0; j != atoms; ++j)
                rest = j != i ? rest - interaction(all[i], all[j]).first : rest;
            error += std::sqrt((rest * rest).sum()) / atoms;
        }
        std::printf(
            "an atom's energy of %.3f drifted by %.1e; the mean error of a force is %.1e\n", before, drift, error);
        return drift < 1e-3 && error < 1e-10;
    }
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex); });
}
