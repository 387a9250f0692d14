// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "support/Test.hpp"

#include <cstddef>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

namespace mathTest
{
    struct EvaluateKernel
    {
        template<typename TAcc, typename TFunction, typename TInput, typename TOutput>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            TFunction function,
            TInput const* inputs,
            TOutput* outputs,
            alpaka::Idx<TAcc> count) const
        {
            for(auto const i : alpaka::uniformElements(acc, count))
                function(acc, inputs[i], outputs[i]);
        }
    };

    //! Runs `function(acc, input, output)` on the accelerator, once for each input.
    template<typename TAcc, typename TOutput, typename TFunction, typename TInput>
    std::vector<TOutput> evaluate(TFunction function, std::vector<TInput> const& inputs)
    {
        test::Bench<TAcc> bench;
        auto const deviceInputs = bench.upload(inputs);
        auto outputs = bench.template zeros<TOutput>(inputs.size());
        test::WorkDiv<TAcc> const workDiv(8, test::threadsOr1<TAcc>(2), 1);
        auto const count = static_cast<alpaka::Idx<TAcc>>(inputs.size());
        alpaka::exec<TAcc>(
            bench.queue, workDiv, EvaluateKernel{}, function, deviceInputs.data(), outputs.data(), count);
        return bench.download(outputs);
    }

    //! One value for each precision, so that one kernel tests both.
    template<template<typename> class TRecord>
    struct BothPrecisions
    {
        TRecord<float> inFloat;
        TRecord<double> inDouble;
    };

    //! Applies `TFunction` to each half of a `BothPrecisions`.
    template<typename TFunction>
    struct InBothPrecisions
    {
        template<typename TAcc, typename TInput, typename TOutput>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TInput const& input, TOutput& output) const
        {
            TFunction{}(acc, input.inFloat, output.inFloat);
            TFunction{}(acc, input.inDouble, output.inDouble);
        }
    };

    template<template<typename> class TRecord>
    std::vector<BothPrecisions<TRecord>> zip(
        std::vector<TRecord<float>> const& floats,
        std::vector<TRecord<double>> const& doubles)
    {
        std::vector<BothPrecisions<TRecord>> both;
        for(std::size_t i = 0; i != floats.size(); ++i)
            both.push_back({floats[i], doubles.at(i)});
        return both;
    }

    //! A wrong result in the precision `T`, with every digit. Call it on failure only: it costs more than the check.
    template<typename T>
    std::string describe(char const* call, auto first, auto second, auto actual, auto expected)
    {
        std::ostringstream text;
        text.precision(std::numeric_limits<T>::max_digits10);
        text << call << " of " << first << " and " << second << " in " << 8 * sizeof(T) << " bits is " << actual
             << ", not " << expected;
        return text.str();
    }
}
