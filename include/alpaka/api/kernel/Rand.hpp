// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Random numbers for kernels.

#include <alpaka/api/kernel/rand/Distributions.hpp>
#include <alpaka/api/kernel/rand/Engines.hpp>
#include <alpaka/api/kernel/rand/HostEngines.hpp>
#include <alpaka/api/kernel/rand/Philox.hpp>
#include <alpaka/api/kernel/rand/PhiloxStateless.hpp>
