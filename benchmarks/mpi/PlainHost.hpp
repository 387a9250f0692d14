// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The twins on one core a rank.

#include "Plain.hpp"

#include <cstddef>
#include <vector>

namespace plain
{
    class Heat
    {
    public:
        Heat(Plate const& plate, bool /* isDirect */) : m_plate(plate), m_columns(std::size_t{4} * plate.side)
        {
        }

        //! Without `next` it only exchanges.
        void step(double* now, double* next)
        {
            std::size_t const n = m_plate.side;
            std::size_t const stride = m_plate.stride;
            double* const columns = m_columns.data();
            for(std::size_t y = 0; y != n; ++y)
            {
                columns[y] = now[(y + 1) * stride + 1];
                columns[n + y] = now[(y + 1) * stride + n];
            }
            m_plate.post(
                {now + stride + 1, now + n * stride + 1, columns, columns + n},
                {now + 1, now + (n + 1) * stride + 1, columns + 2 * n, columns + 3 * n});
            if(next != nullptr)
                diffuse(next, now, 2, n, 2, n);
            m_plate.wait();
            for(std::size_t y = 0; y != n; ++y)
            {
                now[(y + 1) * stride] = columns[2 * n + y];
                now[(y + 1) * stride + n + 1] = columns[3 * n + y];
            }
            if(next == nullptr)
                return;
            diffuse(next, now, 1, 2, 1, n + 1);
            diffuse(next, now, n, n + 1, 1, n + 1);
            diffuse(next, now, 2, n, 1, 2);
            diffuse(next, now, 2, n, n, n + 1);
        }

        static void wait()
        {
        }

    private:
        void diffuse(
            double* __restrict__ next,
            double const* __restrict__ now,
            std::size_t top,
            std::size_t bottom,
            std::size_t left,
            std::size_t right) const
        {
            std::size_t const stride = m_plate.stride;
            for(std::size_t y = top; y < bottom; ++y)
                for(std::size_t i = y * stride + left; i < y * stride + right; ++i)
                    next[i]
                        = now[i] + 0.125 * (now[i - stride] + now[i + stride] + now[i - 1] + now[i + 1] - 4 * now[i]);
        }

        Plate m_plate;
        std::vector<double> m_columns;
    };

    //! An array as MPI gets it.
    class Array
    {
    public:
        Array(double* data, int /* count */, bool /* isDirect */) : m_data(data)
        {
        }

        // clang-format off
        [[nodiscard]] double* load() const { return m_data; }
        [[nodiscard]] double* vacate() const { return m_data; }
        static void store() {}
        static void wait() {}

        // clang-format on

    private:
        double* m_data;
    };
}
