// SPDX-License-Identifier: MPL-2.0

//! \file
//! The GPU compiler's file. Here `Shape` is what main.cpp calls `DeviceType<Shape>`.

#include "Shapes.hpp"

#include <alpaka/parallel.hpp>

#include <new>

namespace geometry
{
    using alpaka::Span;

    //! Room for any shape.
    struct ALPAKA_ALIGN(16) Slot
    {
        unsigned char bytes[32];
        Shape const* shape;
    };

    template<typename TShape>
    struct Construct
    {
        static_assert(sizeof(TShape) <= sizeof(Slot::bytes));

        template<typename... TArgs>
        ALPAKA_FN_ACC void operator()(int, Span<Slot> slot, TArgs... args) const
        {
            slot[0].shape = new(slot[0].bytes) TShape(args...);
        }
    };

    struct Classify
    {
        ALPAKA_FN_ACC void operator()(std::size_t i, Span<bool> out, Shape const* shape, Span<Point> points) const
        {
            out[i] = shape->contains(points[i]);
        }
    };

    struct Mirror::State
    {
        alpaka::Executor<> ex;
        std::vector<alpaka::Buf<alpaka::Executor<>, Slot, alpaka::DimInt<1>, std::size_t>> slots;
    };

    Mirror::Mirror() : m_state(std::make_unique<State>())
    {
    }

    Mirror::~Mirror() = default;

    std::string Mirror::whyNoDevice()
    {
        return alpaka::getDevCountError(alpaka::Platform<alpaka::Executor<>>{});
    }

    template<typename TTwin, typename... TArgs>
    Shape const* Mirror::make(TArgs... args)
    {
        auto& [ex, slots] = *m_state;
        auto& slot = slots.emplace_back(alpaka::alloc<Slot>(ex, 1));
        alpaka::forEach(ex, 1, Construct<TTwin>{}, slot, args...);
        return alpaka::download(ex, slot)[0].shape;
    }

    template Shape const* Mirror::make<Cube>(float);
    template Shape const* Mirror::make<Ball>(float);
    template Shape const* Mirror::make<Row<Ball, 3>>(float);
    template Shape const* Mirror::make<Difference>(Shape const*, Shape const*);

    std::vector<bool> Mirror::contains(Shape const* shape, std::vector<Point> const& points)
    {
        auto const& ex = m_state->ex;
        auto answers = alpaka::alloc<bool>(ex, points.size());
        alpaka::forEach(ex, points.size(), Classify{}, answers, shape, alpaka::upload(ex, points));
        return alpaka::download(ex, answers);
    }
}
