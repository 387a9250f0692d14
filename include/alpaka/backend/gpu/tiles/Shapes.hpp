// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The shapes of tiles on GPUs. NVIDIA's were measured on sm_90a, and its other GPUs borrow them. AMD's were not
//! measured.

#include <alpaka/backend/contract/tiles/Shapes.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/backend/gpu/Tuning.hpp>
#include <alpaka/core/Integer.hpp>

#include <boost/mp11/list.hpp>
#include <boost/mp11/utility.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail::tiling
{
    template<>
    struct TileShapes<gpu::Launcher<ApiCudaRt>> : PortableShapes
    {
        //! The elements in a line of 128 bytes.
        template<typename T>
        static constexpr int line = 128 / static_cast<int>(sizeof(T));

        //! The small shapes are deep, since their steps would be over before a loader had started the next.
        template<typename T>
        using Free = boost::mp11::mp_cond<
            std::is_same<T, double>,
            boost::mp11::mp_list<Sides<128, 128, 16>, Sides<128, 64, 32>>,
            std::is_same<T, float>,
            boost::mp11::mp_list<Sides<256, 64, 32>, Sides<128, 64, 32>>,
            std::true_type,
            boost::mp11::mp_list<Sides<128, 256, line<T>>, Sides<128, 64, 128>>>;

        //! Beside the sum, a thread must have registers for the left operand and for a step's own product.
        template<typename T, int TColumns>
        using WithColumns = boost::mp11::
            mp_list<Sides<128, TColumns, (TColumns <= 128 ? 2 : 1) * min(line<T>, 64)>, Sides<64, TColumns, 32>>;

        static constexpr unsigned threadsFor(int rows)
        {
            return rows <= 64 ? 128 : rows == 192 ? 384 : 256;
        }

        //! It pays where the second cache is the limit, as for rows that begin within its lines. The two loaders meet
        //! at every step, which short steps cannot afford.
        static constexpr bool worksInPairs(int rows, int columns)
        {
            return rows * columns >= 128 * 256;
        }

        static constexpr std::size_t stages = 3;
    };

    template<>
    struct TileShapes<gpu::Launcher<ApiHipRt>> : PortableShapes
    {
        template<typename T>
        using Free = boost::mp11::mp_list<Sides<128, 64, min(128 / static_cast<int>(sizeof(T)), 64)>>;

        static constexpr unsigned threadsFor(int rows)
        {
            return rows <= 64 ? 128 : 256;
        }
    };
}
