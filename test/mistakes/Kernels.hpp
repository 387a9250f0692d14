// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Kernels with one planted mistake each, and with its cure. Each leaves `answer` in `memory.out[0]`.
//! A comment `@name` marks a line that the report on that kernel must name.

#include <alpaka/alpaka.hpp>

#include <cstddef>

namespace mistakes
{
    using namespace alpaka;

    inline constexpr int threads = 256;
    inline constexpr int size = 8 * threads;

    //! Each array has `size` elements.
    struct Memory
    {
        float* ones;
        float* out; //!< Zeros.
        int* flags; //!< Zeros.
        bool isCured;
    };

//! Defines a kernel's struct, and begins its body, which knows `acc`, `memory`, its thread `t` and its block `b`.
#define KERNEL(Name, blockCount, rightAnswer) \
    struct Name \
    { \
        static constexpr int blocks = blockCount; \
        static constexpr float answer = rightAnswer; \
\
        template<typename TAcc> \
        ALPAKA_FN_ACC static void body(TAcc const& acc, Memory const& memory, int t, int b); \
\
        template<typename TAcc> \
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Memory memory) const \
        { \
            body(acc, memory, getIdx<Block, Threads>(acc)[0], getIdx<Grid, Blocks>(acc)[0]); \
        } \
    }; \
    template<typename TAcc> \
    ALPAKA_FN_ACC void Name::body( \
        [[maybe_unused]] TAcc const& acc, Memory const& memory, int t, [[maybe_unused]] int b)

    //! The block's sum of `value`, for thread 0.
    template<typename TAcc>
    ALPAKA_FN_ACC float sumOfBlock(TAcc const& acc, int t, float value)
    {
        auto& sums = declareSharedVar<float[threads], 100>(acc);
        sums[t] = value;
        for(int stride = threads / 2; stride > 0; stride /= 2)
        {
            // clang-format off
            syncBlockThreads(acc); // @DivergentBarrier @UnevenLoop @ShuffleInBranch @DisagreeingMasks @LockAcrossBarrier
            // clang-format on
            if(t < stride)
                sums[t] += sums[t + stride];
        }
        return t == 0 ? sums[0] : 0;
    }

    template<typename TAcc>
    ALPAKA_FN_ACC void storeSum(TAcc const& acc, Memory const& memory, int t, float value)
    {
        if(float const sum = sumOfBlock(acc, t, value); t == 0)
            atomicAdd(acc, memory.out, sum);
    }

    // Waits that cannot end.

    KERNEL(DivergentBarrier, 2, 512)
    {
        if(memory.isCured || t < 100)
            syncBlockThreads(acc); // @DivergentBarrier
        storeSum(acc, memory, t, 1);
    }

    KERNEL(UnevenLoop, 1, 300)
    {
        float sum = 0;
        for(int i = t; i < (memory.isCured ? 2 * threads : 300); i += threads)
        {
            sum += i < 300 ? memory.ones[i] : 0;
            syncBlockThreads(acc); // @UnevenLoop
        }
        storeSum(acc, memory, t, sum);
    }

    KERNEL(ShuffleInBranch, 1, 16)
    {
        float value = 0;
        if(t < 16)
            value = warp::shfl_xor_sync(acc, memory.isCured ? 0xffff : ~0U, 1.F, 1); // @ShuffleInBranch
        storeSum(acc, memory, t, value);
    }

    KERNEL(VotesInTwoBranches, 1, 256)
    {
        int hasAye = 0;
        if(memory.isCured || t % 2 == 0)
            hasAye = warp::any(acc, t % 32 == 0); // @VotesInTwoBranches
        else
            hasAye = warp::any(acc, memory.flags[t]); // @VotesInTwoBranches
        storeSum(acc, memory, t, hasAye != 0 ? 1 : 0);
    }

    KERNEL(MaskWithoutCaller, 1, 17)
    {
        float value = 0;
        if(t <= 16)
            value = warp::shfl_sync(acc, memory.isCured ? 0x1ffff : 0xffff, 1.F, 0); // @MaskWithoutCaller
        storeSum(acc, memory, t, value);
    }

    KERNEL(DisagreeingMasks, 1, 256)
    {
        if(t < 8)
            warp::sync(acc, t < 4 && !memory.isCured ? 0x0f : 0xff); // @DisagreeingMasks
        storeSum(acc, memory, t, 1);
    }

    KERNEL(OddWidth, 1, 256)
    {
        storeSum(acc, memory, t, warp::shfl_down(acc, 1.F, 1, memory.isCured ? 8 : 12)); // @OddWidth
    }

    KERNEL(LockAcrossBarrier, 1, 256)
    {
        bool const competes = t % 128 == 0;
        while(competes && atomicCas(acc, memory.flags, 0, 1) != 0) // @LockAcrossBarrier
        {
        }
        if(competes && memory.isCured)
            atomicExch(acc, memory.flags, 0);
        storeSum(acc, memory, t, 1);
        if(competes && !memory.isCured)
            atomicExch(acc, memory.flags, 0);
    }

    KERNEL(FlagNeverSet, 2, 1)
    {
        if(t == 0 && b == 0)
            atomicExch(acc, &memory.flags[memory.isCured ? 0 : 1], 1);
        if(t != 0 || b == 0)
            return;
        while(atomicOr(acc, &memory.flags[0], 0) == 0) // @FlagNeverSet
        {
        }
        memory.out[0] = 1;
    }

    // Values that nobody wrote.

    KERNEL(UninitialisedShared, 2, 512)
    {
        auto& total = declareSharedVar<float, 0>(acc);
        if(memory.isCured && t == 0)
            total = 0;
        syncBlockThreads(acc);
        atomicAdd(acc, &total, 1.F, hierarchy::Threads{});
        syncBlockThreads(acc);
        if(t == 0)
            atomicAdd(acc, memory.out, total);
    }

    KERNEL(ShuffleFromReturnedLane, 1, 20)
    {
        if(t >= (memory.isCured ? 32 : 20))
            return;
        float sum = t < 20 ? memory.ones[t] : 0;
        for(unsigned delta = 16; delta > 0; delta /= 2)
            sum += warp::shfl_down(acc, sum, delta);
        if(t == 0)
            memory.out[0] = sum;
    }

    // Accesses out of bounds.

    KERNEL(SharedWritePastEnd, 1, 256)
    {
        auto& values = declareSharedVar<float[threads], 0>(acc); // @SharedWritePastEnd
        float* const shifted = values + (memory.isCured ? 0 : 1);
        shifted[t] = 1;
        storeSum(acc, memory, t, shifted[t]);
    }

    //! Its trait gives it a byte for each thread, not a float, until it is cured.
    KERNEL(SmallDynamicArea, 1, 256)
    {
        auto* const values = getDynSharedMem<float>(acc); // @SmallDynamicArea
        values[t] = 1;
        storeSum(acc, memory, t, values[t]);
    }

    KERNEL(SharedReadBeforeStart, 1, 255)
    {
        float* const values = declareSharedVar<float[threads], 0>(acc);
        values[t] = 1;
        syncBlockThreads(acc);
        float const left = t > 0 || !memory.isCured ? values[t - 1] : 0; // @SharedReadBeforeStart
        storeSum(acc, memory, t, left);
    }

    KERNEL(GlobalWritePastEnd, 9, 1)
    {
        int const i = b * threads + t;
        if(memory.isCured ? i < size : i <= size)
            memory.out[i] = 1; // @GlobalWritePastEnd
    }

    KERNEL(GlobalReadBeforeStart, 1, 255)
    {
        float const left = t > 0 || !memory.isCured ? memory.ones[t - 1] : 0; // @GlobalReadBeforeStart
        storeSum(acc, memory, t, left);
    }

    // Races.

    KERNEL(NoBarrierBeforeRead, 1, 256)
    {
        auto& values = declareSharedVar<float[threads], 0>(acc);
        values[t] = 1; // @NoBarrierBeforeRead
        if(memory.isCured)
            syncBlockThreads(acc);
        float const mirrored = values[threads - 1 - t]; // @NoBarrierBeforeRead
        storeSum(acc, memory, t, mirrored);
    }

    KERNEL(NoBarrierBeforeReuse, 8, 6144)
    {
        auto& tile = declareSharedVar<float[threads], 0>(acc);
        float sum = 0;
        for(int round = 0; round != 3; ++round)
        {
            tile[t] = static_cast<float>(round); // @NoBarrierBeforeReuse
            syncBlockThreads(acc);
            sum += tile[(t + 40) % threads]; // @NoBarrierBeforeReuse
            if(memory.isCured)
                syncBlockThreads(acc);
        }
        storeSum(acc, memory, t, sum);
    }

    KERNEL(WarpBarrierForBlock, 4, 1024)
    {
        auto& values = declareSharedVar<float[threads], 0>(acc);
        values[t] = 1; // @WarpBarrierForBlock
        memory.isCured ? syncBlockThreads(acc) : warp::sync(acc);
        float const other = values[t ^ 32]; // @WarpBarrierForBlock
        storeSum(acc, memory, t, other);
    }

    KERNEL(LockstepAssumed, 4, 1024)
    {
        auto& values = declareSharedVar<float[threads], 0>(acc);
        values[t] = 1; // @LockstepAssumed
        if(memory.isCured)
            warp::sync(acc);
        float const neighbour = values[t ^ 1]; // @LockstepAssumed
        storeSum(acc, memory, t, neighbour);
    }

    KERNEL(PlainSharedCounter, 1, 256)
    {
        auto& count = declareSharedVar<float, 0>(acc);
        if(t == 0)
            count = 0;
        syncBlockThreads(acc);
        if(memory.isCured)
            atomicAdd(acc, &count, 1.F, hierarchy::Threads{});
        else
            count += 1; // @PlainSharedCounter
        syncBlockThreads(acc);
        if(t == 0)
            memory.out[0] = count;
    }

    KERNEL(GlobalUpdateInPlace, 1, 2)
    {
        float const right = memory.ones[t + 1]; // @GlobalUpdateInPlace
        if(memory.isCured)
            syncBlockThreads(acc);
        memory.ones[t] += right; // @GlobalUpdateInPlace
        if(t == 0)
            memory.out[0] = memory.ones[0];
    }

    KERNEL(PlainSumOfBlocks, 8, 2048)
    {
        float const sum = sumOfBlock(acc, t, 1);
        if(t == 0 && memory.isCured)
            atomicAdd(acc, memory.out, sum);
        else if(t == 0)
            memory.out[0] += sum; // @PlainSumOfBlocks
    }

    //! The last block to finish adds up the sums of all. `fence` must publish a block's sum.
    template<typename TAcc, typename TFence>
    ALPAKA_FN_ACC void handOver(TAcc const& acc, Memory const& memory, int t, int b, TFence const& fence)
    {
        float const sum = sumOfBlock(acc, t, 1);
        if(t != 0)
            return;
        memory.out[b + 1] = sum; // @HandOverWithoutFence @HandOverWithBlockFence
        fence();
        if(atomicAdd(acc, memory.flags, 1) != 7)
            return;
        mem_fence(acc, memory_scope::Device{});
        for(int other = 0; other != 8; ++other)
            memory.out[0] += memory.out[other + 1]; // @HandOverWithoutFence @HandOverWithBlockFence
    }

    KERNEL(HandOverWithoutFence, 8, 2048)
    {
        handOver(acc, memory, t, b, [&] { memory.isCured ? mem_fence(acc, memory_scope::Device{}) : void(); });
    }

    KERNEL(HandOverWithBlockFence, 8, 2048)
    {
        auto const fence
            = [&] { memory.isCured ? mem_fence(acc, memory_scope::Grid{}) : mem_fence(acc, memory_scope::Block{}); };
        handOver(acc, memory, t, b, fence);
    }

#undef KERNEL
}

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<mistakes::SmallDynamicArea, TAcc>
{
    static std::size_t getBlockSharedMemDynSizeBytes(auto const&, auto const&, auto const&, mistakes::Memory memory)
    {
        return mistakes::threads * (memory.isCured ? sizeof(float) : 1);
    }
};
