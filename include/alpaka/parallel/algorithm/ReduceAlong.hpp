// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions along one dimension of an array. A pass leaves one value for each group of the axis; if there are
//! several, further passes reduce those. The grouping depends on the shapes and the device alone.

#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/algorithm/Accumulator.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/HostReduceAlong.hpp>
#include <alpaka/parallel/algorithm/LoopNest.hpp>
#include <alpaka/parallel/algorithm/ReduceAlongLanes.hpp>
#include <alpaka/parallel/algorithm/Transform.hpp>
#include <alpaka/parallel/span/Overlap.hpp>

#include <concepts>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace alpaka::detail
{
    //! `out` has the extents of the inputs, but 1 along `axis`. \pre No extent is 0.
    template<
        typename TPass,
        typename TTag,
        typename T,
        std::size_t N,
        typename TOp,
        typename TFunction,
        typename TIn,
        typename... TIns>
    void reduceInPasses(
        Executor<TTag> const& executor,
        Span<T, N, Strided> const& out,
        std::size_t axis,
        T const& init,
        TOp const& op,
        TFunction const& function,
        TIn const& in,
        TIns const&... more)
    {
        TPass const pass{executor, in.extents(), axis};
        if(pass.groups() == 1)
            return pass.run(executor, out, Partial<T>{init, true}, op, function, in, more...);
        auto memory = scratch<T>(executor, out.size() * pass.groups());
        Span<T, N, Strided> const partials{
            lend(executor, memory).data(), withComponent(out.extents(), axis, pass.groups())};
        pass.run(executor, partials, Partial<T>{}, op, function, in, more...);
        reduceInPasses<TPass>(executor, out, axis, init, op, Identity{}, Span<T const, N, Strided>{partials});
    }

    //! `out` with the dimension that was reduced put back: it has `length` indices, which all give the same element.
    template<typename T, std::size_t N>
    Span<T, N + 1, Strided> withAxis(Span<T, N, Strided> const& out, std::size_t axis, std::size_t length)
    {
        auto extents = Sizes<DimInt<N + 1>>::all(length);
        Vec<DimInt<N + 1>, std::ptrdiff_t> pitches;
        for(std::size_t d = 0; d != N; ++d)
        {
            extents[d < axis ? d : d + 1] = out.extent(d);
            pitches[d < axis ? d : d + 1] = out.pitches()[d];
        }
        return {out.data(), extents, pitches};
    }

    template<typename TTag, typename T, std::size_t N, typename TOp, typename TFunction, typename TIn, typename... TIns>
    void reduceArraysAlong(
        AlgorithmCall<TTag> const& call,
        Span<T, N - 1, Strided> const& out,
        long long signedAxis,
        T const& init,
        TOp const& op,
        TFunction const& function,
        Span<TIn, N, Strided> const& in,
        Span<TIns, N, Strided> const&... more)
    {
        auto const axis = static_cast<std::size_t>(signedAxis);
        if(axis >= N)
            fail<std::invalid_argument>(
                {"alpaka::",
                 call.name(),
                 ": there is no axis ",
                 signedAxis,
                 " in extents ",
                 in.extents(),
                 "; pass one from 0 to ",
                 N - 1});
        auto const spread = withAxis(out, axis, in.extent(axis));
        if(spread.extents() != in.extents())
            fail<std::invalid_argument>(
                {"alpaka::",
                 call.name(),
                 ": the destination has extents ",
                 out.extents(),
                 " and the input ",
                 in.extents(),
                 "; give the destination the input's without axis ",
                 axis});
        (checkSameExtents(call.name(), "the first input", in.extents(), more.extents()), ...);
        Footprint<N - 1> const written{out};
        checkDistinctElements(call.name(), written);
        for(auto const& read : {Footprint<N>{in}, Footprint<N>{more}...})
            checkDisjoint(call.name(), written, read, "use separate memory");
        if(in.empty())
            return transformArrays(call, out, Constant<T>{init});

        LoopNest<N, 2 + sizeof...(TIns)> loops{spread, in, more...};
        loops.mark(axis);
        loops.follow(1);
        loops.fuse();
        auto const reduceWith = [&]<typename TPass>(std::type_identity<TPass>)
        {
            auto const submit = [&](Span<T, N, Strided> const& cells, auto const&... inputs)
            {
                auto const results = cells.slice(Sizes<DimInt<N>>{}, withComponent(cells.extents(), loops.marked(), 1));
                reduceInPasses<TPass>(call.executor(), results, loops.marked(), init, op, function, inputs...);
            };
            loops.withSpans(submit, out.data(), in.data(), more.data()...);
        };
        if constexpr(runsAsKernels<TTag>())
        {
            static_assert(isCombinable<T>, "alpaka: a back end with warps reduces to types of at most 2 KiB");
            withTuning(
                call.executor(),
                [&]<typename TTuning>(TTuning)
                { reduceWith(std::type_identity<ReduceAlongLanes<TTuning, trait::IsCommutative<TOp, T>::value>>{}); });
        }
        else
            reduceWith(std::type_identity<HostReduceAlong<T>>{});
    }

    template<
        typename TTag,
        typename TOut,
        typename TInit,
        typename TOp,
        typename TFunction,
        typename TIn,
        typename... TIns>
    void reduceViewsAlong(
        AlgorithmCall<TTag> call,
        TOut&& out,
        long long axis,
        TInit const& init,
        TOp const& op,
        TFunction const& function,
        TIn&& in,
        TIns&&... more)
    {
        using T = ElementOf<TOut>;
        using Value = ReturnedBy<TFunction, ElementOf<TIn> const&, ElementOf<TIns> const&...>;
        constexpr bool ranksSuit = Dim<TOut>::value + 1 == Dim<TIn>::value;
        static_assert(ranksSuit, "alpaka::reduceAlong: the destination must have one dimension less than the input");
        if constexpr(ranksSuit && checkSameRank<TIn, TIns...>() && checkAccumulator<T, Value, TOp>())
            reduceArraysAlong(
                call,
                stridedOutput(call, std::forward<TOut>(out)),
                axis,
                initAs<T>(call.name(), init),
                op,
                function,
                stridedInput(call, std::forward<TIn>(in)),
                stridedInput(call, std::forward<TIns>(more))...);
    }
}

namespace alpaka
{
    //! Reduces dimension `axis` of the inputs, so `out` has their extents without it. For axis 1 of matrices, `out[y]`
    //! is `init` and all `function(in(y, x)...)`, combined in that order and in the type of `out`'s elements.
    //! `op` is associative, and need not commute. The same call on the same device gives the same bits.
    template<
        typename TTag,
        detail::Spannable TOut,
        typename TInit = detail::ElementOf<TOut>,
        typename TOp,
        typename TFunction,
        detail::Spannable... TIns>
    void transformReduceAlong(
        Executor<TTag> const& executor,
        TOut&& out,
        std::integral auto axis,
        TInit const& init,
        TOp const& op,
        TFunction const& function,
        TIns&&... in)
    {
        static_assert(sizeof...(TIns) != 0, "alpaka::transformReduceAlong: pass the inputs after the function");
        detail::reduceViewsAlong(
            detail::AlgorithmCall{"transformReduceAlong", executor},
            std::forward<TOut>(out),
            static_cast<long long>(axis),
            init,
            op,
            function,
            std::forward<TIns>(in)...);
    }

    //! `transformReduceAlong` of the elements themselves.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TIn,
        typename TInit = detail::ElementOf<TOut>,
        typename TOp = Plus>
    void reduceAlong(
        Executor<TTag> const& executor,
        TOut&& out,
        TIn&& in,
        std::integral auto axis,
        TInit const& init,
        TOp const& op = {})
    {
        detail::reduceViewsAlong(
            detail::AlgorithmCall{"reduceAlong", executor},
            std::forward<TOut>(out),
            static_cast<long long>(axis),
            init,
            op,
            detail::Identity{},
            std::forward<TIn>(in));
    }
}
