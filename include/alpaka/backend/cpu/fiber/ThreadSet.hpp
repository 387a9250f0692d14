// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail::cpu
{
    inline constexpr std::size_t maxBlockThreads = 1024;

    //! Calls `visit(position)` for each set bit, from the lowest.
    template<typename TVisit>
    void forEachBit(std::uint64_t bits, TVisit const& visit)
    {
        for(; bits != 0; bits &= bits - 1)
            visit(static_cast<std::size_t>(std::countr_zero(bits)));
    }

    //! A set of a block's threads, by their ranks. Unlike a std::bitset, it gives the mask of a warp in one step.
    class ThreadSet
    {
    public:
        void insert(std::size_t thread)
        {
            m_words[thread / 64] |= std::uint64_t{1} << thread % 64;
        }

        void erase(std::size_t thread)
        {
            m_words[thread / 64] &= ~(std::uint64_t{1} << thread % 64);
        }

        [[nodiscard]] bool isEmpty() const
        {
            return *this == ThreadSet{};
        }

        //! Returns the mask of the members in the warp of `TLanes` that begins with thread `first`.
        template<std::size_t TLanes>
        [[nodiscard]] std::uint64_t lanesFrom(std::size_t first) const
        {
            return m_words[first / 64] >> first % 64 & ~std::uint64_t{0} >> (64 - TLanes);
        }

        void insertLanes(std::size_t first, std::uint64_t lanes)
        {
            m_words[first / 64] |= lanes << first % 64;
        }

        void eraseLanes(std::size_t first, std::uint64_t lanes)
        {
            m_words[first / 64] &= ~(lanes << first % 64);
        }

        template<typename TVisit>
        void forEach(TVisit const& visit) const
        {
            for(std::size_t word = 0; word != wordCount; ++word)
                forEachBit(m_words[word], [&](std::size_t bit) { visit(word * 64 + bit); });
        }

        bool operator==(ThreadSet const& other) const
        {
            std::uint64_t differences = 0;
            for(std::size_t word = 0; word != wordCount; ++word)
                differences |= m_words[word] ^ other.m_words[word];
            return differences == 0;
        }

    private:
        static constexpr std::size_t wordCount = maxBlockThreads / 64;

        std::uint64_t m_words[wordCount] = {};
    };
}
