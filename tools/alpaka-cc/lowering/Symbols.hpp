// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The names by which a file's two objects reach each other, and by which device code reaches another file's.
//!
//! A function may have one mangled name and two bodies, so the device's gets a suffix. A `__device__` variable exists
//! once: the device's object defines it, and the host's uses that definition.

#include "Engine.hpp"

#include <string>

namespace alpaka::lowering
{
    struct Symbols
    {
        //! For a kernel's entries, a variable or a texture reference, given its name in the device's module.
        [[nodiscard]] std::string betweenSides(StringRef name) const;

        //! For a variable that the device's module defines.
        [[nodiscard]] std::string ofVariable(GlobalVariable const& variable) const;

        //! Renames what the device's module defines and needs, and hides all that no other object may use.
        void renameAll(Module& device) const;

        StringRef fileId;
        bool isRelocatable;

    private:
        [[nodiscard]] bool isOneForAllFiles(GlobalVariable const& variable) const;
        void rename(GlobalVariable& variable) const;
    };

    //! Whether the host may reach this variable of the device's module. clang itself counts only the uses that it sees
    //! while `__CUDA_ARCH__` is defined.
    [[nodiscard]] bool isKnownToHost(GlobalVariable const& variable);

    //! Keeps those variables through all optimisation, and marks them for `renameAll`.
    void keepVariablesOfHost(Module& device);

    //! Whether device code in other files may call this function.
    [[nodiscard]] bool isExported(Function const& function);
}
