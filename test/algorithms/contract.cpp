// SPDX-License-Identifier: MPL-2.0

//! \file
//! What a back end may supply to the algorithms: each default and each override, against a plain loop.

#include "Values.hpp"
#include "support/Test.hpp"

#include <alpaka/parallel.hpp>

#include <boost/mp11/algorithm.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace test::contract
{
    using namespace alpaka;
    using Word = std::uint64_t;

    //! Thread `i` copies pack `i` of `TBytes`.
    template<std::size_t TBytes>
    struct CopyPacks
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Span<Word> out, Span<Word const> in) const
        {
            using Memory = detail::GlobalMemoryOf<TAcc>;
            std::size_t const offset = getIdx<Grid, Threads>(acc)[0] * TBytes;
            char pack[TBytes];
            Memory::prefetch(in.data());
            Memory::template loadAligned<TBytes>(pack, reinterpret_cast<char const*>(in.data()) + offset);
            Memory::template storeAligned<TBytes>(reinterpret_cast<char*>(out.data()) + offset, pack);
        }
    };

    struct CopyRelaxed
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Span<T> out, Span<T> in) const
        {
            using Memory = detail::GlobalMemoryOf<TAcc>;
            auto const i = getIdx<Grid, Threads>(acc)[0];
            Memory::storeRelaxed(&out[i], Memory::loadRelaxed(&in[i]));
        }
    };

    //! For each thread it writes a byte of its key, that byte of the key's lower half, and the lanes that match.
    template<bool TPortable>
    struct MatchDigits
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Span<Word> out, Span<Word const> keys, unsigned index) const
        {
            using Ops = std::conditional_t<TPortable, detail::PortableRadixOps, detail::RadixOpsOf<TAcc>>;
            std::size_t const i = getIdx<Grid, Threads>(acc)[0];
            unsigned const digit = Ops::extractByte(keys[i], index);
            out[3 * i] = digit;
            out[3 * i + 1] = Ops::extractByte(static_cast<std::uint32_t>(keys[i]), index % 4);
            out[3 * i + 2] = Ops::matchByte(acc, digit);
        }
    };

    std::vector<Word> randomWords(std::size_t count)
    {
        auto words = randomValues<Word>(count);
        for(auto& word : words)
            word *= 0x9e37'79b9'7f4a'7c15;
        return words;
    }

    template<std::size_t TBytes, typename TTag>
    void checkPacks(Executor<TTag> const& ex)
    {
        auto const words = randomWords(8);
        auto const in = upload(ex, words);
        auto out = upload(ex, std::vector<Word>(8));
        launch(ex, 3, 1, CopyPacks<TBytes>{}, out, in);
        std::vector<Word> expected(8);
        std::memcpy(expected.data(), words.data(), 3 * TBytes);
        CHECK(download(ex, out) == expected);
    }

    template<typename T, typename TTag>
    void checkRelaxed(Executor<TTag> const& ex, std::vector<T> const& values)
    {
        auto in = upload(ex, values);
        auto out = upload(ex, std::vector<T>(values.size()));
        launch(ex, static_cast<int>(values.size()), 1, CopyRelaxed{}, out, in);
        CHECK(download(ex, out) == values);
    }

    template<bool TPortable, typename TTag>
    void checkRadixOps(Executor<TTag> const& ex)
    {
        auto const lanes = static_cast<std::size_t>(::test::warpSize<detail::TileAcc<TTag>>());
        auto const distinct = randomWords(11);
        std::vector<Word> keys(lanes);
        for(std::size_t lane = 0; lane != lanes; ++lane)
            keys[lane] = distinct[lane % 11] ^ (lane % 3 == 0 ? Word{0x0102'0408'1020'4080} : 0);
        auto const in = upload(ex, keys);
        auto out = alloc<Word>(ex, 3 * lanes);
        for(unsigned index = 0; index != 8; ++index)
        {
            auto const byteOf = [&](std::size_t lane, unsigned byte) { return keys[lane] >> 8 * byte & 0xff; };
            std::vector<Word> expected;
            for(std::size_t lane = 0; lane != lanes; ++lane)
            {
                Word peers = 0;
                for(std::size_t other = 0; other != lanes; ++other)
                    peers |= Word{byteOf(other, index) == byteOf(lane, index)} << other;
                expected.insert(expected.end(), {byteOf(lane, index), byteOf(lane, index % 4), peers});
            }
            launch(ex, 1, static_cast<int>(lanes), MatchDigits<TPortable>{}, out, in, index);
            auto found = download(ex, out);
            for(std::size_t lane = 0; lane != lanes; ++lane)
                found[3 * lane + 2] &= ~Word{0} >> (64 - lanes);
            CHECK(found == expected);
        }
    }

    TEST_CASE("wide and relaxed accesses copy their bytes, and no others", "[contract]")
    {
        Executor<> const ex;
        checkPacks<1>(ex);
        checkPacks<2>(ex);
        checkPacks<4>(ex);
        checkPacks<8>(ex);
        checkPacks<16>(ex);
        checkRelaxed(ex, randomValues<std::uint32_t>(3));
        checkRelaxed(ex, randomWords(3));
    }

    TEMPLATE_LIST_TEST_CASE(
        "the radix helpers find the bytes and lanes that a loop finds",
        "[contract]",
        EnabledAccTags)
    {
        if constexpr(hasWarps<TestType>)
        {
            checkRadixOps<true>(Executor<TestType>{});
            checkRadixOps<false>(Executor<TestType>{});
        }
    }

    // The public call streams only arrays that exceed the last cache.
    TEMPLATE_TEST_CASE(
        "streaming stores write each element, and nothing else",
        "[contract]",
        detail::PortableStreamingStores,
        detail::StreamingStores<DevCpu>)
    {
        auto const words = randomValues<std::uint32_t>(200);
        auto const bytes = randomValues<std::uint8_t>(200, 1);
        auto const mix = [](std::uint32_t word, std::uint8_t byte) { return word * 3 + byte; };
        for(std::size_t offset = 0; offset != 17; ++offset)
        {
            std::vector<std::uint32_t> out(240);
            auto expected = out;
            std::ranges::transform(words, bytes, expected.data() + offset, mix);
            detail::transformRun<TestType>(words.size(), true, out.data() + offset, mix, words.data(), bytes.data());
            CHECK(out == expected);
        }
    }

    struct Sm90Row
    {
        static constexpr std::string_view architecture = "sm_90";
    };

    struct Gfx90aRow
    {
        static constexpr std::string_view architecture = "gfx90a";
    };

    struct LastRow
    {
        static constexpr std::string_view architecture = "any other";
    };

    //! Its devices are the names of their architectures.
    struct TableOfNames
    {
        using Rows = boost::mp11::mp_list<Sm90Row, Gfx90aRow, LastRow>;

        static std::string_view architectureOf(std::string_view device)
        {
            return device;
        }
    };

    template<typename TTable, typename TDev>
    std::string rowsVisited(TDev const& device)
    {
        std::string visited;
        detail::visitTuningRow<TTable>(device, [&](auto row) { visited += row.architecture; });
        return visited;
    }

    TEST_CASE("a device gets the tuning row that names its architecture, or else the last", "[contract]")
    {
        CHECK(rowsVisited<TableOfNames>("sm_90") == "sm_90");
        CHECK(rowsVisited<TableOfNames>("gfx90a") == "gfx90a");
        CHECK(rowsVisited<TableOfNames>("sm_900") == "any other");
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
        auto const device = firstDevice<PlatformCudaRt>();
        int major = 0;
        int minor = 0;
        REQUIRE(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0) == cudaSuccess);
        REQUIRE(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0) == cudaSuccess);
        using Table = detail::gpu::TuningRows<ApiCudaRt, Gfx90aRow, Sm90Row, LastRow>;
        CHECK(Table::architectureOf(device) == "sm_" + std::to_string(10 * major + minor));
        CHECK(rowsVisited<Table>(device) == (major == 9 && minor == 0 ? "sm_90" : "any other"));
#elif defined(ALPAKA_ACC_GPU_HIP_ENABLED) && !defined(__HIP_PLATFORM_NVIDIA__)
        auto const name = detail::gpu::TuningRows<ApiHipRt>::architectureOf(firstDevice<PlatformHipRt>());
        CHECK((name.starts_with("gfx") && name.find(':') == std::string_view::npos));
#endif
    }

    static_assert(detail::nativePackBytes<struct AnotherDevice> == 16);
    static_assert(detail::nativePackBytes<DevCpu> == detail::pack::cpuRegisterBytes);
}

#if defined(ALPAKA_ACC_CPU_SIMT_ENABLED) && !ALPAKA_DETAIL_GPU_LANGUAGE
namespace test::contract
{
    struct TagDefaults : InterfaceTag
    {
        static std::string get_name()
        {
            return "TagDefaults";
        }
    };

    //! It runs warps of 8 lanes on the CPU. No specialisation names its launcher, so it gets every default.
    template<typename TDim, typename TIdx>
    class AccDefaults final
        : public detail::cpu::Accelerator<
              AccDefaults<TDim, TIdx>,
              TagDefaults,
              TDim,
              TIdx,
              detail::cpu::PoolBlocks,
              detail::cpu::Simt<8>>
    {
    public:
        using AccDefaults::Accelerator::Accelerator;

        struct Launcher : AccDefaults::Accelerator::Launcher
        {
        };
    };
}

template<typename TDim, typename TIdx>
struct alpaka::trait::TagToAcc<::test::contract::TagDefaults, TDim, TIdx>
{
    using type = ::test::contract::AccDefaults<TDim, TIdx>;
};

namespace test::contract
{
    TEST_CASE("the algorithms are right with narrow warps, and with blocks that never wait", "[contract]")
    {
        static_assert(!detail::ExecutionModel<detail::LauncherOf<TagDefaults>>::hasForwardProgress);
        Executor<TagDefaults> const ex;
        auto values = randomValues<std::uint32_t>(9001); // several tiles of each algorithm
        auto in = upload(ex, values);
        auto out = alloc<std::uint32_t>(ex, values.size());

        std::vector<std::uint32_t> sums(values.size());
        std::partial_sum(values.begin(), values.end(), sums.begin());
        CHECK(reduce(ex, in, 0U) == sums.back());
        inclusiveScan(ex, out, in);
        CHECK(download(ex, out) == sums);

        auto const isOdd = [](std::uint32_t value) { return value % 2 != 0; };
        std::vector<std::uint32_t> odd;
        std::ranges::copy_if(values, std::back_inserter(odd), isOdd);
        auto const count = copyIf(ex, out, in, isOdd);
        CHECK(download(ex, span(out).slice(0, count)) == odd);

        segmentedReduce(ex, span(out).slice(0, 3), in, upload(ex, {0, 5, 5, 9001}), 0);
        CHECK(download(ex, span(out).slice(0, 3)) == std::vector{sums[4], 0U, sums.back() - sums[4]});

        sort(ex, in);
        std::ranges::sort(values);
        CHECK(download(ex, in) == values);
    }
}
#endif
