// SPDX-License-Identifier: MPL-2.0

//! \file
//! Where the short interface meets the vendor's own tools.

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) && __has_include(<nvtx3/nvToolsExt.h>)
#    define ALPAKA_USE_NVTX
#endif

#include "parallel/Parallel.hpp"

#include <alpaka/api/host/launch/Exec.hpp>
#include <alpaka/interop.hpp>

#include <optional>
#include <string>
#include <thread>
#include <vector>

#ifdef ALPAKA_USE_NVTX
namespace
{
    std::vector<std::string> ranges;

    //! Does what a profiler does: it puts its own functions into NVTX's table.
    int listen(NvtxGetExportTableFunc_t exportTable)
    {
        NvtxFunctionTable table = nullptr;
        unsigned size = 0;
        auto const* const callbacks = static_cast<NvtxExportTableCallbacks const*>(exportTable(NVTX_ETID_CALLBACKS));
        callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &size);
        auto const push = [](char const* name) { return ranges.emplace_back(name), 0; };
        auto const pop = [] { return ranges.emplace_back("end"), 0; };
        *table[NVTX_CBID_CORE_RangePushA] = reinterpret_cast<NvtxFunctionPointer>(reinterpret_cast<void*>(+push));
        *table[NVTX_CBID_CORE_RangePop] = reinterpret_cast<NvtxFunctionPointer>(reinterpret_cast<void*>(+pop));
        return 1;
    }
}
#endif

namespace nativeTest
{
    using namespace alpaka;

    TEST_CASE("a profiler sees named ranges", "[executor]")
    {
#ifdef ALPAKA_USE_NVTX
        if(std::getenv("NVTX_INJECTION64_PATH") != nullptr)
            SKIP("another tool is listening to NVTX");
        InitializeInjectionNvtx2_fnptr = &listen;
        {
            ProfilerRange const outer{"step"};
            ProfilerRange const inner{"solve"};
        }
        CHECK(ranges == std::vector<std::string>{"step", "solve", "end", "end"});
#else
        SKIP("this build has no NVTX");
#endif
    }

    TEST_CASE("a full device gets the cache back, and so does a trim", "[cache][large][provokes-error]")
    {
        Executor const ex;
        trimCache(ex);
        auto const limit = cacheStatistics(ex).limitBytes;
        auto const tenth = getFreeMemBytes(ex.device()) / 10;
        setCacheLimit(ex, 10 * tenth);
        alloc<char>(ex, 6 * tenth);
        CHECK(getFreeMemBytes(ex.device()) < 5 * tenth);
        CHECK_NOTHROW(alloc<char>(ex, 7 * tenth));
        CHECK_NOTHROW(allocBuf<char, std::size_t>(ex.device(), 6 * tenth));
        CHECK_THROWS_WITH(alloc<char>(ex, 2 * getMemBytes(ex.device())), ContainsSubstring("cannot allocate"));
        alloc<char>(ex, 6 * tenth);
        trimCache(ex);
        CHECK(getFreeMemBytes(ex.device()) > 9 * tenth);
        setCacheLimit(ex, limit);
    }

    struct Increment
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int* count) const
        {
            atomicAdd(acc, count, 1);
        }
    };

    struct IncrementEarly : Increment
    {
    };
}

template<>
struct alpaka::trait::AllowsDependentLaunch<nativeTest::IncrementEarly> : std::true_type
{
};

namespace nativeTest
{
    using TApi = boost::mp11::mp_front<Executor<>::Device>;
    using Acc = Executor<>::Acc<DimInt<1>, int>;

    WorkDivMembers<DimInt<1>, int> const twoBlocks{2, 1, 1};

    TEST_CASE("a graph takes native calls and cooperative launches", "[graph]")
    {
        Executor const ex;
        auto count = upload(ex, {7});
        auto const work = [&]
        {
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(
                TApi::memsetAsync(count.data(), 0, sizeof(int), getNativeHandle(ex.queue())));
            exec<Acc>(ex, twoBlocks, Increment{}, count.data());
            execCooperative<Acc>(ex, twoBlocks, Increment{}, count.data());
            exec<Acc>(ex, twoBlocks, Increment{}, count.data());
        };
        Graph const graph{ex, work};
        CHECK(download(ex, count)[0] == 7);
        graph.replay();
        graph.replay();
        CHECK(download(ex, count)[0] == 6);
    }

    TEST_CASE("a launch is dependent just where the kernel allows it, and its code waits", "[exec]")
    {
#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) && CUDART_VERSION >= 13000
        Executor const ex;
        auto count = upload(ex, {0});
        auto const isDependent = [&](auto const& submit)
        {
            auto* const stream = getNativeHandle(ex.queue());
            cudaGraph_t graph = nullptr;
            REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed) == cudaSuccess);
            submit();
            submit();
            REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);

            cudaGraphNode_t from = nullptr;
            cudaGraphNode_t to = nullptr;
            cudaGraphEdgeData edge{};
            std::size_t edges = 1;
            REQUIRE(cudaGraphGetEdges(graph, &from, &to, &edge, &edges) == cudaSuccess);
            CHECK(cudaGraphDestroy(graph) == cudaSuccess);
            return edge.type == cudaGraphDependencyTypeProgrammatic;
        };
        bool const waits = getFunctionAttributes<Acc>(ex.device(), Increment{}, count.data()).asmVersion >= 90;
        bool const isPossible = waits && detail::numberFromEnvironment("ALPAKA_DEPENDENT_LAUNCH", 1, 0, 1) != 0;
        CHECK_FALSE(isDependent([&] { exec<Acc>(ex, twoBlocks, Increment{}, count.data()); }));
        CHECK_FALSE(isDependent([&] { reduceInto(ex, span(count), span(count), 0, std::plus<int>{}); }));
        CHECK(isDependent([&] { exec<Acc>(ex, twoBlocks, IncrementEarly{}, count.data()); }) == isPossible);
        CHECK(isDependent([&] { reduceInto(ex, span(count), span(count), 0); }) == isPossible);
#else
        SKIP("it reads a graph's edges as CUDA 13 gives them");
#endif
    }

    using interop::adopt;
    using interop::borrow;
    using interop::getNative;

    static_assert(std::is_same_v<interop::Native<TApi, interop::Queue>, TApi::Stream_t>);
    static_assert(std::is_same_v<interop::Native<TApi, interop::Module>, TApi::Driver::Module_t>);

    //! Lets a dependent launch begin at once, and writes only much later.
    __global__ void addLate(int* count, int amount)
    {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
        asm volatile("griddepcontrol.launch_dependents;");
#endif
        int const before = *count;
        for(auto const start = clock64(); clock64() - start < 2'000'000;)
            ;
        *count = 10 * before + amount;
    }

    TEST_CASE("native work keeps its place between kernels, host tasks and the cache's reuse", "[interop]")
    {
        Executor const ex;
        auto const native
            = [](TApi::Stream_t stream, int* count, int amount) { addLate<<<1, 1, 0, stream>>>(count, amount); };
        auto count = allocPinned<int>(ex, 1);
        auto const work = [&]
        {
            enqueue(ex, [&] { count[0] = 1; });
            exec<Acc>(ex, twoBlocks, Increment{}, count.data());
            interop::enqueueNative(ex, native, count, 4);
            exec<Acc>(ex, twoBlocks, IncrementEarly{}, count.data());
        };
        work();
        wait(ex);
        CHECK(std::exchange(count[0], 0) == 36);
        Graph const graph{ex, work};
        graph.replay();
        wait(ex);
        CHECK(count[0] == 36);

        // Another executor's block goes back to that one's cache, which must not reuse it under this queue's kernel.
        Executor const other{ex.device()};
        auto dropped = std::optional{upload(other, {0})};
        wait(other);
        interop::enqueueNative(ex, native, *dropped, 4);
        dropped.reset();
        auto const next = upload(other, {5});
        wait(ex);
        CHECK(download(other, next)[0] == 5);
    }

    struct ReadOnlyCopy
    {
        ALPAKA_FN_HOST_ACC void operator()(int, int* __restrict__ to, int const* __restrict__ from) const
        {
#ifdef __CUDA_ARCH__
            *to = __ldg(from);
#else
            *to = *from;
#endif
        }
    };

    TEST_CASE("a read-only load sees what a kernel wrote long after it admitted its successor", "[exec]")
    {
        Executor const ex;
        auto count = upload(ex, {0});
        auto seen = alloc<int>(ex, 4);
        for(int round = 0; round != 4; ++round)
        {
            addLate<<<1, 1, 0, getNative(ex)>>>(count.data(), 1);
            forEach(ex, 1, ReadOnlyCopy{}, seen.data() + round, std::as_const(count).data());
        }
        CHECK(download(ex, seen) == std::vector{1, 11, 111, 1111});
    }

    TEST_CASE("the vendor's objects become ours, and ours are the vendor's", "[interop][provokes-error]")
    {
        auto const device = borrow<interop::Device>(Platform<Acc>{}, 0);
        auto const context = interop::getContext(device);
        TApi::Driver::Context_t retained = nullptr;
        REQUIRE(TApi::Driver::primaryCtxRetain(&retained, getNative(device)) == TApi::Driver::success);
        CHECK(getNative(context) == retained);
        CHECK(adopt<interop::Context>(device, retained) == context);

        TApi::Stream_t stream = nullptr;
        TApi::Event_t event = nullptr;
        void* memory = nullptr;
        ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(TApi::streamCreateWithFlags(&stream, TApi::streamNonBlocking));
        ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(TApi::eventCreateWithFlags(&event, 0U));
        ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(TApi::malloc(&memory, sizeof(int)));
        auto const use = [&](auto queue, auto done, auto count)
        {
            CHECK((getNative(queue) == stream && getNative(done) == event && getNative(count) == memory));
            Executor const ex{queue};
            memset(ex, count, 0);
            addLate<<<1, 1, 0, stream>>>(count.data(), 4);
            exec<Acc>(ex, twoBlocks, Increment{}, count.data());
            enqueue(ex, done);
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(TApi::eventSynchronize(event));
            CHECK(download(Executor{device}, count)[0] == 6);
        };
        use(borrow<interop::Queue>(device, stream),
            borrow<interop::Event>(device, event),
            borrow<interop::Buffer, int>(device, memory, 1));
        CHECK(TApi::streamSynchronize(stream) == TApi::success);
        CHECK_THROWS_WITH(
            (adopt<interop::Buffer, char>(device, memory, 1 << 30)), ContainsSubstring("and the allocation has"));
        CHECK_THROWS_WITH(
            adopt<interop::Buffer>(device, static_cast<char*>(memory) + 1, 1), ContainsSubstring("lies inside"));
        use(adopt<interop::Queue>(device, stream),
            adopt<interop::Event>(device, event),
            adopt<interop::Buffer, int>(device, memory, 1));
        CHECK_THROWS_WITH((borrow<interop::Buffer, int>(device, memory, 1)), ContainsSubstring("no address in a GPU"));

        CHECK_THROWS_WITH(
            borrow<interop::Queue>(device, reinterpret_cast<TApi::Stream_t>(2)), ContainsSubstring("per-thread"));

        Executor const onDefault{borrow<interop::Queue>(device, nullptr)};
        auto count = upload(onDefault, {1});
        addLate<<<1, 1>>>(count.data(), 4);
        exec<Acc>(onDefault, twoBlocks, Increment{}, count.data());
        CHECK(getNative(onDefault) == nullptr);
        CHECK(download(onDefault, borrow<interop::Buffer>(device, count.data(), 1))[0] == 16);
        CHECK_THROWS_WITH(
            borrow<interop::Buffer>(device, allocPinned<int>(onDefault, 1).data(), 1), ContainsSubstring("createView"));
    }

    //! `step(short factor, int* cells, int lastShared)` sets cells[4 * y + x] to factor * itself + 10 * y + x, where y
    //! is the block's and x the thread's. It also writes the byte `lastShared` of the dynamic shared memory.
    constexpr char const* stepPtx = R"(
        .version 7.0
        .target sm_70
        .address_size 64
        .extern .shared .align 4 .b8 dynamic[];
        .visible .entry step(.param .u16 factor, .param .u64 cells, .param .u32 lastShared) .maxntid 64
        {
            .reg .s32 x, y, f, i, v, s, t;
            .reg .u64 p;
            mov.u32 x, %tid.x;
            mov.u32 y, %ctaid.y;
            ld.param.s16 f, [factor];
            ld.param.u64 p, [cells];
            ld.param.u32 s, [lastShared];
            mad.lo.s32 i, y, 4, x;
            mad.wide.u32 p, i, 4, p;
            ld.s32 v, [p];
            mad.lo.s32 v, v, f, x;
            mad.lo.s32 v, y, 10, v;
            st.s32 [p], v;
            mov.u32 t, dynamic;
            add.u32 t, t, s;
            st.volatile.shared.u8 [t], v;
            ret;
        })";

    TEST_CASE("a module's kernel runs among ours, in a graph and from any thread", "[interop][provokes-error]")
    {
        if(!std::is_same_v<TApi::Stream_t, interop::Native<ApiCudaRt, interop::Queue>>)
            SKIP("the test's module is PTX");
        Executor const ex;
        auto cells = upload(ex, std::vector<int>(8, 1));
        auto const step = [&](auto const& kernel, int sharedBytes = 1)
        { launch(ex, Vec{2, 1}, Vec{1, 4}, SharedBytes{sharedBytes}, kernel, short{2}, cells, sharedBytes - 1); };

        auto const work = [&]
        {
            exec<Acc>(ex, twoBlocks, Increment{}, cells.data());
            step(interop::loadModule(ex, stepPtx).kernel("step"));
            exec<Acc>(ex, twoBlocks, Increment{}, cells.data());
        };
        work();
        CHECK(download(ex, cells) == std::vector{8, 3, 4, 5, 12, 13, 14, 15});
        Graph const graph{ex, work};
        graph.replay();
        CHECK(download(ex, cells) == std::vector{22, 7, 10, 13, 34, 37, 40, 43});

        auto const loaded = interop::loadModule(ex, stepPtx);
        auto const kernel = borrow<interop::Module>(ex, getNative(loaded)).kernel("step");
        memset(ex, cells, 0);
        std::thread{[&] { step(kernel); }}.join();
        step(kernel, static_cast<int>(maxSharedBytes(ex)));
        CHECK(download(ex, cells) == std::vector{0, 3, 6, 9, 30, 33, 36, 39});

        CHECK_THROWS_WITH(loaded.kernel("stop"), ContainsSubstring("no kernel \"stop\""));
        CHECK_THROWS_WITH(launch(ex, 1, 1, kernel), ContainsSubstring("takes 3 arguments, not 0"));
        CHECK_THROWS_WITH(launch(ex, 1, 1, kernel, 2, cells, 0), ContainsSubstring("2 bytes as argument 1, not 4"));
        CHECK_THROWS_WITH(launch(ex, 1, 65, kernel, short{}, cells, 0), ContainsSubstring("allows 64 threads"));
        CHECK_THROWS_WITH(
            interop::loadModule(ex, ".version 7.0\n.target sm_70\nnonsense"), ContainsSubstring("line 3"));
        CHECK_NOTHROW(wait(ex));
    }

    TEST_CASE("the driver's own memory and contexts", "[interop][provokes-error]")
    {
#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
        using detail::gpu::findInDriver;
        Executor const ex;
        auto const primary = interop::getContext(ex);
        CUdeviceptr address = 0;
        REQUIRE(findInDriver<decltype(cuMemAlloc)>("cuMemAlloc")(&address, sizeof(int)) == CUDA_SUCCESS);
        auto count = adopt<interop::Buffer, int>(ex, address, 1);
        CHECK(getNative<ApiCudaDriver>(count) == address);
        memset(ex, count, 0);
        exec<Acc>(ex, twoBlocks, Increment{}, count.data());
        CHECK(download(ex, count)[0] == 2);

        void* pooled = nullptr;
        void* managed = nullptr;
        REQUIRE(cudaMallocAsync(&pooled, 24, getNative(ex)) == cudaSuccess);
        REQUIRE(cudaMallocManaged(&managed, 24) == cudaSuccess);
        for(void* const memory : {pooled, managed})
            CHECK_NOTHROW(memset(ex, adopt<interop::Buffer, int>(ex, memory, Vec{2, 2}, 16), 0));

        CUcontext current = nullptr;
        REQUIRE(findInDriver<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent")(&current) == CUDA_SUCCESS);
        CHECK(borrow<interop::Context>(ex, current) == primary);
        REQUIRE(
            findInDriver<CUresult(CUcontext*, unsigned, CUdevice)>("cuCtxCreate", 3020)(&current, 0, 0)
            == CUDA_SUCCESS);

        // What is of another context is as foreign as what is of another device.
        CUevent event = nullptr;
        CUmodule code = nullptr;
        REQUIRE(findInDriver<decltype(cuEventCreate)>("cuEventCreate")(&event, 0) == CUDA_SUCCESS);
        REQUIRE(findInDriver<decltype(cuModuleLoadData)>("cuModuleLoadData")(&code, stepPtx) == CUDA_SUCCESS);
        CHECK_THROWS_WITH(adopt<interop::Context>(ex, current), ContainsSubstring("not the primary one"));
        CHECK_THROWS_WITH(enqueue(ex, borrow<interop::Event>(ex, event)), ContainsSubstring("recording an event"));
        CHECK_THROWS_WITH(
            launch(ex, 1, 1, borrow<interop::Module>(ex, code).kernel("step"), short{}, count, 0),
            ContainsSubstring("cannot be launched on device 0"));
        CHECK(findInDriver<decltype(cuCtxDestroy)>("cuCtxDestroy")(current) == CUDA_SUCCESS);
#else
        SKIP("HIP has no types of a driver");
#endif
    }
}
