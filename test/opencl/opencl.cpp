// SPDX-License-Identifier: MPL-2.0

#include "support/Catch.hpp"

#include <alpaka/rtc.hpp>

#ifdef ALPAKA_TEST_POCL
#    include "Agreement.hpp"
#endif

#if ALPAKA_MODE_NO_GPU
#    include "FrontEnd.hpp"
#endif
