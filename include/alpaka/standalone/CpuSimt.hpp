// SPDX-License-Identifier: MPL-2.0

#pragma once

#ifndef ALPAKA_ACC_CPU_SIMT_ENABLED
#    define ALPAKA_ACC_CPU_SIMT_ENABLED 1
#endif
