// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Gives each kernel the `CompiledKernel` through which the runtime launches it. The engine has a pattern for each of
//! its functions, which calls a kernel that does not exist.

#include "Symbols.hpp"

#include <string>
#include <vector>

namespace alpaka::lowering
{
    struct KernelEntry
    {
        std::string name; //!< As a person would write it.
        std::string symbol; //!< Of its CompiledKernel.
        bool mayWait;
    };

    //! In the order of the module.
    [[nodiscard]] std::vector<KernelEntry> describeKernels(Module const& device, Symbols const& symbols);

    //! Lists the kernels in a variable, since the linker drops what nothing uses.
    void keepUntilEntriesExist(Module& device);

    //! \pre The device's module has been linked into the engine's.
    void addEntries(Module& module, ArrayRef<KernelEntry> kernels);
}
