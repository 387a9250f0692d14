// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/rand/WordEngine.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail
{
    //! The 127-bit Tiny Mersenne Twister of Saito and Matsumoto, with the parameters of RFC 8682.
    class TinyMt32 : public WordEngine<TinyMt32>
    {
    public:
        //! \pre Not all of the state is zero, leaving aside the top bit of `a`.
        ALPAKA_FN_HOST_ACC constexpr TinyMt32(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d)
            : m_a(a)
            , m_b(b)
            , m_c(c)
            , m_d(d)
        {
        }

        ALPAKA_FN_HOST_ACC constexpr result_type operator()()
        {
            std::uint32_t const mixed = (m_a & 0x7FFF'FFFFU) ^ m_b ^ m_c;
            std::uint32_t const spread = mixed ^ (mixed << 1U);
            std::uint32_t const newest = m_d ^ (m_d >> 1U) ^ spread;
            m_a = m_b;
            m_b = m_c ^ ifOdd(newest, 0x8F70'11EE);
            m_c = spread ^ (newest << 10U) ^ ifOdd(newest, 0xFC78'FF1F);
            m_d = newest;

            std::uint32_t const tempering = m_a + (m_c >> 8U);
            return newest ^ tempering ^ ifOdd(tempering, 0x3793'FDFF);
        }

    private:
        ALPAKA_FN_HOST_ACC static constexpr std::uint32_t ifOdd(std::uint32_t selector, std::uint32_t value)
        {
            return selector % 2 * value;
        }

        std::uint32_t m_a;
        std::uint32_t m_b;
        std::uint32_t m_c;
        std::uint32_t m_d;
    };
}
