// SPDX-License-Identifier: MPL-2.0

//! \file
//! A correct program, unless one of the macros below is defined. CMakeLists.txt has the error that each must give.

#define ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED

#include <alpaka/alpaka.hpp>
#if defined(FOR_EACH_ARGUMENTS) || defined(FOR_EACH_CAPTURE) || defined(TRUNCATING_INIT) || defined(NARROW_SCAN) \
    || defined(NARROW_OPERATOR) || defined(NARROW_RECEIVER) || defined(STRIDED_SCAN) || defined(AXIS_RANK) \
    || defined(TEAM_ARGUMENTS)
#    include <alpaka/parallel.hpp>
#endif
#if defined(TILE_ARGUMENTS) || defined(TILE_PRODUCT) || defined(TILE_BROADCAST)
#    include <alpaka/tile.hpp>

struct WithTiles
{
    void operator()(auto const& team, int, int) const
    {
        auto square = alpaka::tile::filled<32, 32>(team, 0.F);
        auto const narrow = alpaka::tile::filled<32, 16>(team, 0.F);
#    ifdef TILE_PRODUCT
        alpaka::tile::multiplyAdd(square, narrow, square);
#    else
        square = square + narrow;
#    endif
    }
};
#endif
#ifdef TEXEL_TYPE
#    include <alpaka/texture.hpp>
#endif

#ifdef UNDECLARED_TWIN
#    include <alpaka/mixed.hpp>
alpaka::DeviceType<struct Undeclared>* twin;
#endif

#ifdef INCOMPLETE_BACK_END
struct AccWithoutLauncher
    : alpaka::detail::cpu::Accelerator<
          AccWithoutLauncher,
          alpaka::TagCpuSerial,
          alpaka::DimInt<1>,
          int,
          alpaka::detail::cpu::SerialBlocks,
          alpaka::detail::cpu::OneThread>
{
    struct Launcher : Accelerator::Launcher
    {
        static void launch();
    };
};

static_assert(alpaka::detail::contract::check<AccWithoutLauncher>());
#endif

using One = alpaka::DimInt<1>;
#ifdef DISABLED_BACK_END
using Acc = alpaka::AccCpuThreads<One, int>;
#else
using Acc = alpaka::AccCpuSerial<One, int>;
#endif

struct Kernel
{
    template<typename TAcc>
#if defined(MUTABLE_KERNEL)
    ALPAKA_FN_ACC void operator()(TAcc const&, float*)
    {
    }
#elif defined(KERNEL_RETURNS_VALUE)
    ALPAKA_FN_ACC float operator()(TAcc const&, float* x) const
    {
        return *x;
    }
#elif defined(COMPLEX_ATOMIC)
    ALPAKA_FN_ACC void operator()(TAcc const& acc, float*) const
    {
        std::complex<double> sum;
        alpaka::atomicAdd(acc, &sum, 1.0);
    }
#else
    ALPAKA_FN_ACC void operator()(TAcc const& acc, float* x) const
    {
        alpaka::atomicAdd(acc, x, 1.0F);
    }
#endif
};

int main()
{
    auto const device = alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
    alpaka::QueueCpuBlocking queue{device};
    auto buffer = alpaka::allocBuf<float, int>(device, 1);
    alpaka::WorkDivMembers<One, int> const workDiv{1, 1, 1};

#if defined(WRONG_ARGUMENT_TYPE)
    alpaka::exec<Acc>(queue, workDiv, Kernel{}, 1.0);
#elif defined(BUFFER_FOR_POINTER)
    alpaka::exec<Acc>(queue, workDiv, Kernel{}, buffer);
#elif defined(LAUNCH_DIMENSION)
    alpaka::exec<alpaka::AccCpuSerial<alpaka::DimInt<2>, int>>(queue, workDiv, Kernel{}, buffer.data());
#elif defined(FOR_EACH_ARGUMENTS)
    alpaka::forEach(alpaka::Executor{queue}, 1, [](int, float*) {}, buffer);
#elif defined(FOR_EACH_CAPTURE)
    alpaka::forEach(alpaka::Executor{queue}, 1, [buffer](int) {});
#elif defined(TEAM_ARGUMENTS)
    alpaka::forEachTeam(alpaka::Executor{queue}, 1, [](int, alpaka::Span<float>) {}, buffer);
#elif defined(TILE_ARGUMENTS)
    forEachTile(alpaka::Executor{queue}, alpaka::Vec{1, 1}, alpaka::tile::Shape<float>{}, WithTiles{}, buffer);
#elif defined(TILE_PRODUCT) || defined(TILE_BROADCAST)
    forEachTile(alpaka::Executor{queue}, alpaka::Vec{1, 1}, alpaka::tile::Shape<float>{}, WithTiles{});
#elif defined(TRUNCATING_INIT)
    alpaka::forEachReduce(alpaka::Executor{queue}, 1, 0, alpaka::Plus{}, [](int i) { return i * 0.5; });
#elif defined(NARROW_SCAN)
    alpaka::inclusiveScan(alpaka::Executor{queue}, buffer, alpaka::Span<double>{});
#elif defined(STRIDED_SCAN)
    alpaka::inclusiveScan(alpaka::Executor{queue}, buffer, alpaka::reversed(buffer));
#elif defined(AXIS_RANK)
    alpaka::reduceAlong(alpaka::Executor{queue}, buffer, alpaka::Span<float>{}, 0, 0.F);
#elif defined(NARROW_OPERATOR)
    alpaka::reduce(alpaka::Executor{queue}, alpaka::Span<long>{}, 0L, [](long a, int b) { return a + b; });
#elif defined(NARROW_RECEIVER)
    alpaka::reduceInto(alpaka::Executor{queue}, [](int) {}, alpaka::Span<long>{}, 0);
#elif defined(TEXEL_TYPE)
    alpaka::allocTexture<double>(device, 1);
#elif defined(COPY_DIMENSION)
    alpaka::memcpy(queue, buffer, alpaka::allocBuf<float, int>(device, alpaka::Vec{1, 1}));
#elif defined(COPY_ELEMENT_TYPE)
    alpaka::memcpy(queue, buffer, alpaka::allocBuf<int, int>(device, 1));
#elif defined(CONST_DESTINATION)
    alpaka::memcpy(queue, std::as_const(buffer), buffer);
#else
    alpaka::memset(queue, buffer, 0);
    alpaka::exec<Acc>(queue, workDiv, Kernel{}, buffer.data());
#endif
}
