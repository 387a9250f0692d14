// SPDX-License-Identifier: MPL-2.0

//! \file
//! For libFuzzer; docs/testing.md has the command.

#include "RewriterLaws.hpp"

#include <cstdio>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(char const* bytes, std::size_t count)
{
    if(auto const law = test::lawBrokenBy({bytes, count}, count % 2 == 0); !law.empty())
    {
        std::puts(law.c_str());
        std::abort();
    }
    return 0;
}
