// SPDX-License-Identifier: MPL-2.0

//! \file
//! The checks of the `simd` suite, for an instruction set that the suite is not built for.

#include "../simd/Checks.hpp"

#include <alpaka/backend/cpu/Math.hpp>

#include <cstdio>

int main()
{
    using alpaka::Simd;
    constexpr auto bytes = alpaka::detail::pack::cpuRegisterBytes;
    for(std::uint32_t seed = 0; seed != 200; ++seed)
        if(int const failure
           = simdTest::firstFailure<Simd<float, bytes / 4>, Simd<double, bytes / 8>>(alpaka::math::MathStdLib{}, seed))
        {
            std::printf("seed %u: pack %d fails line %d of Checks.hpp\n", seed, failure / 1000, failure % 1000);
            return 1;
        }
}
