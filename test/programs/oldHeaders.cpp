// SPDX-License-Identifier: MPL-2.0

//! \file
//! A CPU program without alpaka.hpp's help at first: each old header has to bring the names that programs take from it.

// clang-format off
#include <alpaka/standalone/CpuSerial.hpp>
static_assert(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED == 1);

#include <alpaka/version.hpp>
static_assert(ALPAKA_VERSION_MAJOR == 2);

#include <alpaka/core/BoostPredef.hpp>
static_assert(BOOST_LANG_CUDA == 0 && BOOST_COMP_HIP == 0);

#include <alpaka/core/Config.hpp>
static_assert(ALPAKA_LANG_CUDA == 0);

#include <alpaka/core/Common.hpp>
ALPAKA_FN_ACC ALPAKA_FN_INLINE int answer() { return 42; }

#include <alpaka/core/Positioning.hpp>
using alpaka::origin::Grid, alpaka::unit::Elems, alpaka::hierarchy::Grids;

#include <alpaka/core/Interface.hpp>
using alpaka::interface::Implements;

#include <alpaka/core/Cuda.hpp>
#include <alpaka/core/Hip.hpp>

#include <alpaka/vec/Vec.hpp>
using alpaka::Vec, alpaka::DimInt;

#include <alpaka/intrinsic/Traits.hpp>
using alpaka::popcount, alpaka::ffs;

#include <alpaka/warp/Traits.hpp>
using alpaka::warp::getSize, alpaka::warp::ballot;

#include <alpaka/extent/Traits.hpp>
using alpaka::getExtents, alpaka::getWidth;

#include <alpaka/idx/Traits.hpp>
using alpaka::trait::GetIdx, alpaka::ConceptIdxGb;

#include <alpaka/idx/gb/IdxGbUniformCudaHipBuiltIn.hpp>
using alpaka::gb::IdxGbUniformCudaHipBuiltIn;

#include <alpaka/rand/RandPhiloxStateless.hpp>
using alpaka::rand::PhiloxStateless4x32x10Vector;

#include <alpaka/mem/buf/Traits.hpp>
using alpaka::allocBuf;

#include <alpaka/test/acc/TestAccs.hpp>
// clang-format on

int main()
{
    using Acc = alpaka::meta::Front<alpaka::test::EnabledAccs<DimInt<1>, int>>;
    alpaka::QueueCpuBlocking queue{alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0)};
    int result = 0;
    auto const kernel = [] ALPAKA_FN_ACC(Acc const&, int* out) { *out = answer(); };
    alpaka::exec<Acc>(queue, alpaka::WorkDivMembers<DimInt<1>, int>{1, 1, 1}, kernel, &result);
    return result == 42 ? 0 : 1;
}
