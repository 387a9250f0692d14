// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Symbols.hpp"

#include <memory>

namespace alpaka::lowering
{
    struct DeviceOptions
    {
        Symbols symbols;
        bool isOptimising;
        bool isChecked;
    };

    //! Turns the NVPTX IR that clang's front end has made into a CPU's, and moves it into the engine's module.
    void lowerDevice(std::unique_ptr<Module> device, Module& engine, DeviceOptions const& options);
}
