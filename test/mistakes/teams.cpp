// SPDX-License-Identifier: MPL-2.0

//! \file
//! team-mistakes NAME   runs the team with that mistake
//! team-mistakes cured  runs narrow and wide teams without one

#include <alpaka/parallel.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>
#include <vector>

namespace
{
    using Rows = alpaka::Span<int, 2>;

    struct Mistakes
    {
        bool readsNeighbour;
        bool writesWithoutOnce;
        bool sumsIntoOneElement;
        bool callsInOneMember;
    };

    struct Body
    {
        void operator()(auto const& team, int row, Rows a, Mistakes mistakes) const
        {
            int const n = static_cast<int>(a.extent(1));
            auto const copy = team.template scratch<int>(n);
            int const head = a(row, 0);
            team.forEach(n, [&](int j) { copy[j] = a(row, j) + head; });
            auto const source = mistakes.readsNeighbour ? a[row] : copy;
            team.forEach(n, [&](int j) { a(row, j) = source[n - 1 - j]; }); // @ReadsNeighbour
            if(mistakes.sumsIntoOneElement)
                team.forEach(n, [&](int j) { copy[0] += j; }); // @SumsIntoOneElement
            int const sum = team.reduce(n, 0, alpaka::Plus{}, [&](int j) { return copy[j] = a(row, j); });
            if(mistakes.writesWithoutOnce)
                a(row, 0) += sum; // @WritesWithoutOnce

            // Each member has its own copy of a local variable.
            bool sawFirst = false;
            team.forEach(n, [&](int j) { sawFirst = sawFirst || j == 0; });
            if(mistakes.callsInOneMember && sawFirst)
                team.once([] {}); // @CallsInOneMember
            team.once([&] { a(row, 0) = sum + copy[n - 1]; }); // @CallsInOneMember
        }
    };

    bool givesAnswer(int length, Mistakes const& mistakes)
    {
        alpaka::Executor const ex;
        auto rows = alpaka::alloc<int>(ex, alpaka::Vec{3, length});
        alpaka::fill(ex, rows, 1);
        alpaka::forEachTeam(ex, 3, alpaka::SharedBytes{length * sizeof(int)}, Body{}, rows, mistakes);
        return alpaka::download(ex, rows)[0] == 2 * length + 2;
    }
}

int main(int argc, char** argv)
{
    std::string_view const name = argc == 2 ? argv[1] : "cured";
    Mistakes const mistakes{
        name == "ReadsNeighbour",
        name == "WritesWithoutOnce",
        name == "SumsIntoOneElement",
        name == "CallsInOneMember"};
    try
    {
        return givesAnswer(8, mistakes) && givesAnswer(1000, mistakes) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    catch(std::exception const& report)
    {
        std::puts(report.what());
        return EXIT_FAILURE;
    }
}
