// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! MFMA on gfx90a and gfx94x, and WMMA on gfx11. None of it has run on an AMD GPU.

#include <alpaka/backend/contract/tiles/MatrixUnit.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/backend/gpu/parts/Warp.hpp>
#include <alpaka/backend/gpu/tiles/AmdInstructions.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Half.hpp>

#include <cstdint>
#include <type_traits>

#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__)
#    define ALPAKA_DETAIL_MFMA_INT8_WIDTH 8
#elif defined(__gfx90a__)
#    define ALPAKA_DETAIL_MFMA_INT8_WIDTH 4
#endif

#if BOOST_ARCH_HSA && (defined(ALPAKA_DETAIL_MFMA_INT8_WIDTH) || defined(__GFX11__))
namespace alpaka::detail::gpu
{
    struct AmdBuiltins
    {
        template<typename TOperand, typename TBlock>
        __device__ static ALPAKA_FN_INLINE TBlock
        multiplyAdd(auto const& /* acc */, TOperand const& a, TOperand const& b, TBlock const& c)
        {
            return bitCast<TBlock>(issue<typename TOperand::Element>(a, b, as<typename TBlock::Element>(c)));
        }

    private:
        //! The same bytes as one of the compiler's vectors.
        template<typename T, typename TValues>
        __device__ static ALPAKA_FN_INLINE auto as(TValues const& values)
        {
            // NOLINTNEXTLINE(modernize-use-using): an alias drops the attribute
            typedef T Vector __attribute__((vector_size(sizeof(TValues))));
            Vector vector;
            __builtin_memcpy(&vector, &values, sizeof(vector));
            return vector;
        }

        template<typename T, typename TOperand, typename TSum>
        __device__ static ALPAKA_FN_INLINE TSum issue(TOperand const& a, TOperand const& b, TSum c)
        {
#    ifdef __GFX11__
            if constexpr(std::is_same_v<T, Half>)
                return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as<_Float16>(a), as<_Float16>(b), c);
            else if constexpr(std::is_same_v<T, BFloat16>)
                return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as<short>(a), as<short>(b), c);
            else
                return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, as<int>(a), true, as<int>(b), c, false);
#    else
            if constexpr(std::is_same_v<T, Half>)
                return __builtin_amdgcn_mfma_f32_16x16x16f16(as<_Float16>(a), as<_Float16>(b), c, 0, 0, 0);
            else if constexpr(std::is_same_v<T, BFloat16>)
                return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(as<short>(a), as<short>(b), c, 0, 0, 0);
            else if constexpr(std::is_same_v<T, float>)
                return __builtin_amdgcn_mfma_f32_16x16x4f32(a(0, 0), b(0, 0), c, 0, 0, 0);
            else if constexpr(std::is_same_v<T, double>)
                return __builtin_amdgcn_mfma_f64_16x16x4f64(a(0, 0), b(0, 0), c, 0, 0, 0);
            else
#        if ALPAKA_DETAIL_MFMA_INT8_WIDTH == 8
                return __builtin_amdgcn_mfma_i32_16x16x32_i8(bitCast<long>(a), bitCast<long>(b), c, 0, 0, 0);
#        else
                return __builtin_amdgcn_mfma_i32_16x16x16i8(bitCast<int>(a), bitCast<int>(b), c, 0, 0, 0);
#        endif
#    endif
        }
    };

#    ifdef __GFX11__
    //! A program that is built for 64 lanes gets the portable unit. A clang that does not tell the width refuses
    //! the builtins in such a program.
    using AmdMatrixUnit = std::conditional_t<wavefrontSize != 64, WmmaUnit<AmdBuiltins>, tiling::MatrixUnit<void>>;
#    else
    using AmdMatrixUnit = MfmaUnit<AmdBuiltins, ALPAKA_DETAIL_MFMA_INT8_WIDTH>;
#    endif
}

template<typename TApi>
struct alpaka::detail::tiling::MatrixUnit<alpaka::detail::gpu::Launcher<TApi>> : gpu::AmdMatrixUnit
{
};
#endif

#undef ALPAKA_DETAIL_MFMA_INT8_WIDTH
