// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) \
    do \
    { \
        if(hipError_t const error = call; error != hipSuccess) \
        { \
            printf("line %d: %s\n", __LINE__, hipGetErrorString(error)); \
            exit(1); \
        } \
    } while(false)
