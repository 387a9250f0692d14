// SPDX-License-Identifier: MPL-2.0

//! \file
//! Five applications, each from one source, beside hand-written CUDA or OpenMP. A folder has the application, its two
//! twins, and in Compare.hpp their input and the check of their results.

#include "cg/Compare.hpp"
#include "deposition/Compare.hpp"
#include "gemm/Compare.hpp"
#include "heat/Compare.hpp"
#include "nbody/Compare.hpp"

#include <chrono>

namespace
{
    struct Application
    {
        char const* name;
        void (*compare)(bench::Stage&, int size);
        int sizeOnGpu;
        int sizeOnCpu;
    };

    // A large size has about ten times the work of the usual one.
    constexpr Application applications[]
        = {{"heat, usual", heat::compare, 512, 320},
           {"conjugate gradients, launch-bound", cg::compare, 32, 32},
           {"conjugate gradients, usual", cg::compare, 256, 128},
           {"GEMM, usual", gemm::compare, 4096, 2048},
           {"n-body, usual", nbody::compare, 1 << 17, 1 << 14},
           {"deposition, usual", deposition::compare, 1 << 25, 1 << 22},
           {"heat, large", heat::compare, 1120, 704},
           {"conjugate gradients, large", cg::compare, 552, 276},
           {"GEMM, large", gemm::compare, 8960, 4352},
           {"n-body, large", nbody::compare, 414'720, 51'968},
           {"deposition, large", deposition::compare, 10 << 25, 10 << 22}};
}

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            bench::Harness harness{argc, argv, std::chrono::milliseconds{bench::isOnGpu ? 0 : 20}};
            harness.begin(alpaka::getName(alpaka::Executor<>{}.device()));
            for(auto const& application : applications)
                if(harness.wants(application.name))
                {
                    bench::Stage stage{harness, application.name};
                    alpaka::trimCache(stage.ex);
                    application.compare(stage, bench::isOnGpu ? application.sizeOnGpu : application.sizeOnCpu);
                }
            harness.finish();
        });
}
