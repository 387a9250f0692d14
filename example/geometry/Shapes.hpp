// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Solids with virtual functions. The host compiler and the GPU compiler each build their own from this text.

#include <alpaka/mixed.hpp>

#include <memory>
#include <string>
#include <vector>

namespace geometry
{
    //! Plain data needs no twin.
    struct ALPAKA_ALIGN(16) Point
    {
        float x, y, z;
    };

    ALPAKA_DECLARE_TWIN_CLASS(Shape);
    ALPAKA_DECLARE_TWIN_STRUCT(Cube);
    ALPAKA_DECLARE_TWIN_STRUCT(Ball);
    ALPAKA_DECLARE_TWIN_CLASS(Difference);
    ALPAKA_DECLARE_TWIN_TEMPLATE(class, Row, typename, int);

    using DeviceShape = alpaka::DeviceType<Shape>;

    //! Owns shapes on the device. Mirror.cpp defines it, and is the only file that the GPU compiler sees.
    class Mirror
    {
    public:
        Mirror();
        ~Mirror();

        //! Empty if there is one.
        static std::string whyNoDevice();

        //! Constructs a twin on the device, so that it has the device's table of virtual functions.
        template<typename TTwin, typename... TArgs>
        DeviceShape const* make(TArgs... args);

        std::vector<bool> contains(DeviceShape const* shape, std::vector<Point> const& points);

    private:
        struct State;
        std::unique_ptr<State> m_state;
    };

// Only the host's shapes can mirror themselves, so the twins differ even in their virtual functions.
#if ALPAKA_MODE_GPU_COMPILER
#    define GEOMETRY_ON_HOST(...)
#else
#    define GEOMETRY_ON_HOST(...) __VA_ARGS__
#endif

#define GEOMETRY_MIRRORS_AS(Class, ...) \
    GEOMETRY_ON_HOST(DeviceShape const* mirrorIn(Mirror& mirror) \
                         const override { return mirror.make<alpaka::DeviceType<Class>>(__VA_ARGS__); })

    inline namespace ALPAKA_SIDE
    {
        class Shape
        {
        public:
            [[nodiscard]] ALPAKA_FN_HOST_ACC virtual bool contains(Point const& p) const = 0;
            GEOMETRY_ON_HOST(virtual DeviceShape const* mirrorIn(Mirror& mirror) const = 0;)

        protected:
            ~Shape() = default;
        };

        ALPAKA_CONSTANT Point faceNormals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

        struct Cube final : Shape
        {
            ALPAKA_FN_HOST_ACC explicit Cube(float halfSide) : reach(halfSide)
            {
            }

            [[nodiscard]] ALPAKA_FN_HOST_ACC bool contains(Point const& p) const override
            {
                for(Point const& normal : faceNormals)
                    if(normal.x * p.x + normal.y * p.y + normal.z * p.z > reach)
                        return false;
                return true;
            }

            GEOMETRY_MIRRORS_AS(Cube, reach)

            float reach;
        };

        struct Ball final : Shape
        {
            ALPAKA_FN_HOST_ACC explicit Ball(float radius) : reach(radius)
            {
            }

            [[nodiscard]] ALPAKA_FN_HOST_ACC bool contains(Point const& p) const override
            {
                return p.x * p.x + p.y * p.y + p.z * p.z <= reach * reach;
            }

            GEOMETRY_MIRRORS_AS(Ball, reach)

            float reach;
        };

        //! Copies of a solid that touch each other along the x axis.
        template<typename TSolid, int TCount>
        class Row final : public Shape
        {
        public:
            ALPAKA_FN_HOST_ACC explicit Row(float reach) : m_solid(reach)
            {
            }

            [[nodiscard]] ALPAKA_FN_HOST_ACC bool contains(Point const& p) const override
            {
                for(int place = 1 - TCount; place < TCount; place += 2)
                    if(m_solid.contains({p.x - static_cast<float>(place) * m_solid.reach, p.y, p.z}))
                        return true;
                return false;
            }

            GEOMETRY_MIRRORS_AS(Row, m_solid.reach)

        private:
            TSolid m_solid;
        };

        class Difference final : public Shape
        {
        public:
            ALPAKA_FN_HOST_ACC Difference(Shape const* body, Shape const* hole) : m_body(body), m_hole(hole)
            {
            }

            [[nodiscard]] ALPAKA_FN_HOST_ACC bool contains(Point const& p) const override
            {
                return m_body->contains(p) && !m_hole->contains(p);
            }

            GEOMETRY_MIRRORS_AS(Difference, m_body->mirrorIn(mirror), m_hole->mirrorIn(mirror))

        private:
            Shape const* m_body;
            Shape const* m_hole;
        };
    }
}
