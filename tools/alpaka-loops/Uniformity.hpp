// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Finds the values that are the same in all threads of a group, and proves that its threads meet at the same cuts.

#include "Cuts.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace alpaka::loops
{
    //! It knows only of the values from which a cut can be reached, since only those can cross one.
    class Uniformity
    {
    public:
        //! Notes in each cut whether it is masked. Declines if threads may wait at different cuts.
        [[nodiscard]] static Expected<Uniformity> of(Cuts& cuts);

        [[nodiscard]] bool varies(Value const* value) const
        {
            return m_varying.contains(value) || isPrivateMemory(value);
        }

        //! Tells it of a new value.
        void setVarying(Value const* value)
        {
            m_varying.insert(value);
        }

    private:
        class Analysis;

        SmallPtrSet<Value const*, 32> m_varying;
    };
}
