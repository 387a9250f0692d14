// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/alpaka.hpp>
#include <alpaka/example/ExecuteForEachAccTag.hpp>

#include <cstdlib>
#include <exception>
#include <iostream>

namespace example
{
    //! Calls `check(tag)` for each enabled back end that has a device, and returns the program's exit code:
    //! 0 if every call returned true, 1 if not, and 77 ("skipped") if no back end has a device.
    template<typename TCheck>
    int onEachBackEnd(TCheck const& check)
    {
        bool hasRun = false;
        auto const attempt = [&]<typename TTag>(TTag tag)
        {
            alpaka::Platform<alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>> const platform;
            if(alpaka::getDevCount(platform) == 0)
            {
                std::cout << "skipped: " << TTag::get_name() << ": " << alpaka::getDevCountError(platform) << '\n';
                return EXIT_SUCCESS;
            }
            hasRun = true;
            if(check(tag))
                return EXIT_SUCCESS;
            std::cerr << TTag::get_name() << " gave a wrong result\n";
            return EXIT_FAILURE;
        };

        try
        {
            int const status = alpaka::executeForEachAccTag(attempt);
            return hasRun ? status : 77;
        }
        catch(std::exception const& failure)
        {
            std::cerr << failure.what() << '\n';
            return EXIT_FAILURE;
        }
    }
}
