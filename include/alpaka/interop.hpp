// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! CUDA's and HIP's own objects, in both directions. It needs no vendor's header, and agrees with any.

#include <alpaka/interop/Borrow.hpp>
#include <alpaka/interop/Context.hpp>
#include <alpaka/interop/EnqueueNative.hpp>
#include <alpaka/interop/Launch.hpp>
#include <alpaka/interop/Module.hpp>
#include <alpaka/interop/Native.hpp>
