// SPDX-License-Identifier: MPL-2.0

//! \file
//! Kernels written once with teams, beside hand-written CUDA or OpenMP and beside cuSPARSE.

#include "CompareRows.hpp"
#include "CompareSparse.hpp"

#include <chrono>
#include <string>

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            bench::Harness harness{argc, argv, std::chrono::milliseconds{bench::isOnGpu ? 0 : 20}};
            harness.begin(alpaka::getName(alpaka::Executor<>{}.device()));
            auto const run = [&](std::string const& name, auto const& compare)
            {
                if(!harness.wants(name))
                    return;
                bench::Stage stage{harness, name};
                compare(stage);
            };

            for(auto const operation : {rows::Operation::Softmax, rows::Operation::LayerNorm})
                for(int const length : rows::lengths)
                    run((operation == rows::Operation::Softmax ? "softmax, rows of " : "layer norm, rows of ")
                            + std::to_string(length),
                        [&](bench::Stage& stage) { rows::compare(stage, operation, length); });
            for(auto const& pattern : sparse::patterns)
                run(std::string{"CSR, "} + pattern.name, [&](bench::Stage& stage) { sparse::compare(stage, pattern); });
            harness.finish();
        });
}
