// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Integer.hpp>
#include <alpaka/interop/Pitches.hpp>
#include <alpaka/parallel/Arguments.hpp>
#include <alpaka/parallel/Launch.hpp>
#include <alpaka/parallel/MeasureKernel.hpp>
#include <alpaka/rtc/Images.hpp>
#include <alpaka/rtc/Program.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace alpaka::rtc
{
    //! The argument for a `__local` pointer: how much memory each block gets behind it.
    class LocalBytes
    {
    public:
        //! Throws if `count` is negative, or more than an `int` holds.
        template<std::integral TCount>
        explicit LocalBytes(TCount count) : m_count(static_cast<unsigned>(count))
        {
            if(detail::isNegative(count) || static_cast<unsigned long long>(count) > detail::highest<int>)
                detail::fail({"alpaka::rtc::LocalBytes: ", +count, " is not from 0 to ", +detail::highest<int>});
        }

        //! The bytes that were asked for.
        [[nodiscard]] std::size_t count() const
        {
            return m_count;
        }

    private:
        unsigned m_count;
    };
}

namespace alpaka::detail::jit
{
    //! What the kernel receives for LocalBytes: where its part of the dynamic shared memory begins.
    enum class LocalOffset : unsigned
    {
    };

    template<typename T>
    constexpr Slot slotOf()
    {
        auto const kind = std::is_same_v<T, LocalOffset>                    ? Slot::Local
                        : std::is_same_v<T, opencl::ImageArgument>          ? Slot::Image
                        : std::is_same_v<T, opencl::SamplerArgument>        ? Slot::Sampler
                        : std::is_pointer_v<T> || std::is_null_pointer_v<T> ? Slot::Pointer
                        : std::is_integral_v<T>                             ? Slot::Integer
                        : std::is_floating_point_v<T>                       ? Slot::Floating
                                                                            : Slot::Other;
        constexpr unsigned targetBytes = kind != Slot::Pointer || std::is_null_pointer_v<T> ? 0
                                       : std::is_convertible_v<T, float const volatile*>    ? sizeof(float)
                                       : std::is_convertible_v<T, double const volatile*>   ? sizeof(double)
                                                                                            : 0;
        return {kind, sizeof(T), alignof(T), targetBytes}; // NOLINT(bugprone-sizeof-expression)
    }

    //! Turns an argument into the kernel's value. A `__local` one takes the next part of `sharedBytes`.
    template<typename TTag, typename TArg>
    auto valueOf(
        [[maybe_unused]] Executor<TTag> const& executor,
        [[maybe_unused]] std::size_t& sharedBytes,
        TArg&& argument)
    {
        using Plain = std::remove_cvref_t<TArg>;
        if constexpr(std::is_same_v<Plain, rtc::LocalBytes>)
        {
            constexpr std::size_t widestVector = 128; // a double16
            auto const offset = core::divCeil(sharedBytes, widestVector) * widestVector;
            sharedBytes = max(sharedBytes, offset + argument.count());
            return static_cast<LocalOffset>(offset);
        }
        else if constexpr(isTexture<Plain>)
            return imageOf(executor, argument);
        else if constexpr(std::is_same_v<Plain, Sampling>)
            return samplerOf(argument);
        else if constexpr(Spannable<TArg> && !isStdArray<Plain>)
            return lend(executor, std::forward<TArg>(argument)).data();
        else
            return argument;
    }

    //! Checks what a slot does not tell.
    template<typename T>
    void checkValue(
        [[maybe_unused]] Signature const& signature,
        [[maybe_unused]] std::size_t index,
        [[maybe_unused]] T const& value)
    {
        if constexpr(std::is_same_v<T, opencl::ImageArgument>)
            checkImage(signature, index, value);
    }
}

namespace alpaka::detail
{
    template<typename TKernelsTag>
    inline constexpr bool isNamedKernel<rtc::Kernel<TKernelsTag>> = true;

    template<typename TKernelsTag>
    struct KernelKind<rtc::Kernel<TKernelsTag>>
    {
        template<typename>
        using GridIdx = std::size_t;

        template<typename TTag, typename TGrid, typename TOptions, typename... TArgs>
        static void launch(
            Executor<TTag> const& executor,
            TGrid const& grid,
            TOptions options,
            rtc::Kernel<TKernelsTag> const& kernel,
            TArgs&&... args)
        {
            static_assert(
                std::is_same_v<DevOfTag<TTag>, DevOfTag<TKernelsTag>>,
                "alpaka::launch: the kernel is for another kind of device; make a Program with this executor");
            if(auto* const trial = kernel.m_state->trial->load();
               trial != nullptr && !trial->admit(executor, !isEmpty(grid), args...))
                return;

            auto& sharedBytes = options.sharedBytes;
            checkPitches<decltype(jit::valueOf(executor, sharedBytes, args))...>(kernel.m_state->signature, args...);
            // Braces evaluate from left to right, so local memory is laid out in the order of the parameters.
            std::tuple<decltype(jit::valueOf(executor, sharedBytes, std::forward<TArgs>(args)))...> const values{
                jit::valueOf(executor, sharedBytes, std::forward<TArgs>(args))...};
            std::apply(
                [&](auto const&... value) { submit(executor, grid, options, *kernel.m_state, value...); }, values);
        }

    private:
        template<typename TTag, typename TGrid, typename TOptions, typename TState, typename... TValues>
        static void submit(
            Executor<TTag> const& executor,
            TGrid const& grid,
            TOptions options,
            TState const& kernel,
            TValues const&... values)
        {
            static_assert(
                (std::is_trivially_copyable_v<TValues> && ...),
                "alpaka::launch: the arguments of a program's kernel must be buffers, views, textures or trivially "
                "copyable");
            static constexpr jit::Slot slots[] = {jit::slotOf<TValues>()..., {}};
            auto const& threads = grid.m_blockThreadExtent;
            kernel.signature.checkArguments({slots, sizeof...(TValues)});
            [[maybe_unused]] std::size_t index = 0;
            (jit::checkValue(kernel.signature, index++, values), ...);
            kernel.signature.checkBlock({getWidth(threads), getHeight(threads), getDepth(threads)});
            auto const& entry
                = kernel.entries[std::clamp<std::size_t>(Dim<TGrid>::value, 1, kernel.entries.size()) - 1];
            jit::Target<DevOfTag<TTag>>::launch(executor, entry, kernel.signature, grid, options, values...);
        }
    };
}
