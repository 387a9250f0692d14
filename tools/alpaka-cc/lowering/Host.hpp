// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Symbols.hpp"

namespace alpaka::lowering
{
    //! clang's host side registers its kernels and variables with a GPU's runtime, by their names on the device. This
    //! replaces those calls by references to the device's object.
    void connectHost(Module& host, Module const& device, Symbols const& symbols);
}
