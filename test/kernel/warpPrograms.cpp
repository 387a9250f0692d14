// SPDX-License-Identifier: MPL-2.0

// Not to be united with other files, as it sets a macro of its own.

// Beside a GPU, its stand-in runs the same programs.
#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) || defined(ALPAKA_ACC_GPU_HIP_ENABLED)
#    define ALPAKA_ACC_CPU_SIMT_ENABLED 1
#endif

#include "WarpProgram.hpp"
#include "support/Test.hpp"

#include <vector>

namespace warpProgram
{
    using namespace alpaka;
    namespace test = ::test;

    Vec<DimInt<2>, int> blockFor(unsigned seed)
    {
        Vec<DimInt<2>, int> const shapes[] = {{1, 32}, {1, 33}, {5, 15}, {2, 64}, {1, 7}, {3, 47}, {16, 16}};
        return shapes[seed % std::size(shapes)];
    }

    template<typename T>
    std::vector<T> thrice(std::vector<T> const& once)
    {
        std::vector<T> all;
        for(int copy = 0; copy != 3; ++copy)
            all.insert(all.end(), once.begin(), once.end());
        return all;
    }

    //! In three blocks.
    template<typename TAcc>
    std::vector<Bits> run(Program const& program, Vec<DimInt<2>, int> const& threads)
    {
        test::Bench<TAcc> bench;
        auto const steps = bench.upload(program.steps);
        auto const sources = bench.upload(program.sources);
        auto values = bench.upload(thrice(program.inputs));
        auto const count = static_cast<int>(program.steps.size());
        WorkDivMembers const workDiv{Vec{1, 3}, threads, Vec{1, 1}};
        exec<TAcc>(bench.queue, workDiv, Interpreter{}, steps.data(), count, sources.data(), values.data());
        return bench.download(values);
    }

    TEMPLATE_LIST_TEST_CASE(
        "random warp and barrier programs compute what a lockstep model does",
        "[warp]",
        test::AllAccs<2>)
    {
        for(unsigned seed = 0; seed != 28; ++seed)
        {
            CAPTURE(seed);
            auto const threads = isMultiThreadAcc<TestType> ? blockFor(seed) : Vec{1, 1};
            Program const program{seed, threads.prod(), test::warpSize<TestType>()};
            REQUIRE(run<TestType>(program, threads) == thrice(program.results));
        }
    }

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) || defined(ALPAKA_ACC_GPU_HIP_ENABLED)
    TEST_CASE("random warp and barrier programs give the same bits on a GPU and on AccCpuSimt", "[warp][large]")
    {
        using Gpu = std::tuple_element_t<0, test::AllAccs<2>>;
        static_assert(test::isGpu<Gpu>);
        int const lanes = test::warpSize<Gpu>();
        auto const runOnCpu = lanes == 64 ? &run<AccCpuSimt64<DimInt<2>, int>> : &run<AccCpuSimt<DimInt<2>, int>>;
        for(unsigned seed = 100; seed != 1100; ++seed)
        {
            CAPTURE(seed);
            auto const threads = blockFor(seed);
            Program const program{seed, threads.prod(), lanes};
            REQUIRE(run<Gpu>(program, threads) == runOnCpu(program, threads));
        }
    }
#endif
}
