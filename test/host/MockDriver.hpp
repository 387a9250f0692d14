// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The mock runtime's contexts and modules. Any name that ends so finds `fill(char value, int* out, short step)`.

#include "host/MockRuntime.hpp"

#include <alpaka/backend/gpu/vendor/Handles.hpp>
#include <alpaka/backend/gpu/vendor/PackedArguments.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace test::mock
{
    struct Context
    {
        std::atomic<int> references{0};
    };

    struct Module
    {
        static inline std::atomic<int> living{0};
        static inline std::atomic<int> lookUps{0};

        int device = Machine::currentDevice;
        int dynamicSharedBytes = 0;
    };

    struct Api::Driver : Api
    {
        using Context_t = Context*;
        using Module_t = Module*;
        using Function_t = Module*;

        static constexpr Error errorNotFound = Error::NotFound;
        static constexpr int funcMaxThreads = 128;
        static constexpr int funcStaticSharedBytes = 24;

        static Context& primary(int device)
        {
            static Context contexts[Machine::deviceCount];
            return contexts[device];
        }

        static Error primaryCtxRetain(Context_t* context, int device)
        {
            *context = &primary(device);
            ++primary(device).references;
            return success;
        }

        static Error primaryCtxRelease(int device)
        {
            require(primary(device).references-- > 0, "a context is released no more often than it is retained");
            return success;
        }

        //! As in HIP, there is none.
        static Error ctxRecordEvent(Context_t, Event_t)
        {
            return errorNotFound;
        }

        static bool isPerThread(Stream_t stream)
        {
            return reinterpret_cast<std::uintptr_t>(stream) == 2;
        }

        static int memoryDevice(void const* address)
        {
            Call const call;
            return call->knows(address) ? blockAt(address)->second.device : -1;
        }

        static Error allocationOf(void* address, void** start, std::size_t* bytes)
        {
            Call const call;
            *start = reinterpret_cast<void*>(blockAt(address)->first);
            *bytes = blockAt(address)->second.bytes;
            return success;
        }

        static Error moduleLoad(Module_t* module, void const* image, char* log, std::size_t logBytes)
        {
            if(std::string_view{static_cast<char const*>(image)} != "fill")
                return std::string_view{"line 1: no kernel"}.copy(log, logBytes), Error::InvalidHandle;
            ++Module::living;
            *module = new Module;
            return success;
        }

        static Error moduleUnload(Module_t module)
        {
            Call const call{module->device};
            --Module::living;
            delete module;
            return success;
        }

        static Error moduleGetFunction(Function_t* function, Module_t module, char const* kernel)
        {
            ++Module::lookUps;
            *function = module;
            return std::string_view{kernel}.ends_with("fill") ? success : errorNotFound;
        }

        static Error funcGetAttribute(int* value, int attribute, Function_t)
        {
            *value = attribute;
            return success;
        }

        static Error allowDynamicShared(Function_t function, int bytes)
        {
            function->dynamicSharedBytes = bytes;
            return success;
        }

        static bool forEachParameter(Function_t, auto const& visit)
        {
            visit(sizeof(char)), visit(sizeof(int*)), visit(sizeof(short));
            return true;
        }

        //! Each thread along x writes one element.
        template<typename... TValues>
        static Error launch(Function_t function, auto const& shape, Stream_t stream, TValues&... values)
        {
            struct
            {
                char value;
                int* out;
                short step;
            } parameters{};

            alpaka::detail::gpu::PackedArguments<TValues...> const packed{values...};
            std::memcpy(&parameters, packed.bytes, std::min(packed.size, sizeof parameters));
            auto const fill = [function, parameters, count = static_cast<int>(shape.blocks.x * shape.threads.x)]
            {
                require(Module::living > 0 && function->device >= 0, "a module outlives its kernels");
                for(int i = 0; i != count; ++i)
                    parameters.out[i] = parameters.value + i * parameters.step;
            };
            Call const call{stream->device};
            return function->device == stream->device ? call.submit(stream, fill) : Error::InvalidHandle;
        }

    private:
        static decltype(Machine::blocks)::iterator blockAt(void const* address)
        {
            return std::prev(Machine::instance().blocks.upper_bound(reinterpret_cast<std::uintptr_t>(address)));
        }
    };
}

template<>
struct alpaka::detail::gpu::Handles<::test::mock::Api>
{
    using Queue = ::test::mock::Api::Stream_t;
    using Buffer = void*;
};
