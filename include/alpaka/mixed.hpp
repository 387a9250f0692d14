// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! For code that both a host compiler and a GPU compiler build. A host compiler needs no vendor's header for it.

#include <alpaka/backend/Mode.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/mixed/Twins.hpp>
