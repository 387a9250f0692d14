// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The data of each benchmark, and the checks of its results by plain loops on the host.

#include "Harness.hpp"
#include "Kernels.hpp"

#include <alpaka/alpaka.hpp>

#include <cstddef>
#include <string>
#include <type_traits>

namespace bench
{
    template<typename T>
    std::string nameOf()
    {
        return std::is_same_v<T, std::size_t> ? "size_t"
             : std::is_same_v<T, unsigned>    ? "unsigned"
                                              : alpaka::core::demangled<T>;
    }

    //! Two inputs and an output on the device of `TTag`, first touched in parallel.
    template<typename TTag, typename T>
    class Arrays
    {
        using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, std::size_t>;
        using Buffer = alpaka::Buf<Acc, T, alpaka::DimInt<1>, std::size_t>;

    public:
        Arrays(alpaka::Dev<Acc> const& device, std::size_t n)
            : m_queue(device)
            , m_x(sampled(n, 1))
            , m_y(sampled(n, 2))
            , m_out(sampled(n, 3))
        {
        }

        // clang-format off
        [[nodiscard]] T const* x() const { return m_x.data(); }
        [[nodiscard]] T const* y() const { return m_y.data(); }
        [[nodiscard]] T* out() { return m_out.data(); }
        // clang-format on

        template<typename TOperation>
        Case stream(std::string const& name, int repeats)
        {
            auto const isCorrect = [this]
            {
                return allOutputs([](std::size_t i, T out)
                                  { return out == TOperation{}(sample<T>(i, 1), sample<T>(i, 2)); });
            };
            return {name, repeats, bytes() * TOperation::arrays, clearing(), isCorrect};
        }

        //! The result is the first element of the output.
        Case dot(std::string const& name, int repeats)
        {
            T expected = 0;
            for(std::size_t i = 0; i != m_x.size(); ++i)
                expected += sample<T>(i, 1) * sample<T>(i, 2);
            auto const isCorrect = [this, expected]
            { return allOutputs([=](std::size_t i, T out) { return out == (i == 0 ? expected : 0); }); };
            return {name, repeats, bytes() * 2, clearing(), isCorrect};
        }

        //! \pre The arrays have (side + 2)^2 elements.
        Case stencil(std::string const& name, int repeats, std::size_t side)
        {
            auto const isSmoothed = [row = side + 2](std::size_t i, T out)
            {
                if(i < row || i >= row * (row - 1) || i % row == 0 || i % row == row - 1)
                    return out == 0;
                auto const at = [](std::size_t j) { return sample<T>(j, 1); };
                return out * 8 == 4 * at(i) + at(i - 1) + at(i + 1) + at(i - row) + at(i + row);
            };
            return {name, repeats, bytes() * 2, clearing(), [this, isSmoothed] { return allOutputs(isSmoothed); }};
        }

    private:
        Buffer sampled(std::size_t n, std::size_t salt)
        {
            auto const device = alpaka::getDev(m_queue);
            auto buffer = alpaka::allocBuf<T, std::size_t>(device, n);
            auto const workDiv = alpaka::getValidWorkDiv<Acc>(device, n, std::size_t{64}, false);
            alpaka::exec<Acc>(m_queue, workDiv, SampleKernel{}, n, buffer.data(), salt);
            return buffer;
        }

        [[nodiscard]] double bytes() const
        {
            return static_cast<double>(m_x.size() * sizeof(T));
        }

        auto clearing()
        {
            return [this] { alpaka::memset(m_queue, m_out, 0); };
        }

        template<typename TPredicate>
        bool allOutputs(TPredicate const& isRight)
        {
            m_host.resize(m_out.size());
            alpaka::memcpy(m_queue, m_host, m_out);
            for(std::size_t i = 0; i != m_host.size(); ++i)
                if(!isRight(i, m_host[i]))
                    return false;
            return true;
        }

        alpaka::Queue<Acc, alpaka::Blocking> m_queue;
        Buffer m_x;
        Buffer m_y;
        Buffer m_out;
        std::vector<T> m_host;
    };

    //! Launches `kernel` with the work division that getValidWorkDiv gives for `extent` and `perThread`.
    template<typename TTag, typename TQueue, typename TDim, typename TIdx, typename TKernel, typename... TArgs>
    Contender launching(
        std::string const& name,
        TQueue& queue,
        alpaka::Vec<TDim, TIdx> extent,
        alpaka::Vec<TDim, TIdx> perThread,
        TKernel kernel,
        TArgs... args)
    {
        using Acc = alpaka::TagToAcc<TTag, TDim, TIdx>;
        alpaka::KernelCfg<Acc> const config{extent, perThread, false};
        auto const workDiv = alpaka::getValidWorkDiv(config, alpaka::getDev(queue), kernel, args...);
        return repeating(
            name,
            [=, &queue] { alpaka::exec<Acc>(queue, workDiv, kernel, args...); },
            [&queue] { alpaka::wait(queue); });
    }

    template<typename TTag>
    Contender triadByForEach(std::string const& name, alpaka::Executor<TTag> const& ex, int n, auto& data)
    {
        using alpaka::Span;
        return repeating(
            name,
            [=, &data]
            { alpaka::forEach(ex, n, TriadAt{}, Span{data.out(), n}, Span{data.x(), n}, Span{data.y(), n}); },
            [ex] { alpaka::wait(ex); });
    }

    template<typename TTag>
    Contender stencilByForEach(std::string const& name, alpaka::Executor<TTag> const& ex, int side, auto& data)
    {
        alpaka::Span const out{data.out(), alpaka::Vec{side + 2, side + 2}};
        alpaka::Span const in{data.x(), out.extents()};
        return repeating(
            name,
            [=] { alpaka::forEach(ex, alpaka::Vec{side, side}, StencilAt{}, out, in); },
            [ex] { alpaka::wait(ex); });
    }
}
