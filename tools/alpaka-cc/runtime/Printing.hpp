// SPDX-License-Identifier: MPL-2.0

#pragma once

namespace alpaka::detail::dialect
{
    //! Passes on to stdout what kernels have printed.
    void flushKernelOutput();
}
