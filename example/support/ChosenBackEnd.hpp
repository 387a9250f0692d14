// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/parallel.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>

namespace example
{
    //! Calls `check(executor)` for the back end that ALPAKA_DEVICE names, or else the fastest, and returns the
    //! program's exit code: 0 if it returned true, 1 if not, and 77 ("skipped") if no back end has a device.
    template<typename TCheck>
    int onChosenBackEnd(TCheck const& check)
    {
        bool hasDevice = false;
        auto const attempt = [&]<typename TTag>(alpaka::Executor<TTag> const& ex)
        {
            hasDevice = true;
            std::printf("%s on %s\n", TTag::get_name().c_str(), alpaka::getName(ex.device()).c_str());
            return check(ex) ? EXIT_SUCCESS : EXIT_FAILURE;
        };
        try
        {
            return alpaka::withExecutor(attempt);
        }
        catch(std::exception const& failure)
        {
            bool const isSkipped = !hasDevice && alpaka::getDevCount(alpaka::Platform<alpaka::Executor<>>{}) == 0;
            std::fprintf(stderr, "%s%s\n", isSkipped ? "skipped: " : "", failure.what());
            return isSkipped ? 77 : EXIT_FAILURE;
        }
    }
}
