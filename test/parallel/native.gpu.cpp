// SPDX-License-Identifier: MPL-2.0

//! \file
//! Where the short interface meets the vendor's own tools.

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) && __has_include(<nvtx3/nvToolsExt.h>)
#    define ALPAKA_USE_NVTX
#endif

#include "parallel/Parallel.hpp"

#include <alpaka/api/host/launch/Exec.hpp>

#include <string>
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

    using Acc = Executor<>::Acc<DimInt<1>, int>;

    WorkDivMembers<DimInt<1>, int> const twoBlocks{2, 1, 1};

    TEST_CASE("a graph takes native calls and cooperative launches", "[graph]")
    {
        using TApi = boost::mp11::mp_front<Executor<>::Device>;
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

    TEST_CASE("a launch is dependent just where the kernel's code waits", "[exec]")
    {
#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) && CUDART_VERSION >= 13000
        Executor const ex;
        auto count = upload(ex, {0});
        auto* const stream = getNativeHandle(ex.queue());
        cudaGraph_t graph = nullptr;
        REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed) == cudaSuccess);
        exec<Acc>(ex, twoBlocks, Increment{}, count.data());
        exec<Acc>(ex, twoBlocks, Increment{}, count.data());
        REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);

        cudaGraphNode_t from = nullptr;
        cudaGraphNode_t to = nullptr;
        cudaGraphEdgeData edge{};
        std::size_t edges = 1;
        REQUIRE(cudaGraphGetEdges(graph, &from, &to, &edge, &edges) == cudaSuccess);
        bool const waits = getFunctionAttributes<Acc>(ex.device(), Increment{}, count.data()).asmVersion >= 90;
        bool const isAllowed = detail::numberFromEnvironment("ALPAKA_DEPENDENT_LAUNCH", 1, 0, 1) != 0;
        CHECK((edge.type == cudaGraphDependencyTypeProgrammatic) == (waits && isAllowed));
        CHECK(cudaGraphDestroy(graph) == cudaSuccess);
#else
        SKIP("it reads a graph's edges as CUDA 13 gives them");
#endif
    }
}
