// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! C = A B for square matrices of floats. A block stages tiles of A and B in shared memory, and builds its tile of C
//! from patches that fit registers. On a GPU each thread has one patch; on a CPU one thread has them all.

#include <alpaka/parallel.hpp>

#include <type_traits>

namespace gemm
{
    namespace simd = alpaka::simd;
    using Output = alpaka::Span<float, 2>;
    using Input = alpaka::Span<float const, 2>;
    using Index = alpaka::Vec<alpaka::DimInt<2>, int>;

    template<typename TTag>
    struct Multiply
    {
        static constexpr bool isGpu = alpaka::hasWarps<TTag>;
        using Pack = std::conditional_t<isGpu, alpaka::Simd<float, 4>, simd::Native<float, TTag>>;
        static constexpr int lanes = simd::lanes<Pack>;

        static constexpr int side = isGpu ? 128 : 256; //!< Of a tile of C.
        static constexpr int depth = isGpu ? 8 : 128; //!< Of the tiles of A and B.
        static constexpr int patchRows = isGpu || lanes == 16 ? 8 : 4;
        static constexpr int patchPacks = 2;
        static constexpr int patchesAcross = side / (patchPacks * lanes);
        static constexpr int patches = side / patchRows * patchesAcross;
        static constexpr int threads = isGpu ? patches : 1;
        static constexpr int stages = isGpu ? 2 : 1; //!< With two, a step needs only one barrier.

        struct alignas(Pack) Tiles
        {
            //! A GPU reads a patch's rows in one access, so it transposes A. The padding avoids bank conflicts.
            ALPAKA_FN_ACC float& a(int row, int k)
            {
                return ofA[isGpu ? k * (side + 4) + row : row * depth + k];
            }

            //! A CPU keeps the strip of one patch together, so that it stays in the first cache.
            ALPAKA_FN_ACC Pack& b(int k, int pack)
            {
                return ofB
                    [isGpu ? k * (side / lanes) + pack
                           : (pack / patchPacks * depth + k) * patchPacks + pack % patchPacks];
            }

            float ofA[depth * (isGpu ? side + 4 : side)];
            Pack ofB[depth * side / lanes];
        };

        struct Patch
        {
            Pack sums[patchRows][patchPacks];
        };

        //! A pack of each tile, on its way from global memory.
        struct Fetched
        {
            Pack ofA;
            Pack ofB;
        };

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Output c, Input a, Input b) const
        {
            auto* const tiles = alpaka::getDynSharedMem<Tiles>(acc);
            Index const corner = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc) * side;
            int const thread = threads == 1 ? 0 : alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc).x();
            auto const n = static_cast<int>(a.extent(1));

            Patch own[patches / threads] = {};
            Fetched ahead = fetch(thread, a, b, corner, 0); // hides a GPU's latency, where each thread moves one
            for(int k = 0, stage = 0; k != n; stage = (stage + 1) % stages)
            {
                if constexpr(isGpu)
                    stash(tiles[stage], thread, ahead);
                else
                    copyRows(tiles[stage], a, b, corner, k);
                alpaka::syncBlockThreads(acc);
                if(k += depth; k != n)
                    ahead = fetch(thread, a, b, corner, k);
                for(int i = 0; i != patches / threads; ++i)
                    own[i] = addProducts(own[i], i * threads + thread, tiles[stage]);
            }
            for(int i = 0; i != patches / threads; ++i)
                store(c, corner, own[i], i * threads + thread);
        }

    private:
        //! The row and the first column of a pack, in a tile of that width.
        template<int TWidth>
        ALPAKA_FN_ACC static Index placeOfPack(unsigned pack)
        {
            return {pack * lanes / TWidth, pack * lanes % TWidth};
        }

        //! On a GPU a patch's packs lie apart, so that neighbouring threads read neighbouring ones. A CPU goes down a
        //! strip.
        ALPAKA_FN_ACC static Index placeInPatch(unsigned patch, int row, int pack)
        {
            constexpr int patchesDown = side / patchRows;
            if constexpr(isGpu)
                return Index{patch / patchesAcross * patchRows, patch % patchesAcross}
                     + Index{row, pack * patchesAcross};
            else
                return Index{patch % patchesDown * patchRows, patch / patchesDown * patchPacks} + Index{row, pack};
        }

        ALPAKA_FN_ACC static Fetched fetch(int pack, Input a, Input b, Index corner, int k)
        {
            return {
                simd::loadAligned<Pack>(&a[Index{corner.y(), k} + placeOfPack<depth>(pack)]),
                simd::loadAligned<Pack>(&b[Index{k, corner.x()} + placeOfPack<side>(pack)])};
        }

        ALPAKA_FN_ACC static void stash(Tiles& tiles, int pack, Fetched const& fetched)
        {
            auto const inA = placeOfPack<depth>(pack);
            auto const inB = placeOfPack<side>(pack);
            for(int lane = 0; lane != lanes; ++lane)
                tiles.a(inA.y(), inA.x() + lane) = fetched.ofA[lane];
            tiles.b(inB.y(), inB.x() / lanes) = fetched.ofB;
        }

        //! For a single thread. In loops this short, a CPU has many rows on their way at once.
        ALPAKA_FN_ACC static void copyRows(Tiles& tiles, Input a, Input b, Index corner, int first)
        {
            auto const ofA = a.slice(Index{corner.y(), first}, Index{side, depth});
            auto const ofB = b.slice(Index{first, corner.x()}, Index{depth, side});
            for(int row = 0; row != side; ++row)
                for(int k = 0; k != depth; k += lanes)
                    simd::storeAligned(&tiles.a(row, k), simd::loadAligned<Pack>(&ofA(row, k)));
            for(int k = 0; k != depth; ++k)
                for(int pack = 0; pack != side / lanes; ++pack)
                    tiles.b(k, pack) = simd::loadAligned<Pack>(&ofB(k, pack * lanes));
        }

        ALPAKA_FN_ACC static Patch addProducts(Patch own, int patch, Tiles& tiles)
        {
            ALPAKA_UNROLL()
            for(int k = 0; k != depth; ++k)
            {
                ALPAKA_UNROLL()
                for(int row = 0; row != patchRows; ++row)
                {
                    ALPAKA_UNROLL()
                    for(int pack = 0; pack != patchPacks; ++pack)
                    {
                        auto const at = placeInPatch(patch, row, pack);
                        own.sums[row][pack] += tiles.a(at.y(), k) * tiles.b(k, at.x());
                    }
                }
            }
            return own;
        }

        ALPAKA_FN_ACC static void store(Output c, Index corner, Patch const& own, int patch)
        {
            ALPAKA_UNROLL()
            for(int row = 0; row != patchRows; ++row)
                for(int pack = 0; pack != patchPacks; ++pack)
                    simd::storeAligned(
                        &c[corner + placeInPatch(patch, row, pack) * Index{1, lanes}], own.sums[row][pack]);
        }
    };

    //! \pre The side of the matrices is a multiple of 256.
    template<typename TTag>
    void multiply(alpaka::Executor<TTag> const& ex, Output c, Input a, Input b)
    {
        using Kernel = Multiply<TTag>;
        auto const blocks = Index::all(static_cast<int>(c.extent(0)) / Kernel::side);
        alpaka::SharedBytes const shared{Kernel::stages * sizeof(typename Kernel::Tiles)};
        alpaka::LaunchBounds<Kernel::threads, 2> const bounds;
        alpaka::launch(ex, blocks, Index{1, +Kernel::threads}, shared, bounds, Kernel{}, c, a, b);
    }
}
