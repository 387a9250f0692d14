// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Loads and stores that name a cache policy. Here they are plain ones.

#include <alpaka/dialect/Qualifiers.hpp>

#include <type_traits>

#define ALPAKA_DETAIL_LOAD(name) \
    template<typename T> \
    __device__ T name(T const* address) \
    { \
        return *address; \
    }
#define ALPAKA_DETAIL_STORE(name) \
    template<typename T> \
    __device__ void name(T* address, std::type_identity_t<T> value) \
    { \
        *address = value; \
    }

ALPAKA_DETAIL_LOAD(__ldg)
ALPAKA_DETAIL_LOAD(__ldca)
ALPAKA_DETAIL_LOAD(__ldcg)
ALPAKA_DETAIL_LOAD(__ldcs)
ALPAKA_DETAIL_LOAD(__ldlu)
ALPAKA_DETAIL_STORE(__stwb)
ALPAKA_DETAIL_STORE(__stcg)
ALPAKA_DETAIL_STORE(__stcs)
ALPAKA_DETAIL_STORE(__stwt)

#undef ALPAKA_DETAIL_LOAD
#undef ALPAKA_DETAIL_STORE
