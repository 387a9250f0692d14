// SPDX-License-Identifier: MPL-2.0

#pragma once

#ifndef ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED
#    define ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED 1
#endif
