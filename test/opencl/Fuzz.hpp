// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Any bytes are either translated, or refused with a place. script/fuzz gives this to libFuzzer.

#include <alpaka/rtc/opencl/Translate.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace test::opencl
{
    //! False if it is refused. Any other failure is thrown.
    inline bool isTranslated(std::string_view text)
    {
        try
        {
            return !alpaka::detail::opencl::translate(text, {}).cuda.empty();
        }
        catch(std::runtime_error const& refusal)
        {
            // A NUL in a name that #line gave cuts the message short.
            if(std::string_view{refusal.what()}.find(": error: ") == std::string_view::npos
               && text.find('\0') == text.npos)
                throw;
            return false;
        }
    }
}

#ifdef ALPAKA_TEST_LIBFUZZER
extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* bytes, std::size_t count)
{
    test::opencl::isTranslated({reinterpret_cast<char const*>(bytes), count});
    return 0;
}
#endif
