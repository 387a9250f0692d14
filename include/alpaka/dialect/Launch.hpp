// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What alpaka-cc turns `kernel<<<configuration>>>(arguments)` into.

#include <alpaka/dialect/engine/Engine.hpp>
#include <alpaka/dialect/host/Kernels.hpp>

#ifndef ALPAKA_DETAIL_DIALECT_CHECKED
#    include <alpaka/dialect/engine/BuiltInCursor.hpp>
#endif

#include <type_traits>

namespace alpaka::detail::dialect
{
    template<bool TInlines, typename TBound>
    BoundKernel bind(TBound const& bound)
    {
#if defined(__OPTIMIZE__) && !defined(ALPAKA_DETAIL_DIALECT_CHECKED)
        if constexpr(TInlines)
        {
            auto kernel = BoundKernel::holding(bound);
            kernel.runThreads = &runInlined<TBound>;
            return kernel;
        }
        else
#endif
            return BoundKernel::of(bound);
    }

    //! `TCall` calls the kernel by name, which lets the compiler inline it and choose among overloads.
    template<typename TCall>
    struct Launcher
    {
        char const* name;
        Configuration configuration;
        TCall call;
        void const* address = nullptr;

        template<typename... TArguments>
        requires std::is_invocable_v<TCall const&, std::decay_t<TArguments> const&...>
        void operator()(TArguments&&... arguments) const
        {
            launch<true>([callee = call, ... copies = arguments] { callee(copies...); });
        }

        template<bool TInlines, typename TBound>
        void launch(TBound const& bound) const
        {
            auto kernel = bind<TInlines>(bound);
            kernel.name = name;
            kernel.address = address;
            submit(configuration, kernel);
        }
    };

    //! For a kernel that is one function. Its parameters convert the arguments, on the host and once.
    template<typename TCall, bool TIsByName, typename... TParameters>
    struct TypedLauncher
    {
        Launcher<TCall> untyped;
        void (*kernel)(TParameters...);

        void operator()(TParameters... arguments) const
        {
            if constexpr(TIsByName)
                untyped(arguments...);
            else
                untyped.template launch<false>([callee = kernel, arguments...] { callee(arguments...); });
        }

        //! Default arguments, and template arguments that the call deduces otherwise.
        template<typename... TArguments>
        requires(
            TIsByName && !std::is_invocable_v<void (*)(TParameters...), TArguments...>
            && std::is_invocable_v<Launcher<TCall>, TArguments...>)
        void operator()(TArguments&&... arguments) const
        {
            untyped(arguments...);
        }
    };

    //! Learns the parameters of a kernel that is one function.
    template<typename TCall>
    struct Probe
    {
        Launcher<TCall> untyped;

        //! The name is a function's own, unless it is that of a pointer, or `TCall` had to capture something.
        template<typename TKernel>
        requires std::is_function_v<std::remove_pointer_t<std::decay_t<TKernel>>>
        auto operator()(TKernel const& kernel) const
        {
            return typed < std::is_function_v<TKernel> && std::is_empty_v < TCall >> (+kernel);
        }

        template<bool TIsByName, typename... TParameters>
        TypedLauncher<TCall, TIsByName, TParameters...> typed(void (*kernel)(TParameters...)) const
        {
            return {{untyped.name, untyped.configuration, untyped.call, reinterpret_cast<void const*>(kernel)}, kernel};
        }
    };

    //! `inspect(probe)` is `probe(kernel)`, and `call(arguments...)` is `kernel(arguments...)`.
    template<typename TInspect, typename TCall>
    auto launcher(char const* name, TInspect inspect, TCall call, Configuration const& configuration)
    {
        Launcher<TCall> const untyped{name, configuration, call};
        if constexpr(std::is_invocable_v<TInspect, Probe<TCall>>)
            return inspect(Probe<TCall>{untyped});
        else
            return untyped;
    }

    // A call of one of these is an error only where the compiler emits it, so a helper that nothing uses does no harm.
    [[gnu::error("alpaka-cc does not support inline PTX or other assembly in device code")]] void inlineAssembly();
    [[gnu::error("alpaka-cc does not support dynamic parallelism")]] void dynamicParallelism();
}
