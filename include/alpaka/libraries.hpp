// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Matrix products and Fourier transforms of spans, in queue order, by the vendors' libraries. The CMake target of each
//! library defines its macro.

#include <alpaka/libraries/Fft.hpp>
#include <alpaka/libraries/Gemm.hpp>
#include <alpaka/tile.hpp>

#ifdef ALPAKA_USE_CBLAS
#    include <alpaka/libraries/vendor/Cblas.hpp>
#endif
#ifdef ALPAKA_USE_FFTW
#    include <alpaka/libraries/vendor/Fftw.hpp>
#endif
#ifdef ALPAKA_USE_CUBLAS
#    include <alpaka/libraries/vendor/Cublas.hpp>
#endif
#ifdef ALPAKA_USE_CUFFT
#    include <alpaka/libraries/vendor/Cufft.hpp>
#endif
