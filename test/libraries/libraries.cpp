// SPDX-License-Identifier: MPL-2.0

#include "Fft.hpp"
#include "Gemm.hpp"
