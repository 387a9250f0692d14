// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Random programs of warp and barrier operations: a kernel that interprets one, and a model that predicts its result.

#include <alpaka/alpaka.hpp>

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace warpProgram
{
    using Bits = std::uint64_t;

    enum class Operation
    {
        Shuffle,
        ShuffleUp,
        ShuffleDown,
        ShuffleXor,
        All,
        Any,
        Ballot,
        WarpExchange, //!< Through shared memory, between two warp barriers.
        BlockExchange,
        BlockCount,
        Return
    };

    enum class Split
    {
        None, //!< The forms without a mask.
        OnlyChosen, //!< The other lanes skip the step.
        BothSides //!< The others do the same among themselves.
    };

    struct Step
    {
        Operation operation;
        Split split;
        Bits chosen;
        int width;
        int selector;
        int selectorSpread; //!< Not 0 if the selector differs from thread to thread.

        [[nodiscard]] ALPAKA_FN_HOST_ACC int selectorOf(Bits value) const
        {
            return selector + static_cast<int>(value >> 20 & static_cast<Bits>(selectorSpread));
        }

        //! Nearly always true, nearly always false, or either, so that `all` and `any` give both answers.
        [[nodiscard]] ALPAKA_FN_HOST_ACC bool voteOf(Bits value) const
        {
            return (value >> 30 & 63) < (selector % 3 == 0 ? 63U : selector % 3 == 1 ? 1U : 32U);
        }

        //! The lanes with which `lane` takes this step; none if it skips it.
        [[nodiscard]] ALPAKA_FN_HOST_ACC Bits groupOf(int lane) const
        {
            bool const isChosen = (chosen >> lane & 1) != 0;
            return split == Split::None ? ~Bits{0} : isChosen ? chosen : split == Split::BothSides ? ~chosen : 0;
        }
    };

    ALPAKA_FN_HOST_ACC inline Bits mix(Bits value, Bits news)
    {
        value = (value ^ news) * 0x9e37'79b9'7f4a'7c15 + 1;
        return value ^ value >> 29;
    }

    //! `sources[step * threads + thread]` is the thread whose value that step fetches, or -1 if that one takes no part.
    struct Interpreter
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Step const* steps, int count, int const* sources, Bits* values)
            const
        {
            using namespace alpaka;
            auto const extent = getWorkDiv<Block, Threads>(acc);
            int const thread = mapIdx<1>(getIdx<Block, Threads>(acc), extent)[0];
            Bits& value = values[getIdx<Grid, Blocks>(acc).x() * extent.prod() + thread];
            for(Step const* step = steps; step != steps + count; ++step, sources += extent.prod())
            {
                auto const group = step->groupOf(thread % warp::getSize(acc));
                if(group != 0 && step->operation == Operation::Return)
                    return;
                if(group != 0)
                    value = mix(
                        value,
                        take(acc, *step, static_cast<typename TAcc::mask_type>(group), thread, sources[thread], value));
            }
        }

        template<typename TAcc>
        ALPAKA_FN_ACC static Bits take(
            TAcc const& acc,
            Step const& step,
            typename TAcc::mask_type group,
            int thread,
            int source,
            Bits value)
        {
            using namespace alpaka;
            auto& exchanged = declareSharedVar<Bits[1024], 0>(acc);
            bool const isWhole = step.split == Split::None;
            int const selector = step.selectorOf(value);
            auto const delta = static_cast<unsigned>(selector);
            int const width = step.width;
            int const vote = step.voteOf(value) ? selector | 64 : 0;
            Bits fetched = 0;
            switch(step.operation)
            {
            case Operation::Shuffle:
                fetched = isWhole ? warp::shfl(acc, value, selector, width)
                                  : warp::shfl_sync(acc, group, value, selector, width);
                break;
            case Operation::ShuffleUp:
                fetched = isWhole ? warp::shfl_up(acc, value, delta, width)
                                  : warp::shfl_up_sync(acc, group, value, delta, width);
                break;
            case Operation::ShuffleDown:
                fetched = isWhole ? warp::shfl_down(acc, value, delta, width)
                                  : warp::shfl_down_sync(acc, group, value, delta, width);
                break;
            case Operation::ShuffleXor:
                fetched = isWhole ? warp::shfl_xor(acc, value, selector, width)
                                  : warp::shfl_xor_sync(acc, group, value, selector, width);
                break;
            case Operation::All:
                return (isWhole ? warp::all(acc, vote) : warp::all_sync(acc, group, vote)) != 0 ? 1 : 0;
            case Operation::Any:
                return (isWhole ? warp::any(acc, vote) : warp::any_sync(acc, group, vote)) != 0 ? 1 : 0;
            case Operation::Ballot:
                return isWhole ? warp::ballot(acc, vote) : warp::ballot_sync(acc, group, vote);
            case Operation::WarpExchange:
                exchanged[thread] = value;
                warp::sync(acc, group);
                fetched = source >= 0 ? exchanged[source] : 0;
                warp::sync(acc);
                break;
            case Operation::BlockExchange:
                exchanged[thread] = value;
                syncBlockThreads(acc);
                fetched = source >= 0 ? exchanged[source] : 0;
                syncBlockThreads(acc);
                break;
            default:
                return static_cast<Bits>(syncBlockThreadsPredicate<BlockCount>(acc, vote));
            }
            return source >= 0 ? fetched : 0;
        }
    };

    //! A program for one block, with what it must compute: here, all threads take each step in lockstep.
    class Program
    {
    public:
        Program(unsigned seed, int threads, int lanes) : m_random(seed), m_threads(threads), m_lanes(lanes)
        {
            for(int thread = 0; thread != threads; ++thread)
                inputs.push_back(m_random());
            results = inputs;
            m_isLive.assign(inputs.size(), true);
            while(steps.size() != 40)
                predict(steps.emplace_back(randomStep()));
        }

        std::vector<Step> steps;
        std::vector<int> sources;
        std::vector<Bits> inputs;
        std::vector<Bits> results;

    private:
        int below(int end)
        {
            return static_cast<int>(m_random() % static_cast<Bits>(end));
        }

        Step randomStep()
        {
            auto const operation = static_cast<Operation>(below(11));
            Step step{operation, static_cast<Split>(below(3)), m_random(), m_lanes >> below(7), 0, below(2) * 7};
            step.selector = below(4) == 0 ? below(4 * m_lanes) - m_lanes : below(m_lanes / 4 + 2);
            if(operation == Operation::WarpExchange && step.split == Split::OnlyChosen)
                step.split = Split::BothSides;
            if(operation == Operation::BlockExchange || operation == Operation::BlockCount)
                step.split = Split::None;
            if(operation == Operation::Return)
            {
                step.split = Split::OnlyChosen;
                for(int thinning = 0; thinning != 3; ++thinning)
                    step.chosen &= m_random();
            }
            return step;
        }

        [[nodiscard]] bool meets(Step const& step, int thread, int other) const
        {
            bool const isForBlock
                = step.operation == Operation::BlockExchange || step.operation == Operation::BlockCount;
            return other < m_threads && m_isLive[static_cast<std::size_t>(other)]
                && (isForBlock
                    || (other / m_lanes == thread / m_lanes
                        && (step.groupOf(thread % m_lanes) >> other % m_lanes & 1) != 0));
        }

        [[nodiscard]] int sourceOf(Step const& step, int thread, Bits value) const
        {
            int const width = step.width == 0 ? m_lanes : step.width;
            int const first = thread / width * width;
            int const selector = step.selectorOf(value);
            switch(step.operation)
            {
            case Operation::ShuffleUp:
                return selector >= 0 && thread - selector >= first ? thread - selector : thread;
            case Operation::ShuffleDown:
                return selector >= 0 && thread + selector < first + width ? thread + selector : thread;
            case Operation::ShuffleXor:
                return selector >= 0 && selector < m_lanes && (thread ^ selector) < first + width ? thread ^ selector
                                                                                                  : thread;
            case Operation::BlockExchange:
                return static_cast<int>(value % static_cast<Bits>(m_threads));
            default:
                return first + (selector % width + width) % width;
            }
        }

        [[nodiscard]] Bits countVotes(Step const& step, int thread, std::vector<Bits> const& values) const
        {
            Bits voters = 0;
            Bits trueCount = 0;
            Bits ballot = 0;
            for(int other = 0; other != m_threads; ++other)
                if(meets(step, thread, other))
                {
                    Bits const vote = step.voteOf(values[static_cast<std::size_t>(other)]) ? 1 : 0;
                    voters += 1;
                    trueCount += vote;
                    ballot |= vote << other % m_lanes;
                }
            if(step.operation == Operation::All || step.operation == Operation::Any)
                return trueCount >= (step.operation == Operation::All ? voters : 1) ? 1 : 0;
            return step.operation == Operation::Ballot ? ballot : trueCount;
        }

        void predict(Step const& step)
        {
            bool const isVote = (step.operation >= Operation::All && step.operation <= Operation::Ballot)
                             || step.operation == Operation::BlockCount;
            auto const before = results;
            for(int thread = 0; thread != m_threads; ++thread)
            {
                auto const index = static_cast<std::size_t>(thread);
                int const source = sourceOf(step, thread, before[index]);
                sources.push_back(meets(step, thread, source) ? source : -1);
                if(!meets(step, thread, thread))
                    continue;
                if(step.operation == Operation::Return)
                    m_isLive[index] = false;
                else if(isVote)
                    results[index] = mix(before[index], countVotes(step, thread, before));
                else
                    results[index]
                        = mix(before[index], sources.back() >= 0 ? before[static_cast<std::size_t>(source)] : 0);
            }
        }

        std::mt19937_64 m_random;
        int m_threads;
        int m_lanes;
        std::vector<bool> m_isLive;
    };
}
