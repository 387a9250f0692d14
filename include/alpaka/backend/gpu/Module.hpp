// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Code that the driver has loaded, and the launch of its kernels.

#include <alpaka/api/host/launch/LaunchShape.hpp>
#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/backend/gpu/Queue.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace alpaka::detail::gpu
{
    //! A kernel of a module. All that a launch checks is read once, here.
    template<typename TApi>
    class Function
    {
        using Driver = typename TApi::Driver;

    public:
        //! \pre The module's context is current.
        Function(typename Driver::Module_t module, std::string name) : m_name(std::move(name))
        {
            // A name with a NUL in it would find the kernel that is named by its first part.
            auto const error = m_name.find('\0') == std::string::npos
                                 ? Driver::moduleGetFunction(&m_function, module, m_name.c_str())
                                 : Driver::errorNotFound;
            check<Driver>(error, "finding a module's kernel", {Driver::errorNotFound});
            if(error != Driver::success)
                fail(
                    {"alpaka::interop: the module has no kernel \"",
                     m_name,
                     R"("; declare it extern "C", or give its mangled name)"});
            m_maxThreads = attribute(Driver::funcMaxThreads);
            m_staticSharedBytes = attribute(Driver::funcStaticSharedBytes);
            m_knowsParameters
                = Driver::forEachParameter(m_function, [this](std::size_t bytes) { m_parameters.push_back(bytes); });
        }

        // clang-format off
        [[nodiscard]] typename Driver::Function_t native() const { return m_function; }
        [[nodiscard]] std::string const& name() const { return m_name; }

        // clang-format on

        //! The driver would read past a missing or a short argument.
        void checkArguments(std::span<std::size_t const> sizes) const
        {
            if(!m_knowsParameters)
                return;
            if(sizes.size() != m_parameters.size())
                refuse({"takes ", m_parameters.size(), " arguments, not ", sizes.size()});
            for(std::size_t index = 0; index != sizes.size(); ++index)
                if(sizes[index] != m_parameters[index])
                    refuse(
                        {"takes ",
                         m_parameters[index],
                         " bytes as argument ",
                         index + 1,
                         ", not ",
                         sizes[index],
                         "; cast it to the parameter's type"});
        }

        //! Never a dependent launch: nothing says that the code waits for its predecessor.
        template<typename... TValues>
        void launch(QueueState<TApi>& queue, LaunchShape const& shape, TValues&... values)
        {
            auto& device = stateOf(queue.device());
            auto const stream = queue.open("launch");
            if(auto const count = shape.threads.x * shape.threads.y * shape.threads.z; count > m_maxThreads)
                refuse({"allows ", m_maxThreads, " threads a block, not ", count, "; use smaller blocks"});
            if(shape.sharedBytes + m_staticSharedBytes > device.limits.sharedBytes)
                requestSharedMemory(device, shape.sharedBytes);
            auto const attempt = [&] { return Driver::launch(m_function, shape, stream, values...); };
            if(attempt() == Driver::success)
                return;
            device.bindContext(); // a thread has none until it first needs one
            if(auto const error = attempt(); error != Driver::success)
                refuse({"cannot be launched on device ", device.ordinal, ": ", describe<Driver>(error)});
        }

        [[noreturn, gnu::cold]] void refuse(std::initializer_list<MessagePart> reason) const
        {
            fail({"alpaka::launch: the kernel \"", m_name, "\" ", join(reason)});
        }

    private:
        template<typename TAttribute>
        [[nodiscard]] std::size_t attribute(TAttribute which) const
        {
            int value = 0;
            check<Driver>(Driver::funcGetAttribute(&value, which, m_function), "reading a kernel's attributes");
            return static_cast<std::size_t>(value);
        }

        //! Lifts the kernel's limit as far as the device allows. A launch takes only what it asks for.
        [[gnu::noinline]] void requestSharedMemory(DeviceState<TApi> const& device, std::size_t bytes)
        {
            auto const room = device.limits.maxSharedBytes(true) - m_staticSharedBytes;
            if(bytes > room)
                refuse({"has room for ", room, " bytes of dynamic shared memory, not ", bytes, "; ask for less"});
            if(m_hasAllSharedMemory)
                return;
            device.bindContext();
            check<Driver>(Driver::allowDynamicShared(m_function, static_cast<int>(room)), "launch");
            m_hasAllSharedMemory = true;
        }

        std::string m_name;
        typename Driver::Function_t m_function = nullptr;
        std::size_t m_maxThreads = 0;
        std::size_t m_staticSharedBytes = 0;
        std::vector<std::size_t> m_parameters; //!< Their sizes.
        bool m_knowsParameters = false;
        std::atomic<bool> m_hasAllSharedMemory{false};
    };

    template<typename TApi>
    class ModuleState
    {
    public:
        using Module = typename TApi::Driver::Module_t;

        ModuleState(DevUniformCudaHipRt<TApi> const& home, Module module) : device(home), native(module)
        {
        }

        //! The reference lasts as long as this state.
        Function<TApi>& function(std::string_view name)
        {
            std::lock_guard const lock{m_mutex};
            auto const precedes = [](auto const& function, std::string_view other) { return function->name() < other; };
            auto const place = std::lower_bound(m_functions.begin(), m_functions.end(), name, precedes);
            if(place != m_functions.end() && (*place)->name() == name)
                return **place;
            stateOf(device).bindContext();
            return **m_functions.insert(place, std::make_unique<Function<TApi>>(native, std::string{name}));
        }

        DevUniformCudaHipRt<TApi> const device;
        Module const native;
        Owner owner; //!< Unloads the module, unless that is borrowed. Queues and graphs hold it as they do a buffer.

    private:
        std::mutex m_mutex;
        std::vector<std::unique_ptr<Function<TApi>>> m_functions; //!< By name. A std::map crashes hipcc 5.2 here.
    };
}
