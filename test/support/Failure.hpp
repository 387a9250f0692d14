// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <stdexcept>
#include <string>

namespace test
{
    //! The message of the std::runtime_error that `function()` throws; empty if it returns.
    template<typename TFunction>
    std::string failureOf(TFunction const& function)
    {
        try
        {
            function();
        }
        catch(std::runtime_error const& failure)
        {
            return failure.what();
        }
        return {};
    }
}
