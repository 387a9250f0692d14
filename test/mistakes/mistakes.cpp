// SPDX-License-Identifier: MPL-2.0

//! \file
//! mistakes NAME   runs that kernel with its mistake
//! mistakes cured  runs every kernel without
//! mistakes list   prints the names

#include "Kernels.hpp"

#include <alpaka/alpaka.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

template<typename TKernel, typename TAcc>
requires requires { TKernel::answer; }
struct alpaka::trait::HasOneElementVariant<TKernel, TAcc> : std::false_type
{
};

namespace mistakes
{
    using Acc = TagToAcc<meta::Front<EnabledAccTags>, DimInt<1>, int>;

    using Kernels = std::tuple<
        DivergentBarrier,
        UnevenLoop,
        ShuffleInBranch,
        VotesInTwoBranches,
        MaskWithoutCaller,
        DisagreeingMasks,
        OddWidth,
        LockAcrossBarrier,
        FlagNeverSet,
        UninitialisedShared,
        ShuffleFromReturnedLane,
        SharedWritePastEnd,
        SmallDynamicArea,
        SharedReadBeforeStart,
        GlobalWritePastEnd,
        GlobalReadBeforeStart,
        NoBarrierBeforeRead,
        NoBarrierBeforeReuse,
        WarpBarrierForBlock,
        LockstepAssumed,
        PlainSharedCounter,
        GlobalUpdateInPlace,
        PlainSumOfBlocks,
        HandOverWithoutFence,
        HandOverWithBlockFence>;

    template<typename TKernel>
    bool givesAnswer(bool isCured)
    {
        auto const device = getDevByIdx(Platform<Acc>{}, 0);
        Queue<Acc, Blocking> queue{device};
        auto ones = allocBuf<float, int>(device, size);
        auto out = allocBuf<float, int>(device, size);
        auto flags = allocBuf<int, int>(device, size);
        std::vector<float> host(size, 1);
        alpaka::memcpy(queue, ones, host);
        alpaka::memset(queue, out, 0);
        alpaka::memset(queue, flags, 0);

        WorkDivMembers<DimInt<1>, int> const workDiv{TKernel::blocks, threads, 1};
        exec<Acc>(queue, workDiv, TKernel{}, Memory{ones.data(), out.data(), flags.data(), isCured});
        alpaka::memcpy(queue, host, out);
        if(host[0] != TKernel::answer)
            std::printf("%s: wrong result %g, not %g\n", core::demangled<TKernel>.c_str(), host[0], TKernel::answer);
        return host[0] == TKernel::answer;
    }
}

int main(int argc, char** argv)
{
    std::string const command = argc == 2 ? argv[1] : "list";
    if(command != "list" && alpaka::getDevCount(alpaka::Platform<mistakes::Acc>{}) == 0)
        return std::puts("skipped: there is no device"), EXIT_FAILURE;

    int successes = 0;
    int failures = 0;
    try
    {
        alpaka::meta::forEachType<mistakes::Kernels>(
            [&]<typename TKernel>
            {
                auto const& qualified = alpaka::core::demangled<TKernel>;
                auto const name = qualified.substr(qualified.rfind(':') + 1);
                if(command == "list")
                    successes += std::puts(name.c_str()) != EOF ? 1 : 0;
                else if(command == name || command == "cured")
                    ++(mistakes::givesAnswer<TKernel>(command == "cured") ? successes : failures);
            });
        if(successes + failures == 0)
            std::printf("no kernel is called %s; try list\n", command.c_str());
    }
    catch(std::exception const& report)
    {
        std::puts(report.what());
        return EXIT_FAILURE;
    }
    return successes != 0 && failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
