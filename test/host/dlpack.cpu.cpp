// SPDX-License-Identifier: MPL-2.0

//! \file
//! DLPack without Python, on the CPU and on the mock runtime.

#include "host/Host.hpp"
#include "host/MockDriver.hpp"

#if __has_include(<dlpack/dlpack.h>) || __has_include(<ATen/dlpack.h>)
#    include <alpaka/dlpack.hpp>

#    include <array>
#    include <numeric>

namespace tensors
{
    using namespace alpaka;
    namespace test = ::test; // not alpaka::test
    using Api = test::mock::Api;
    using Gpu = test::mock::Device;
    using Pair = std::array<std::int64_t, 2>;

    //! Another library's 3 x 4 matrix, with 0, 1, 2 and so on in its memory.
    struct Producer
    {
        Producer()
        {
            std::iota(values.begin(), values.end(), 0);
            tensor = {values.data(), {kDLCPU, 0}, 2, {kDLInt, 32, 1}, shape.data(), strides.data(), 0};
            managed.manager_ctx = &deletions;
            managed.deleter = [](dlpack::Managed* self) { ++*static_cast<std::atomic<int>*>(self->manager_ctx); };
#    ifdef DLPACK_FLAG_BITMASK_READ_ONLY
            managed.version = {1, 99};
#    endif
        }

        template<typename T = int, std::size_t N = 2>
        auto adopt()
        {
            return dlpack::adopt<T, N>(test::host(), &managed);
        }

        std::array<int, 40> values{};
        Pair shape{3, 4};
        Pair strides{4, 1};
        std::atomic<int> deletions{0};
        dlpack::Managed managed{};
        DLTensor& tensor = managed.dl_tensor;
        QueueCpuNonBlocking queue{test::host()};
    };

    template<typename TManaged>
    auto owning(TManaged* managed)
    {
        return std::shared_ptr<TManaged>{managed, managed->deleter};
    }

    TEST_CASE_METHOD(Producer, "an import follows strides and the byte offset", "[dlpack]")
    {
        tensor.byte_offset = 3 * sizeof(int);
        for(auto const& given : {Pair{4, 1}, Pair{10, 1}, Pair{9, 2}})
        {
            strides = given;
            auto const copied = test::download(queue, dlpack::borrow<int, 2>(queue, tensor));
            for(int cell = 0; cell != 12; ++cell)
                CHECK(copied[static_cast<std::size_t>(cell)] == 3 + cell / 4 * given[0] + cell % 4 * given[1]);
        }
        shape = {3, 1}, strides = {5, -7};
        CHECK(test::download(queue, adopt()) == std::vector{3, 8, 13});
        shape = {2, 2}, tensor.strides = nullptr;
        CHECK(test::download(queue, adopt()) == std::vector{3, 4, 5, 6});
        tensor.ndim = 0, tensor.shape = nullptr, tensor.device.device_type = kDLCUDAHost;
        CHECK(*adopt<int, 0>() == 3);
        tensor.ndim = 2, tensor.shape = shape.data(), tensor.data = nullptr, shape = {0, 4};
        CHECK(adopt().extents() == test::Vec<2, std::size_t>{0U, 4U});
    }

    TEST_CASE_METHOD(Producer, "an import is refused by name, and stays the producer's", "[dlpack]")
    {
        CHECK_THROWS_AS(adopt<float>(), dlpack::Refusal);
        CHECK_REFUSED("elements are int32, not float32", adopt<float>());
        CHECK_REFUSED("elements are int32, not bfloat16", dlpack::borrow<BFloat16, 2>(queue, tensor));
        CHECK_REFUSED("elements are int32, not complex128", dlpack::borrow<Complex<double>, 2>(queue, tensor));
        CHECK_REFUSED("elements are int32, not bool", dlpack::borrow<bool, 2>(queue, tensor));
        CHECK_REFUSED("has 2 dimensions, not 1", adopt<int, 1>());
        CHECK_REFUSED(
            "the tensor is null", dlpack::adopt<int, 2>(test::host(), static_cast<dlpack::Managed*>(nullptr)));

        auto const refuses = [&](char const* text, auto& field, auto wrong)
        {
            auto const right = std::exchange(field, wrong);
            CHECK_REFUSED(text, adopt());
            field = right;
        };
        refuses("elements are int32 x 4, not int32", tensor.dtype.lanes, std::uint16_t{4});
        refuses("elements are type 9 of 32 bits", tensor.dtype.code, std::uint8_t{9});
        refuses("is on ROCm device 0, not on the CPU", tensor.device.device_type, kDLROCM);
        refuses("shape (3, -4) is negative", shape, Pair{3, -4});
        refuses("shape is null", tensor.shape, nullptr);
        refuses("strides (1, 3) for shape (3, 4) are transposed", strides, Pair{1, 3});
        refuses("overlap", strides, Pair{3, 1});
        refuses("are negative", strides, Pair{-4, 1});
        refuses("broadcast", strides, Pair{0, 1});
        refuses("exceed the address space", strides, Pair{INT64_MAX / 4, 1});
        refuses("data pointer is null", tensor.data, nullptr);
        refuses("not aligned to 4 bytes", tensor.byte_offset, 2U);
#    ifdef DLPACK_FLAG_BITMASK_READ_ONLY
        refuses("is of DLPack 2, not 1", managed.version.major, 2U);
        refuses("is read-only", managed.flags, DLPACK_FLAG_BITMASK_READ_ONLY);
#    endif

        auto const gpu = test::lastDevice<Gpu>();
        CHECK_REFUSED("is on the CPU, not on CUDA device 1", dlpack::borrow<int, 2>(gpu, tensor));
        tensor.device = {kDLCUDA, 0};
        CHECK_REFUSED("is on CUDA device 0, not on CUDA device 1", dlpack::borrow<int, 2>(gpu, tensor));
        tensor.device = {kDLCPU, 0}, tensor.ndim = 1;
        CHECK_REFUSED("leave gaps in a one-dimensional array", adopt<int, 1>());
        CHECK(deletions == 0);
    }

    TEST_CASE_METHOD(Producer, "an adopted tensor is deleted once, behind its work", "[dlpack]")
    {
        test::Stall stall{queue};
        memset(queue, adopt(), 0);
        test::dawdle();
        CHECK(deletions == 0);
        stall.release();
        wait(queue);
        CHECK(deletions == 1);
        CHECK(values[11] == 0);
        CHECK(values[12] == 12);
        managed.deleter = nullptr;
        CHECK_NOTHROW(adopt());
    }

    TEST_CASE_METHOD(Producer, "an export describes a window, and keeps its owner", "[dlpack]")
    {
        std::optional matrix{adopt()};
        auto window = createSubView(*matrix, Vec{2, 3}, Vec{1, 1});
        CHECK_REFUSED("does not own its elements", dlpack::share(queue, dlpack::noStream, window));
        enqueue(queue, [&] { test::dawdle(), values[5] = -1; });
        auto shared = owning(dlpack::share<DLManagedTensor>(queue, dlpack::defaultStream, window, *matrix));
        DLTensor const& result = shared->dl_tensor;
        CHECK(values[5] == -1);
        CHECK(static_cast<char*>(result.data) + result.byte_offset == static_cast<void*>(&values[5]));
        CHECK(Pair{result.shape[0], result.shape[1]} == Pair{2, 3});
        CHECK(Pair{result.strides[0], result.strides[1]} == Pair{4, 1});
        CHECK((result.ndim == 2 && result.device.device_type == kDLCPU));
        CHECK((result.dtype.code == kDLInt && result.dtype.bits == 32 && result.dtype.lanes == 1));

        CHECK_REFUSED("read-only", dlpack::share<DLManagedTensor>(queue, dlpack::noStream, std::as_const(*matrix)));
        auto skewed = createView(test::host(), values.data(), Vec{2, 2}, Vec{10, 4});
        CHECK_REFUSED("pitches (10, 4) are not whole elements", dlpack::share(queue, dlpack::noStream, skewed, 0));
        matrix.reset();
        CHECK(deletions == 0);
        shared.reset();
        CHECK(deletions == 1);
    }

    TEST_CASE_METHOD(Producer, "const elements are a read-only tensor, both ways", "[dlpack]")
    {
#    ifdef DLPACK_FLAG_BITMASK_READ_ONLY
        auto* const shared = dlpack::share(queue, dlpack::noStream, makeConstBuf(adopt()));
        CHECK(shared->flags == DLPACK_FLAG_BITMASK_READ_ONLY);
        CHECK(dlpack::adopt<int const, 2>(test::host(), shared).at(Vec{2, 3}) == 11);
        CHECK(deletions == 1);
#    else
        SKIP("this DLPack is older than 1.0");
#    endif
    }

    TEST_CASE("a consumer's stream runs behind the queue, and its work ends before the memory goes", "[dlpack]")
    {
        auto const device = test::lastDevice<Gpu>();
        test::AsyncQueue<Gpu> producer{device};
        test::AsyncQueue<Gpu> consumer{device};
        auto const sevens = test::pinned<Gpu>(3, 7);
        auto seen = test::pinned<Gpu>(3, 0);
        std::optional buffer{allocAsyncBuf<int, int>(producer, 3)};
        CHECK_REFUSED("-2 names no stream", dlpack::share(producer, -2, *buffer));
        test::AsyncQueue<Gpu> const elsewhere{test::firstDevice<Gpu>()};
        CHECK_REFUSED("and the queue on CUDA device 0", dlpack::share(elsewhere, dlpack::noStream, *buffer));

        test::Stall stall{producer};
        memcpy(producer, *buffer, sevens);
        auto shared = owning(dlpack::share(producer, dlpack::streamOf(consumer), *buffer));
        buffer.reset();
        enqueue(consumer, test::dawdle);
        memcpy(consumer, seen, dlpack::borrow<int, 1>(device, shared->dl_tensor));
        stall.release();
        shared.reset();
        wait(device);
        CHECK(seen[2] == 7);
    }
}
#else
TEST_CASE("DLPack", "[dlpack]")
{
    SKIP("DLPack's header was not found; install libdlpack-dev or set dlpack_ROOT");
}
#endif
