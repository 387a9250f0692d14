// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/Accelerator.hpp>
#include <alpaka/core/Meta.hpp>

//! Defines `Acc<Name>` so that using it is an error that says how to enable it.
//! Apart from that it works, on the CPU, so that no second error follows.
#define ALPAKA_DETAIL_DISABLED_ACCELERATOR(Name, macro) \
    template<typename TDim, typename TIdx> \
    class Acc##Name final \
        : public detail::cpu::Accelerator< \
              Acc##Name<TDim, TIdx>, \
              Tag##Name, \
              TDim, \
              TIdx, \
              detail::cpu::SerialBlocks, \
              detail::cpu::OneThread> \
    { \
        static_assert( \
            meta::DependentFalseType<TDim>::value, \
            "alpaka: Acc" #Name " is not enabled; define " #macro ", or link its CMake target"); \
\
    public: \
        using Acc##Name::Accelerator::Accelerator; \
    }
