// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The compaction as loops on the host.

#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/ChainedScan.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/compact/Selection.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! Sets `flags[i - first]` if element `i` of [first, last) is selected, and returns how many are.
    template<typename T, typename TSelection>
    std::size_t flagItems(
        bool* __restrict flags,
        T const* in,
        std::size_t first,
        std::size_t last,
        TSelection const selection)
    {
        unsigned selected = 0;
        if(selectsRunHeads<TSelection> && first == 0)
        {
            flags[0] = true;
            selected = 1;
        }
        for(std::size_t i = selected; i != last - first; ++i)
        {
            if constexpr(selectsRunHeads<TSelection>)
                flags[i] = selection(in[first + i - 1], in[first + i]);
            else
                flags[i] = selection(in[first + i], first + i);
            selected += flags[i] ? 1 : 0;
        }
        return selected;
    }

    //! Returns the flags [first, first + 64) as the bits of a word. Those from `size` on are zero.
    inline std::uint64_t flagBits(bool const* flags, std::size_t first, std::size_t size)
    {
        std::uint64_t bits = 0;
        if(size - first < 64)
        {
            for(auto i = first; i != size; ++i)
                bits |= std::uint64_t{flags[i]} << (i - first);
            return bits;
        }
        // The product collects the lowest bit of each byte in its highest byte.
        constexpr std::uint64_t collect
            = std::endian::native == std::endian::little ? 0x0102'0408'1020'4080U : 0x8040'2010'0804'0201U;
        for(unsigned byte = 0; byte != 64; byte += 8)
        {
            std::uint64_t eight = 0;
            __builtin_memcpy(&eight, flags + first + byte, 8);
            bits |= eight * collect >> 56 << byte;
        }
        return bits;
    }

    //! Fills `places` with `valueAt` the first positions whose flag is `TWanted`. It mispredicts one branch for 64
    //! elements at most. \pre There are enough of them.
    template<bool TWanted, typename T, typename TValueAt>
    void compactItems(Places<T> const places, bool const* flags, std::size_t size, TValueAt const valueAt)
    {
        for(std::size_t done = 0, first = 0; done != places.count; first += 64)
        {
            auto bits = TWanted ? flagBits(flags, first, size) : ~flagBits(flags, first, size);
            if(~bits == 0 && places.count - done >= 64)
                for(std::size_t i = 0; i != 64; ++i)
                    places[done++] = valueAt(first + i);
            else
                for(; bits != 0 && done != places.count; bits &= bits - 1)
                    places[done++] = valueAt(first + static_cast<unsigned>(std::countr_zero(bits)));
        }
    }

    template<typename TTag, Keep TKeep, typename TOut, typename T, typename TSelection>
    std::size_t compactChunks(CompactOutput<TKeep, TOut> const& out, Span<T const> in, TSelection const& selection)
    {
        auto const workers = chunksFor<TTag>(in.size());
        ChainedScan<std::size_t> chain{in.size(), min(hostTileSize<T>(in.size(), workers), HostTuning::tileFlags), 0};
        auto const processTile = [&](std::size_t first, std::size_t last)
        {
            bool flags[HostTuning::tileFlags];
            auto const size = last - first;
            auto const selected = flagItems(flags, in.data(), first, last, selection);
            auto const earlier = chain.appendAggregate(first, [&](std::size_t& total) { total += selected; });

            auto const places = forwards(out.selected).clipped(earlier, selected);
            [[maybe_unused]] auto const element
                = [tile = in.data() + first](std::size_t i) -> T const& { return tile[i]; };
            if constexpr(TKeep == Keep::Indices)
                compactItems<true>(
                    places, flags, size, [first](std::size_t i) { return static_cast<TOut>(first + i); });
            else
                compactItems<true>(places, flags, size, element);
            if constexpr(TKeep == Keep::Rejected)
                compactItems<false>(out.rejected.clipped(first - earlier, size - selected), flags, size, element);
        };
        inParallel<TTag>(workers, [&](IndexRange) { chain.runWorker(processTile); });
        return chain.total();
    }
}
