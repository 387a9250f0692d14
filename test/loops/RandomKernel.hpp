// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Kernels that the compiler draws from a seed: nested loops and branches with barriers, warp operations, atomics and
//! early returns. None has a race, so its result does not depend on the order of its threads.

#include "Probe.hpp"

#include <alpaka/parallel.hpp>

#include <bit>
#include <cstdint>

namespace test::random
{
    using Word = std::uint32_t;
    using Seed = std::uint64_t;

    constexpr Seed draw(Seed seed, Seed salt)
    {
        Seed bits = (seed + salt + 1) * 0x9e37'79b9'7f4a'7c15;
        bits = (bits ^ bits >> 31) * 0xd6e8'feb8'6659'fd93;
        return bits ^ bits >> 29;
    }

    //! The threads that take one way through a statement.
    enum class Scope
    {
        Thread,
        Warp,
        Block
    };

    template<typename TAcc>
    class Thread
    {
    public:
        Thread(TAcc const& acc, Word* table, Word input)
            : m_acc(acc)
            , m_table(table)
            , m_uniform{input, input * 7 + m_block}
        {
            for(Word k = 0; k != 3; ++k)
                m_own[k] = (m_rank + 1) * (2'654'435'761U + k * input);
            m_shared[m_rank] = m_rank;
            m_dynamic[m_rank] = input;
            if(m_rank == 0)
                m_mailbox = 3;
            alpaka::syncBlockThreads(acc);
        }

        //! Returns false if the thread is to return early.
        template<Seed TSeed, Scope TScope, int TDepth>
        bool sequence()
        {
            if constexpr(TDepth == 0)
                return simple<draw(TSeed, 1), TScope>();
            else
                return statement<draw(TSeed, 1), TScope, TDepth>() && statement<draw(TSeed, 2), TScope, TDepth>()
                    && simple<draw(TSeed, 3), TScope>();
        }

        [[nodiscard]] Word digest() const
        {
            Word sum = m_uniform[0] + 3 * m_uniform[1] + 5 * m_ofWarp + std::bit_cast<Word>(m_real) + (m_flag ? 9 : 0);
            for(Word const word : {m_own[0], m_own[1], m_own[2], Word(m_wide), Word(m_wide >> 32), m_table[sum % 5]})
                sum = sum * 31 + word;
            return sum;
        }

        [[nodiscard]] Word indexInGrid() const
        {
            return m_block * m_threads + m_rank;
        }

    private:
        static constexpr Word lanes = alpaka::warp::getSizeCompileTime<TAcc>();

        template<Seed TSeed, Scope TScope, int TDepth>
        bool statement()
        {
            constexpr auto kind = TSeed % 8;
            constexpr auto inner = TSeed / 8 % 4 == 0               ? Scope::Thread
                                 : TSeed / 8 % 4 == 1 && lanes != 1 ? std::min(TScope, Scope::Warp)
                                                                    : TScope;
            auto const first = [&] { return sequence<draw(TSeed, 4), inner, TDepth - 1>(); };
            if constexpr(kind < 2)
                return test<TSeed, inner>() ? first() : true;
            else if constexpr(kind == 2)
                return test<TSeed, inner>() ? first() : sequence<draw(TSeed, 5), inner, TDepth - 1>();
            else if constexpr(kind < 6)
            {
                for(Word left = kind == 3 ? 2 : valueOf<TSeed, inner>() % 4; left != 0; --left)
                {
                    m_own[0] += left;
                    if(!first())
                        return false;
                    if(kind == 5 && test<draw(TSeed, 6), inner>())
                        break;
                }
                return true;
            }
            else
                return sequence<draw(TSeed, 7), TScope, TDepth - 1>();
        }

        template<Seed TSeed, Scope TScope>
        [[nodiscard]] Word valueOf() const
        {
            if constexpr(TScope == Scope::Block)
                return m_uniform[TSeed / 64 % 2] >> 3;
            else if constexpr(TScope == Scope::Warp)
                return TSeed / 64 % 2 == 0 ? m_rank / lanes : m_uniform[0] + m_rank / lanes * 3;
            else
                return m_own[TSeed / 64 % 3] >> 5;
        }

        template<Seed TSeed, Scope TScope>
        [[nodiscard]] bool test() const
        {
            constexpr auto kind = draw(TSeed, 8) % 8;
            if constexpr(TScope == Scope::Warp && kind < 2)
                return kind == 0 ? m_rank < 2 * lanes : m_rank >= lanes;
            else if constexpr(TScope == Scope::Warp && kind == 2)
                return alpaka::warp::ballot(m_acc, m_flag) % 3 == 0;
            else if constexpr(TScope != Scope::Thread || kind >= 6)
                return valueOf<TSeed, TScope>() % 3 != 0;
            else if constexpr(kind == 0)
                return m_rank == 0;
            else if constexpr(kind == 1)
                return m_rank < m_uniform[0] % 70;
            else if constexpr(kind == 2)
                return static_cast<int>(m_column) - 5 <= static_cast<int>(m_uniform[1] % 40) - 10;
            else if constexpr(kind == 3)
                return indexInGrid() > m_uniform[0] % 500;
            else if constexpr(kind == 4) // The sum wraps.
                return m_rank + (m_uniform[1] | ~Word{15}) >= 9;
            else
                return m_rank % 4 != 1;
        }

        template<Seed TSeed, Scope TScope>
        bool simple()
        {
            constexpr auto kind = TSeed % 16;
            if constexpr(kind == 0)
                return (m_own[1] >> 7) % 5 != 0 || TSeed / 16 % 2 == 0;
            else if constexpr(kind == 1)
                return TSeed / 16 % 2 == 0 || test<TSeed, Scope::Thread>();
            else if constexpr(kind < 9 && TScope == Scope::Block)
                withBlock<draw(TSeed, 9)>();
            else if constexpr(kind < 13 && TScope != Scope::Thread && lanes != 1)
                withWarp<draw(TSeed, 10)>();
            else
                alone<draw(TSeed, 11)>();
            return true;
        }

        template<Seed TSeed>
        void alone()
        {
            constexpr auto kind = TSeed % 6;
            Word& own = m_own[TSeed / 8 % 3];
            Word const other = m_own[TSeed / 32 % 3];
            if constexpr(kind == 0)
                m_table[other % 5] += own;
            else if constexpr(kind == 1)
                own ^= m_table[m_uniform[0] % 5] + m_column;
            else if constexpr(kind == 2)
                m_real = m_real / 3 + static_cast<float>(other % 1000);
            else if constexpr(kind == 3)
                m_wide = m_wide * 0x1'0000'0003 + other;
            else if constexpr(kind == 4)
                m_flag = m_flag != (other % 3 == 0);
            else
                own = own * 69'069 + (other >> 3) + m_uniform[1] + m_ofWarp;
        }

        template<Seed TSeed>
        void withWarp()
        {
            namespace warp = alpaka::warp;
            constexpr auto kind = TSeed % 8;
            constexpr Word distance = TSeed / 32 % lanes;
            Word& own = m_own[TSeed / 8 % 3];
            if constexpr(kind == 0)
                own += warp::shfl_down(m_acc, own, distance);
            else if constexpr(kind == 1)
                m_real += warp::shfl_up(m_acc, m_real, m_uniform[0] % 8);
            else if constexpr(kind == 2)
                m_wide += warp::shfl_xor(m_acc, m_wide, static_cast<int>(distance));
            else if constexpr(kind == 3)
                own ^= warp::shfl(m_acc, m_own[0], static_cast<int>(m_own[1] % 8), 8);
            else if constexpr(kind == 4)
                m_ofWarp += warp::shfl(m_acc, own, static_cast<int>(distance));
            else if constexpr(kind == 5)
                m_ofWarp += static_cast<Word>(warp::ballot(m_acc, own % 3 == 0) % 1'000'003);
            else if constexpr(kind == 6)
                own += static_cast<Word>(warp::activemask(m_acc) % 1'000'003 + warp::all(m_acc, m_flag));
            else
            {
                m_dynamic[m_rank] = own;
                warp::sync(m_acc);
                own += (m_rank ^ 5) < m_threads ? m_dynamic[m_rank ^ 5] : 0;
                warp::sync(m_acc);
            }
        }

        template<Seed TSeed>
        void withBlock()
        {
            constexpr auto kind = TSeed % 6;
            Word& own = m_own[TSeed / 8 % 3];
            Word& uniform = m_uniform[TSeed / 32 % 2];
            if constexpr(kind == 0)
                own += exchange(m_acc, m_shared, m_rank, (m_rank * 5 + uniform) % m_threads, own);
            else if constexpr(kind == 1)
            {
                m_shared[m_rank] = own;
                alpaka::syncBlockThreads(m_acc);
                own ^= m_shared[m_threads - 1 - m_rank];
                alpaka::syncBlockThreads(m_acc);
            }
            else if constexpr(kind < 4)
            {
                if constexpr(kind == 3)
                    alpaka::atomicAdd(m_acc, &m_mailbox, own, alpaka::hierarchy::Threads{});
                else if(m_rank == uniform % m_threads)
                    m_mailbox = own;
                alpaka::syncBlockThreads(m_acc);
                uniform += m_mailbox;
                alpaka::syncBlockThreads(m_acc);
            }
            else if constexpr(kind == 4)
                uniform += static_cast<Word>(
                    alpaka::syncBlockThreadsPredicate<alpaka::BlockCount>(m_acc, own % 3 == 0)
                    + alpaka::syncBlockThreadsPredicate<alpaka::BlockAnd>(m_acc, m_rank != 40));
            else
                uniform = uniform * 1'103'515'245 + m_uniform[1] / 3;
        }

        [[gnu::noinline]] static Word exchange(TAcc const& acc, Word* shared, Word own, Word other, Word value)
        {
            shared[own] = value;
            alpaka::syncBlockThreads(acc);
            Word const result = shared[other];
            alpaka::syncBlockThreads(acc);
            return result;
        }

        template<typename TOrigin, typename TUnit>
        [[nodiscard]] Word linearIndex() const
        {
            auto const extent = alpaka::getWorkDiv<TOrigin, TUnit>(m_acc);
            return static_cast<Word>(alpaka::mapIdx<1>(alpaka::getIdx<TOrigin, TUnit>(m_acc), extent)[0]);
        }

        TAcc const& m_acc;
        Word m_threads = static_cast<Word>(alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(m_acc).prod());
        Word m_rank = linearIndex<alpaka::Block, alpaka::Threads>();
        Word m_column = static_cast<Word>(alpaka::getIdx<alpaka::Block, alpaka::Threads>(m_acc).x());
        Word m_block = linearIndex<alpaka::Grid, alpaka::Blocks>();
        Word* m_shared = alpaka::declareSharedVar<Word[1024], 0>(m_acc);
        Word& m_mailbox = alpaka::declareSharedVar<Word, 1>(m_acc);
        Word* m_dynamic = alpaka::getDynSharedMem<Word>(m_acc);
        Word* m_table; //!< An array that is indexed at run time would keep all of this object in memory.
        Word m_uniform[2];
        Word m_own[3] = {};
        Word m_ofWarp = 0;
        float m_real = 1;
        std::uint64_t m_wide = 1;
        bool m_flag = false;
    };

    //! `TBuild` tells apart the instances that are compiled with the pass and without.
    template<Seed TSeed, typename TBuild>
    struct Kernel
    {
        template<typename TAcc>
        void operator()(TAcc const& acc, alpaka::Span<Word> digests, bool* asLoops, Word input) const
        {
            Word table[5] = {};
            Thread<TAcc> thread{acc, table, input};
            bool const hasEnded = thread.template sequence<draw(TSeed, 0), Scope::Block, 3>();
            digests[thread.indexInGrid()] = thread.digest() + (hasEnded ? 1 : 0);
            if(thread.indexInGrid() == 0)
                *asLoops = runsAsLoops();
        }
    };
}
