// SPDX-License-Identifier: MPL-2.0

//! \file
//! Who owns a native handle, and which are refused. The mock runtime counts what lives, and has a second device.

#include "host/Host.hpp"
#include "host/MockDriver.hpp"

#include <alpaka/interop.hpp>

#include <optional>

namespace nativeHandles
{
    using namespace alpaka;
    namespace test = ::test; // not alpaka::test
    using interop::adopt;
    using interop::borrow;
    using interop::getNative;
    using test::download;
    using test::mock::Machine;
    using Api = test::mock::Api;
    using Gpu = test::mock::Device;
    using MockModule = test::mock::Module;

    //! On the second device, with the first left selected.
    struct Natives
    {
        Natives()
        {
            Api::setDevice(0);
        }

        template<typename THandle, typename... TArgs>
        static THandle make(auto create, TArgs... args)
        {
            THandle handle{};
            Api::setDevice(1);
            REQUIRE(create(&handle, args...) == Api::success);
            Api::setDevice(0);
            return handle;
        }

        static bool lives(Api::Stream_t stream)
        {
            std::lock_guard const lock{Machine::instance().mutex};
            return std::ranges::count(Machine::instance().streams, stream) == 1;
        }

        static bool lives(void const* memory)
        {
            return Api::deviceAddress(memory) != nullptr;
        }

        Gpu other = test::firstDevice<Gpu>();
        Gpu device = test::lastDevice<Gpu>();
        test::AsyncQueue<Gpu> queue{device};
    };

    TEST_CASE_METHOD(Natives, "a device is its ordinal, and has one context", "[interop]")
    {
        Platform<Gpu> const platform;
        CHECK(getNative(device) == 1);
        CHECK(borrow<interop::Device>(platform, 1) == device);
        CHECK(adopt<interop::Device>(platform, 0) == other);
        CHECK_REFUSED("there is no device -1", borrow<interop::Device>(platform, -1));
        CHECK_REFUSED("there is no device 2", adopt<interop::Device>(platform, 2));

        auto* const context = make<test::mock::Context*>(Api::Driver::primaryCtxRetain, 1);
        CHECK(getNative(interop::getContext(queue)) == context);
        CHECK(borrow<interop::Context>(device, context) == interop::getContext(device));
        CHECK(getDev(borrow<interop::Context>(device, context)) == device);
        CHECK_REFUSED("adopt: the context is not the primary one of device 0", adopt<interop::Context>(other, context));
        CHECK_REFUSED("borrow: the context is null", borrow<interop::Context>(device, nullptr));
        {
            auto first = adopt<interop::Context>(device, context);
            auto const second = first;
            first = interop::getContext(other);
            CHECK(context->references == 1);
        }
        CHECK(context->references == 0);
    }

    TEST_CASE_METHOD(Natives, "a borrowed stream stays, and an adopted one goes with its last handle", "[interop]")
    {
        auto* const stream = make<Api::Stream_t>(Api::streamCreateWithFlags, Api::streamNonBlocking);
        CHECK_REFUSED("adopt: the stream is of device 1, not 0", adopt<interop::Queue>(other, stream));
        CHECK_REFUSED("default stream cannot be destroyed", adopt<interop::Queue>(device, nullptr));
        CHECK_REFUSED("per-thread stream", borrow<interop::Queue>(device, reinterpret_cast<Api::Stream_t>(2)));

        bool hasRun = false;
        test::SyncQueue<Gpu> borrowed = borrow<interop::Queue, Blocking>(device, stream);
        enqueue(borrowed, [&] { test::dawdle(), hasRun = true; });
        CHECK(hasRun);
        CHECK(getNative(borrowed) == stream);
        borrowed = {device};
        REQUIRE(lives(stream));

        std::optional<test::AsyncQueue<Gpu>> first{adopt<interop::Queue>(device, stream)};
        auto second = first;
        first.reset();
        CHECK(lives(stream));
        enqueue(*second, [&] { test::dawdle(), hasRun = false; });
        second.reset();
        CHECK_FALSE(hasRun);
        CHECK_FALSE(lives(stream));
    }

    TEST_CASE_METHOD(Natives, "a wrapped event is the native one", "[interop]")
    {
        auto* const native = make<Api::Event_t>(Api::eventCreateWithFlags, 0U);
        int const living = Machine::livingEvents;
        CHECK_REFUSED("the event is null", adopt<interop::Event>(device, nullptr));
        {
            auto event = borrow<interop::Event>(device, native);
            CHECK(getNative(event) == native);
            test::Stall stall{queue};
            enqueue(queue, event);
            CHECK(Api::eventQuery(native) == Api::errorNotReady);
            stall.release();
            wait(event);

            test::AsyncQueue<Gpu> elsewhere{other};
            CHECK_REFUSED("InvalidHandle", enqueue(elsewhere, borrow<interop::Event>(other, native)));
        }
        CHECK(Machine::livingEvents == living);
        CHECK(isComplete(adopt<interop::Event>(device, native)));
        CHECK(Machine::livingEvents == living - 1);
    }

    TEST_CASE_METHOD(Natives, "adopted memory is freed behind its work, and borrowed memory never", "[interop]")
    {
        auto* const memory = make<void*>(Api::malloc, std::size_t{88});
        auto* const ints = static_cast<int*>(memory);
        auto const ones = test::pinned<Gpu>(22, 1);
        {
            auto all = borrow<interop::Buffer>(device, ints, 22);
            auto rows = borrow<interop::Buffer, int>(queue, memory, Vec{3, 6}, 32);
            CHECK(getNative(rows) == memory);
            CHECK(getPitchesInBytes(rows) == Vec{32, 4});
            memcpy(queue, all, ones);
            memset(queue, rows, 0);
            ConstBuf<Gpu, int, DimInt<1>, int> const gap = borrow<interop::Buffer>(device, &std::as_const(ints[5]), 4);
            CHECK(download(queue, gap) == std::vector{0, 1, 1, 0});
        }
        REQUIRE(lives(memory));

        test::Stall stall{queue};
        memcpy(queue, adopt<interop::Buffer, int>(device, reinterpret_cast<std::uintptr_t>(memory), 22), ones);
        test::dawdle();
        CHECK(lives(memory));
        stall.release();
        wait(queue);
        CHECK_FALSE(lives(memory));
    }

    TEST_CASE_METHOD(Natives, "refused memory stays the caller's", "[interop]")
    {
        using interop::Buffer;
        auto held = allocBuf<int, int>(device, 8);
        int* const ints = held.data();
        int onHost = 0;
        CHECK_REFUSED("the pointer is null", adopt<Buffer, int>(device, nullptr, 1));
        CHECK(adopt<Buffer, int>(device, nullptr, 0).size() == 0);
        CHECK_REFUSED("the memory is of device 1, not 0", adopt<Buffer>(other, ints, 8));
        CHECK_REFUSED("no address in a GPU's memory", borrow<Buffer>(device, &onHost, 1));
        CHECK_REFUSED("lies inside an allocation", adopt<Buffer>(device, ints + 1, 1));
        CHECK_REFUSED("spans 36 bytes, and the allocation has 32", adopt<Buffer>(device, ints, 9));
        CHECK_REFUSED("spans 36 bytes, which reach beyond", borrow<Buffer>(device, ints, 9));
        CHECK_REFUSED("extent (-1) is negative", adopt<Buffer>(device, ints, -1));
        CHECK_REFUSED("pitches (4, 4) do not suit", adopt<Buffer>(device, ints, Vec{2, 2}, 4));
        CHECK_REFUSED("multiples of the elements' alignment, 4", adopt<Buffer>(device, ints, Vec{2, 2}, 10));
        CHECK(lives(ints));
    }

    TEST_CASE_METHOD(Natives, "a module outlives its kernels, and is unloaded unless borrowed", "[interop]")
    {
        auto* const native = make<MockModule*>(Api::Driver::moduleLoad, "fill", nullptr, 0U);
        auto out = allocBuf<int, int>(device, 6);
        {
            auto const module = borrow<interop::Module>(device, native);
            int const lookUps = MockModule::lookUps;
            launch(queue, 2, 3, module.kernel("fill"), char{7}, out, short{-2});
            CHECK(download(queue, out) == std::vector{7, 5, 3, 1, -1, -3});
            CHECK(getNative(module) == native);
            for(auto const* const name : {"refill", "backfill", "fill", "landfill", "backfill", "refill"})
                CHECK(module.kernel(name).name() == name);
            CHECK(MockModule::lookUps == lookUps + 4);

            launch(queue, 1, 1, SharedBytes{76}, module.kernel("fill"), char{}, out, short{});
            CHECK(native->dynamicSharedBytes == 0);
            launch(queue, 1, 1, SharedBytes{77}, module.kernel("fill"), char{}, out, short{});
            CHECK(native->dynamicSharedBytes == 976);
        }
        REQUIRE(MockModule::living == 1);

        test::Stall stall{queue};
        launch(
            queue,
            1,
            2,
            adopt<interop::Module>(device, native).kernel("fill"),
            char{1},
            createSubView(out, 2, 3),
            short{1});
        test::dawdle();
        CHECK(MockModule::living == 1);
        stall.release();
        CHECK(download(queue, out) == std::vector{0, 5, 3, 1, 2, -3});
        CHECK(MockModule::living == 0);
    }

    TEST_CASE_METHOD(Natives, "a module's kernel is launched only as it can run", "[interop]")
    {
        auto const module = interop::loadModule(queue, "fill");
        auto const fill = module.kernel("fill");
        auto out = allocBuf<int, int>(device, 1);
        auto const start = [&](auto& where, auto blocks, auto threads, int shared = 0)
        { launch(where, blocks, threads, SharedBytes{shared}, fill, char{}, out, short{}); };
        test::AsyncQueue<Gpu> elsewhere{other};
        int* const none = nullptr;

        CHECK_REFUSED("the module is null", adopt<interop::Module>(device, nullptr));
        CHECK_REFUSED("the image is null", interop::loadModule(device, nullptr));
        CHECK_REFUSED("InvalidHandle (mocked)\nline 1: no kernel", interop::loadModule(device, "junk"));
        CHECK_REFUSED("the module has no kernel \"spill\"", module.kernel("spill"));
        CHECK_REFUSED("the module has no kernel", module.kernel({"fill\0ed", 7}));
        CHECK_REFUSED("\"fill\" takes 3 arguments, not 0", launch(queue, 1, 1, fill));
        CHECK_REFUSED("takes 2 bytes as argument 3, not 4", launch(queue, 1, 1, fill, char{}, out, 1));
        auto padded = allocBuf<int, int>(device, Vec{2, 3});
        CHECK_REFUSED("an array with gaps as argument 2", launch(queue, 1, 1, fill, char{}, padded, short{3}));
        CHECK_REFUSED("allows 128 threads a block, not 130", start(queue, Vec{1, 1}, Vec{2, 65}));
        CHECK_REFUSED(
            "exceeds the limit of 10 in dimension 0; launch fewer blocks and let each do more",
            start(queue, Vec{11, 1}, Vec{1, 1}));
        CHECK_REFUSED("the block count (-1) is negative", start(queue, -1, 1));
        CHECK_REFUSED("has room for 976 bytes of dynamic shared memory, not 977", start(queue, 1, 1, 977));
        CHECK_REFUSED("cannot address this view", start(elsewhere, 1, 1));
        CHECK_REFUSED("is of device 1 and the queue of device 0", launch(elsewhere, 1, 1, fill, char{}, none, short{}));
        auto const misplaced = borrow<interop::Module>(other, getNative(module)).kernel("fill");
        CHECK_REFUSED("cannot be launched on device 0", launch(elsewhere, 1, 1, misplaced, char{}, none, short{}));
        launch(queue, 0, 1, fill, char{}, none, short{});
        wait(queue);
    }

    TEST_CASE_METHOD(Natives, "a callable submits in the queue's order, and its buffers outlive that", "[interop]")
    {
        auto const copy = [](Api::Stream_t stream, int* to, int const* from, std::size_t bytes)
        { return Api::memcpyAsync(to, from, bytes, Api::memcpyDefault, stream); };
        auto source = test::pinned<Gpu>(2, 0);
        auto target = test::pinned<Gpu>(2, 0);
        test::Stall stall{queue};
        enqueue(queue, [&] { source[1] = 4; });
        {
            auto between = allocBuf<int, int>(device, 2);
            Api::setDevice(0);
            CHECK(interop::enqueueNative(queue, copy, between, source, 8U) == Api::success);
            CHECK(interop::enqueueNative(queue, copy, target, between, 8U) == Api::success);
        }
        stall.release();
        enqueue(queue, test::dawdle);
        interop::enqueueNative(test::SyncQueue<Gpu>{detail::SameQueue{}, queue}, [](Api::Stream_t) {});
        CHECK(empty(queue));
        CHECK(target[1] == 4);

        enqueue(queue, [&] { interop::enqueueNative(queue, [](Api::Stream_t) {}); });
        CHECK_REFUSED("interop::enqueueNative", wait(queue));
    }
}
