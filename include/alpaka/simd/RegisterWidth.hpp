// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Config.hpp>

#include <cstddef>

namespace alpaka::detail::pack
{
    //! The size of the widest vector register that the compiler's options enable on the host.
#if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
    inline constexpr std::size_t cpuRegisterBytes = 64;
#elif defined(__AVX2__)
    inline constexpr std::size_t cpuRegisterBytes = 32;
#else
    inline constexpr std::size_t cpuRegisterBytes = 16;
#endif

    //! How many of them there are.
    inline constexpr int cpuRegisterCount = BOOST_ARCH_X86 && cpuRegisterBytes != 64 ? 16 : 32;
}
