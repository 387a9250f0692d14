// SPDX-License-Identifier: MPL-2.0

//! \file
//! The SYCL back end beside hand-written SYCL, in the same queue and on the same memory. Where SYCL has several good
//! ways to write a kernel, each is a contender, and the one that was fastest on the CPU device comes first.

#include "Harness.hpp"

#include <alpaka/alpaka.hpp>
#include <alpaka/interop.hpp>
#include <alpaka/parallel.hpp>

#include <sycl/sycl.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace
{
    using namespace bench;
    using Executor = alpaka::Executor<>;
    using Extent = alpaka::Vec<alpaka::DimInt<2>, int>;

    template<std::size_t TDimensions>
    using Acc = Executor::Acc<alpaka::DimInt<TDimensions>, int>;

    constexpr int tile = 16;

    //! Small integers, so that every sum is exact.
    float entry(std::size_t index)
    {
        return static_cast<float>(index * 7 % 5) - 2;
    }

    template<typename TIdx>
    float smoothed(float const* in, std::ptrdiff_t side, TIdx y, TIdx x)
    {
        float const* const at = in + y * side + x;
        return 0.25F * (at[-side] + at[-1] + at[1] + at[side]);
    }

    struct Triad
    {
        void operator()(auto const& acc, int n, float* out, float const* x, float const* y) const
        {
            for(auto const i : alpaka::uniformElements(acc, n))
                out[i] = x[i] + 3 * y[i];
        }
    };

    struct Stencil
    {
        void operator()(auto const& acc, int side, float* out, float const* in) const
        {
            auto const [y, x] = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
            out[std::ptrdiff_t{y} * side + x] = smoothed(in, side, y, x);
        }
    };

    struct TiledProduct
    {
        void operator()(auto const& acc, std::size_t n, float* c, float const* a, float const* b) const
        {
            auto& left = alpaka::declareSharedVar<float[tile][tile], 0>(acc);
            auto& right = alpaka::declareSharedVar<float[tile][tile], 1>(acc);
            auto const [y, x] = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc);
            auto const [row, column] = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
            float sum = 0;
            for(std::size_t first = 0; first < n; first += tile)
            {
                left[y][x] = a[row * n + first + x];
                right[y][x] = b[(first + y) * n + column];
                alpaka::syncBlockThreads(acc);
                for(int k = 0; k != tile; ++k)
                    sum += left[y][k] * right[k][x];
                alpaka::syncBlockThreads(acc);
            }
            c[row * n + column] = sum;
        }
    };

    void tiledProductTwin(sycl::queue& queue, std::size_t n, float* c, float const* a, float const* b)
    {
        auto const kernel = [=](sycl::nd_item<2> item) [[sycl::reqd_work_group_size(tile, tile)]]
        {
            using sycl::ext::oneapi::group_local_memory_for_overwrite;
            auto& left = *group_local_memory_for_overwrite<float[tile][tile]>(item.get_group());
            auto& right = *group_local_memory_for_overwrite<float[tile][tile]>(item.get_group());
            std::size_t const y = item.get_local_id(0);
            std::size_t const x = item.get_local_id(1);
            std::size_t const row = item.get_global_id(0);
            std::size_t const column = item.get_global_id(1);
            float sum = 0;
            for(std::size_t first = 0; first < n; first += tile)
            {
                left[y][x] = a[row * n + first + x];
                right[y][x] = b[(first + y) * n + column];
                sycl::group_barrier(item.get_group());
                for(int k = 0; k != tile; ++k)
                    sum += left[y][k] * right[k][x];
                sycl::group_barrier(item.get_group());
            }
            c[row * n + column] = sum;
        };
        queue.parallel_for(sycl::nd_range<2>{{n, n}, {tile, tile}}, kernel);
    }

    //! Each sub-group sums a run of the array, with four sums a lane. The last to finish writes the result.
    class SumTwin
    {
    public:
        explicit SumTwin(sycl::queue const& queue) : m_queue(queue)
        {
            m_queue.memset(m_state.get(), 0, sizeof(State));
        }

        //! \pre `n` is a multiple of 2^16.
        void operator()(std::size_t n, float* result, float const* in)
        {
            auto const kernel
                = [=, share = n / m_groups, groups = m_groups, state = m_state.get()](sycl::nd_item<1> item)
                      [[sycl::reqd_sub_group_size(lanes)]]
            {
                float const* const own = in + item.get_group(0) * share + item.get_local_id(0);
                float partial[sums] = {};
                for(std::size_t first = 0; first != share; first += sums * lanes)
                    for(std::size_t k = 0; k != sums; ++k)
                        partial[k] += own[first + k * lanes];
                float const sum = (partial[0] + partial[1]) + (partial[2] + partial[3]);
                float const total = sycl::reduce_over_group(item.get_sub_group(), sum, sycl::plus<>{});
                if(item.get_local_id(0) != 0)
                    return;
                Atomic<float>{state->total} += total;
                if(++Atomic<unsigned>{state->arrivals} == groups)
                    *result = std::exchange(*state, {}).total;
            };
            m_queue.parallel_for(sycl::nd_range<1>{m_groups * lanes, lanes}, kernel);
        }

    private:
        static constexpr std::size_t lanes = 16;
        static constexpr std::size_t sums = 4;

        template<typename T>
        using Atomic = sycl::atomic_ref<T, sycl::memory_order::acq_rel, sycl::memory_scope::device>;

        struct State
        {
            float total;
            unsigned arrivals;
        };

        sycl::queue m_queue;
        std::size_t m_groups = std::min<std::size_t>(
            std::bit_ceil(8 * m_queue.get_device().get_info<sycl::info::device::max_compute_units>()),
            1024);
        std::shared_ptr<State> m_state{
            sycl::malloc_device<State>(1, m_queue),
            [queue = m_queue](State* state) { sycl::free(state, queue); }};
    };

    class SyclBenchmarks
    {
    public:
        explicit SyclBenchmarks(Harness& harness) : m_harness(harness)
        {
            harness.begin(alpaka::getName(m_ex));
            for(std::size_t i = 0; i != m_entries.size(); ++i)
                m_entries[i] = entry(i);
            alpaka::memcpy(m_ex, m_x, m_entries);
            alpaka::memcpy(m_ex, m_y, m_entries);
        }

        void run()
        {
            for(int const n : {capacity, 1 << 18})
                triad(n);
            stencil();
            product();
            for(int const n : {capacity, 1 << 18})
                sum(n);
            launch();
        }

    private:
        static constexpr int capacity = 1 << 25;

        Contender contender(std::string name, auto step)
        {
            return repeating(std::move(name), step, [this] { m_queue.wait(); });
        }

        //! The first `count` results must be `expected(index)`.
        Case checked(std::string name, int repeats, double work, int count, auto expected)
        {
            auto const isCorrect = [=, this]
            {
                auto const results
                    = alpaka::download(m_ex, alpaka::span(m_out).slice(0, static_cast<std::size_t>(count)));
                for(int i = 0; i != count; ++i)
                    if(results[static_cast<std::size_t>(i)] != expected(i))
                        return false;
                return true;
            };
            return {std::move(name), repeats, work, [this] { alpaka::memset(m_ex, m_out, 0x7f); }, isCorrect};
        }

        static std::string sizeOf(int n)
        {
            return n == capacity ? ", memory" : ", cache";
        }

        void triad(int n)
        {
            float* const out = m_out.data();
            float const* const x = m_x.data();
            float const* const y = m_y.data();
            auto const size = static_cast<std::size_t>(n);
            auto const element = [=](std::size_t i) { out[i] = x[i] + 3 * y[i]; };
            auto const byItem = [=](sycl::nd_item<1> item) { element(item.get_global_id(0)); };
            auto const workDiv
                = alpaka::getValidWorkDiv(alpaka::KernelCfg<Acc<1>>{n, 1}, m_ex.device(), Triad{}, n, out, x, y);
            m_harness.compare(
                checked("triad" + sizeOf(n), n == capacity ? 3 : 500, 12.0 * n, n, [](int i) { return 4 * entry(i); }),
                {contender("SYCL range", [=, this] { m_queue.parallel_for(size, [=](sycl::id<1> i) { element(i); }); }),
                 contender("SYCL nd_range", [=, this] { m_queue.parallel_for(sycl::nd_range<1>{size, 1024}, byItem); }),
                 contender("exec", [=, this] { alpaka::exec<Acc<1>>(m_ex, workDiv, Triad{}, n, out, x, y); }),
                 contender("forEach", [=, this] { alpaka::forEach(m_ex, size, element); })});
        }

        //! The input has a row before and behind the grid.
        void stencil()
        {
            constexpr int side = 4096;
            float* const out = m_out.data();
            float const* const in = m_x.data() + side;
            auto const element
                = [=, pitch = std::ptrdiff_t{side}](auto y, auto x) { out[y * pitch + x] = smoothed(in, pitch, y, x); };
            auto const byId = [=](sycl::id<2> i) { element(i[0], i[1]); };
            auto const byItem = [=](sycl::nd_item<2> item) { byId(item.get_global_id()); };
            auto const workDiv = alpaka::getValidWorkDiv(
                alpaka::KernelCfg<Acc<2>>{Extent::all(side), Extent::ones()}, m_ex.device(), Stencil{}, side, out, in);
            auto const expected = [this](int i) { return smoothed(&m_entries[side], side, i / side, i % side); };
            sycl::range<2> const grid{side, side};
            m_harness.compare(
                checked("stencil", 5, 8.0 * side * side, side * side, expected),
                {contender("SYCL range", [=, this] { m_queue.parallel_for(grid, byId); }),
                 contender(
                     "SYCL nd_range", [=, this] { m_queue.parallel_for(sycl::nd_range<2>{grid, {2, side}}, byItem); }),
                 contender("exec", [=, this] { alpaka::exec<Acc<2>>(m_ex, workDiv, Stencil{}, side, out, in); }),
                 contender("forEach", [=, this] { alpaka::forEach(m_ex, Extent::all(side), element); })});
        }

        void product()
        {
            constexpr int n = 512;
            float* const c = m_out.data();
            float const* const a = m_x.data();
            float const* const b = m_y.data();
            auto const expected = [](int i)
            {
                float sum = 0;
                for(int k = 0; k != n; ++k)
                    sum += entry(i / n * n + k) * entry(k * n + i % n);
                return sum;
            };
            auto const launch = [=, this]
            {
                using Sizes = alpaka::Vec<alpaka::DimInt<2>, std::size_t>;
                alpaka::launch(m_ex, Sizes::all(n / tile), Sizes::all(tile), TiledProduct{}, std::size_t{n}, c, a, b);
            };
            Case task = checked("tiled GEMM", 5, 2.0 * n * n * n, n * n, expected);
            task.unit = "GFLOP/s";
            m_harness.compare(
                task,
                {contender("SYCL", [=, this] { tiledProductTwin(m_queue, n, c, a, b); }), contender("launch", launch)});
        }

        void sum(int n)
        {
            float* const out = m_out.data();
            float const* const in = m_x.data();
            auto const size = static_cast<std::size_t>(n);
            SumTwin twin{m_queue};
            double total = 0;
            for(std::size_t i = 0; i != size; ++i)
                total += m_entries[i];
            auto const builtIn = [=, this]
            {
                sycl::property::reduction::initialize_to_identity const fromZero;
                auto const add = [=](sycl::id<1> i, auto& sum) { sum += in[i]; };
                m_queue.parallel_for(sycl::range{size}, sycl::reduction(out, sycl::plus<>{}, {fromZero}), add);
            };
            auto const ours = [=, this]
            { alpaka::reduceInto(m_ex, alpaka::span(m_out).slice(0, 1), alpaka::span(m_x).slice(0, size), 0.F); };
            m_harness.compare(
                checked("sum" + sizeOf(n), n == capacity ? 5 : 500, 4.0 * n, 1, [=](int) { return total; }),
                {contender("SYCL by hand", [&] { twin(size, out, in); }),
                 contender("sycl::reduction", builtIn),
                 contender("reduceInto", ours)});
        }

        void launch()
        {
            float* const out = m_out.data();
            sycl::nd_range<1> const one{1, 1};
            auto const twin = [=](sycl::nd_item<1>) { *out = 1; };
            auto const kernel = [](auto const&, float* target) { *target = 1; };
            m_harness.compare(
                checked("launch", 5000, 0, 1, [](int) { return 1.F; }),
                {contender(
                     "SYCL without an event",
                     [=, this] { sycl::ext::oneapi::experimental::nd_launch(m_queue, one, twin); }),
                 contender(
                     "SYCL submit",
                     [=, this] { m_queue.submit([&](sycl::handler& handler) { handler.parallel_for(one, twin); }); }),
                 contender("SYCL parallel_for", [=, this] { m_queue.parallel_for(one, twin); }),
                 contender("launch", [=, this] { alpaka::launch(m_ex, 1, 1, kernel, out); })});
        }

        Harness& m_harness;
        Executor m_ex;
        sycl::queue m_queue = alpaka::interop::getNative(m_ex);
        std::vector<float> m_entries = std::vector<float>(capacity);
        alpaka::Buffer<float> m_out = alpaka::alloc<float>(m_ex, capacity);
        alpaka::Buffer<float> m_x = alpaka::alloc<float>(m_ex, capacity);
        alpaka::Buffer<float> m_y = alpaka::alloc<float>(m_ex, capacity);
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            SyclBenchmarks{harness}.run();
            harness.finish();
        });
}
