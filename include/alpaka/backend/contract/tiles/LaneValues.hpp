// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Half.hpp>
#include <alpaka/simd/Memory.hpp>

#include <cstdint>
#include <type_traits>

//! Marks a function that handles tiles. A GPU keeps them in registers only if it inlines every such function.
#if ALPAKA_DETAIL_DEVICE_PASS
#    define ALPAKA_DETAIL_TILE_FN ALPAKA_FN_ACC ALPAKA_FN_INLINE
#else
#    define ALPAKA_DETAIL_TILE_FN ALPAKA_FN_ACC
#endif

namespace alpaka::detail::tiling
{
    //! The type in which products of `T` are summed.
    template<typename T>
    using SumOf = std::conditional_t<isFloat16<T>, float, std::conditional_t<std::is_integral_v<T>, std::int32_t, T>>;

    //! The elements that one thread holds, by their slots. Neighbours of 8 or 16 bits share a register, as the matrix
    //! instructions take them. Every slot must be a constant once the loops are unrolled.
    template<typename T, int TRowSlots, int TColumnSlots>
    struct LaneValues
    {
        using Element = T;
        static constexpr int rowSlots = TRowSlots;
        static constexpr int columnSlots = TColumnSlots;

        static constexpr bool isPacked = sizeof(T) < 4 && TColumnSlots * sizeof(T) % 4 == 0 && !std::is_same_v<T, bool>;
        static constexpr int perWord = isPacked ? 4 / static_cast<int>(sizeof(T)) : 1;
        using Word = std::conditional_t<isPacked, std::uint32_t, T>;

        ALPAKA_DETAIL_TILE_FN T operator()(int row, int column) const
        {
            if constexpr(isPacked)
                return bitCast<T>(static_cast<BitsOf<T>>(words[row][column / perWord] >> (column % perWord * bits)));
            else
                return words[row][column];
        }

        //! Sets each slot to `valueAt(row, column)`, cast to `T`.
        template<typename TValueAt>
        ALPAKA_DETAIL_TILE_FN void fill(TValueAt const& valueAt)
        {
            ALPAKA_UNROLL()
            for(int row = 0; row != TRowSlots; ++row)
            {
                ALPAKA_UNROLL()
                for(int word = 0; word != TColumnSlots / perWord; ++word)
                    words[row][word] = wordAt(row, word * perWord, valueAt);
            }
        }

        //! The `TCount` slots of a row from `first` on, which is a multiple of `TCount`.
        template<int TCount>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN LaneValues<T, 1, TCount> run(int row, int first) const
        {
            LaneValues<T, 1, TCount> part;
            if constexpr(TCount % perWord == 0 && decltype(part)::isPacked == isPacked)
            {
                ALPAKA_UNROLL()
                for(int word = 0; word != TCount / perWord; ++word)
                    part.words[0][word] = words[row][first / perWord + word];
            }
            else
                part.fill([&](int, int column) { return (*this)(row, first + column); });
            return part;
        }

        //! Sets each run of `TCount` slots to the LaneValues that `runAt(row, firstColumn)` returns.
        template<int TCount, typename TRunAt>
        ALPAKA_DETAIL_TILE_FN void fillByRuns(TRunAt const& runAt)
        {
            using Run = LaneValues<T, 1, TCount>;
            ALPAKA_UNROLL()
            for(int row = 0; row != TRowSlots; ++row)
            {
                Run runs[TColumnSlots / TCount];
                ALPAKA_UNROLL()
                for(int index = 0; index != TColumnSlots / TCount; ++index)
                    runs[index] = runAt(row, index * TCount);
                auto const valueAt = [&](int, int column) { return runs[column / TCount](0, column % TCount); };
                ALPAKA_UNROLL()
                for(int word = 0; word != TColumnSlots / perWord; ++word)
                    if constexpr(Run::isPacked == isPacked)
                        words[row][word] = runs[word * perWord / TCount].words[0][word % (TCount / perWord)];
                    else
                        words[row][word] = wordAt(row, word * perWord, valueAt);
            }
        }

        //! In one access, from an address that is a multiple of the size.
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN static LaneValues readFrom(void const* address)
        {
            auto const access = *static_cast<pack::Access<sizeof(LaneValues)> const*>(address);
            return bitCast<LaneValues>(access);
        }

        ALPAKA_DETAIL_TILE_FN void writeTo(void* address) const
        {
            *static_cast<pack::Access<sizeof(LaneValues)>*>(address) = bitCast<pack::Access<sizeof(LaneValues)>>(*this);
        }

        Word words[TRowSlots][TColumnSlots / perWord];

    private:
        static constexpr int bits = 8 * sizeof(T);

        template<typename TValueAt>
        ALPAKA_DETAIL_TILE_FN static Word wordAt(int row, int first, TValueAt const& valueAt)
        {
            if constexpr(!isPacked)
                return static_cast<T>(valueAt(row, first));
            else if constexpr(isFloat16<T> && std::is_same_v<decltype(valueAt(row, first)), float>)
                return T::narrowPair(valueAt(row, first), valueAt(row, first + 1));
            else
            {
                Word word = 0;
                ALPAKA_UNROLL()
                for(int i = 0; i != perWord; ++i)
                    word |= Word{bitCast<BitsOf<T>>(static_cast<T>(valueAt(row, first + i)))} << (i * bits);
                return word;
            }
        }
    };
}
