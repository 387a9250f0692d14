// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Config.hpp>

#include <cfenv>
#include <cstdint>

namespace alpaka::detail
{
    //! A thread's floating-point controls: how it rounds, whether it flushes denormals, and what traps.
    //! `fegetenv` has them too, but is too slow for every launch.
    //!
    //! `ieeeFloatMode` is the mode of a GPU, whatever that of its host: it rounds to nearest, keeps denormals, and
    //! never traps.
    enum class FloatMode : std::uint32_t
    {
    };

#if defined(__x86_64__) && !ALPAKA_DETAIL_DEVICE_PASS
    //! The control bits of MXCSR, without its sticky flags. They are a mode's low half; x87's control word is its high
    //! half.
    inline constexpr std::uint32_t sseControls = 0xFFC0;
    inline constexpr FloatMode ieeeFloatMode{0x037F'1F80};

    constexpr FloatMode floatModeOf(std::uint32_t sse, std::uint16_t x87)
    {
        return static_cast<FloatMode>((sse & sseControls) | std::uint32_t{x87} << 16U);
    }

    inline FloatMode currentFloatMode()
    {
        std::uint32_t sse = 0;
        std::uint16_t x87 = 0;
        asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
        return floatModeOf(sse, x87);
    }

    inline void setFloatMode(FloatMode mode)
    {
        std::uint32_t sse = 0;
        asm volatile("stmxcsr %0" : "=m"(sse));
        sse = (sse & ~sseControls) | (static_cast<std::uint32_t>(mode) & sseControls);
        auto const x87 = static_cast<std::uint16_t>(static_cast<std::uint32_t>(mode) >> 16U);
        asm volatile("ldmxcsr %0; fldcw %1" : : "m"(sse), "m"(x87) : "memory");
    }
#elif defined(__aarch64__) && !ALPAKA_DETAIL_DEVICE_PASS
    inline constexpr FloatMode ieeeFloatMode{0};

    inline FloatMode currentFloatMode()
    {
        std::uint64_t controls = 0;
        asm volatile("mrs %0, fpcr" : "=r"(controls));
        return static_cast<FloatMode>(controls);
    }

    inline void setFloatMode(FloatMode mode)
    {
        asm volatile("msr fpcr, %0" : : "r"(static_cast<std::uint64_t>(mode)) : "memory");
    }
#else
    inline constexpr FloatMode ieeeFloatMode{FE_TONEAREST};

    inline FloatMode currentFloatMode()
    {
        return static_cast<FloatMode>(std::fegetround());
    }

    inline void setFloatMode(FloatMode mode)
    {
        std::fesetround(static_cast<int>(mode));
    }
#endif

    //! Gives the calling thread a mode until the end of the scope.
    class FloatModeScope
    {
    public:
        explicit FloatModeScope(FloatMode mode) : m_own(currentFloatMode()), m_differs(mode != m_own)
        {
            if(m_differs)
                setFloatMode(mode);
        }

        FloatModeScope(FloatModeScope const&) = delete;
        FloatModeScope& operator=(FloatModeScope const&) = delete;

        ~FloatModeScope()
        {
            if(m_differs)
                setFloatMode(m_own);
        }

    private:
        FloatMode m_own;
        bool m_differs;
    };
}
