// SPDX-License-Identifier: MPL-2.0

//! \file
//! The tiles' use of AMD's matrix instructions, on emulated wavefronts of 64 and 32 lanes.
//!
//! The model of an instruction knows only where AMD's manuals put each element of A, B and D. It collects them by
//! shuffles, and shares nothing with the library's layouts.

#include "Products.hpp"

#include <alpaka/backend/gpu/tiles/AmdInstructions.hpp>

#include <cstdint>
#include <type_traits>

#ifdef ALPAKA_ACC_CPU_SIMT_ENABLED
namespace tilesTest
{
    //! Lane `l` has row `l % 16` of A and that column of B and of D.
    template<int TLanes>
    struct InstructionModel
    {
        template<typename TOperand, typename TBlock>
        static TBlock multiplyAdd(auto const& acc, TOperand const& a, TOperand const& b, TBlock const& c)
        {
            using Sum = typename TBlock::Element;
            constexpr int width = TOperand::columnSlots;
            // MFMA deals the depth out to the quarters of a wavefront. WMMA has all of it in each half.
            constexpr int parts = TLanes == 64 ? 4 : 1;
            int const lane = static_cast<int>(getIdx<Block, Threads>(acc)[0]) % TLanes;
            TBlock d = c;
            for(int part = 0; part != parts; ++part)
            {
                int const first = TLanes == 64 ? 16 * part : lane / 16 * 16;
                auto const column = warp::shfl(acc, b, first + lane % 16);
                for(int slot = 0; slot != TBlock::columnSlots; ++slot)
                {
                    int const i = TLanes == 32                ? 2 * slot + lane / 16
                                : std::is_same_v<Sum, double> ? 4 * slot + lane / 16
                                                              : slot + lane / 16 * 4;
                    auto const row = warp::shfl(acc, a, first + i);
                    for(int k = 0; k != width; ++k)
                        d.words[0][slot] += static_cast<Sum>(row(0, k)) * static_cast<Sum>(column(0, k));
                }
            }
            return d;
        }
    };

    template<typename TUnit>
    struct OnUnit
    {
        template<typename TShape>
        void operator()(auto const& executor, auto const& extent, TShape, auto const&... bodyAndArguments) const
        {
            detail::tiling::tilesAsKernel<TShape, TUnit>(executor, extent, 0, bodyAndArguments...);
        }
    };

    TEST_CASE("tiles lie in the lanes as MFMA needs them", "[tiles]")
    {
        Products<TagCpuSimt64, OnUnit<detail::gpu::MfmaUnit<InstructionModel<64>, 8>>> products;
        products.check<Operands::LeftHeld>(tile::Shape<Half, 32, 32, 32>{});
        products.check<Operands::Staged, ColumnMajor, ColumnMajor>(tile::Shape<double, 32, 32, 16>{});
        products.check<Operands::LeftHeld>(tile::Shape<std::int8_t, 32, 32, 32>{});
    }

    TEST_CASE("tiles lie in the lanes as WMMA needs them", "[tiles]")
    {
        Products<TagCpuSimt, OnUnit<detail::gpu::WmmaUnit<InstructionModel<32>>>> products;
        products.check<Operands::BothHeld>(tile::Shape<BFloat16, 32, 32, 32>{});
        products.check(tile::Shape<std::int8_t, 32, 32, 32>{});
    }
}
#endif
