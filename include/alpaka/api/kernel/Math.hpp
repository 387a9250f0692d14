// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Math functions, constants and complex numbers for kernels.

#include <alpaka/api/kernel/math/Complex.hpp>
#include <alpaka/api/kernel/math/ComplexFunctions.hpp>
#include <alpaka/api/kernel/math/Constants.hpp>
#include <alpaka/api/kernel/math/FloatEqual.hpp>
#include <alpaka/api/kernel/math/Functions.hpp>
