// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Arrays to and from other libraries, without a copy. It needs DLPack's header, 0.6 or later.

#include <alpaka/interop/dlpack/Export.hpp>
#include <alpaka/interop/dlpack/Import.hpp>
#include <alpaka/interop/dlpack/Types.hpp>
