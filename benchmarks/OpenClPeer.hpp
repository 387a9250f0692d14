// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Runs a kernel's twin on the CPU device of an OpenCL platform, in the caller's own arrays.

#include "Harness.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bench
{
    class OpenClPeer
    {
    public:
        //! Throws if the platform is missing, or cannot compile.
        OpenClPeer(std::string label, std::string const& platformName)
            : m_label(std::move(label))
            , m_device(findDevice(platformName))
        {
            build("kernel void twin() {}");
        }

        [[nodiscard]] std::string version() const
        {
            return m_label + " " + m_device.getInfo<CL_DRIVER_VERSION>();
        }

        Contender contender(char const* source, auto const& workDiv, int n, std::span<float> out, std::span<float> in)
        {
            cl::Buffer const output{m_context, CL_MEM_USE_HOST_PTR, out.size_bytes(), out.data()};
            cl::Buffer const input{m_context, CL_MEM_USE_HOST_PTR, in.size_bytes(), in.data()};
            cl::Kernel kernel{build(source), "twin"};
            kernel.setArg(0, n);
            kernel.setArg(1, output);
            kernel.setArg(2, input);
            auto const threads = rangeOf(workDiv.m_gridBlockExtent * workDiv.m_blockThreadExtent);
            auto const blockThreads = rangeOf(workDiv.m_blockThreadExtent);
            return repeating(
                m_label,
                [=, this, buffers = std::vector{output, input}]
                { m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, threads, blockThreads); },
                [this] { m_queue.finish(); });
        }

    private:
        cl::Program build(char const* source)
        {
            try
            {
                cl::Program program{m_context, source};
                program.build("-cl-std=CL1.2");
                return program;
            }
            catch(cl::BuildError const& failure)
            {
                throw std::runtime_error{"it cannot compile: " + failure.getBuildLog().at(0).second};
            }
        }

        static cl::NDRange rangeOf(auto const& extent)
        {
            auto const x = static_cast<cl::size_type>(extent.x());
            return extent.end() - extent.begin() == 1 ? cl::NDRange{x}
                                                      : cl::NDRange{x, static_cast<cl::size_type>(extent[0])};
        }

        static cl::Device findDevice(std::string const& platformName)
        {
            std::vector<cl::Platform> platforms;
            cl::Platform::get(&platforms);
            for(auto const& platform : platforms)
                if(platform.getInfo<CL_PLATFORM_NAME>() == platformName)
                {
                    std::vector<cl::Device> devices;
                    platform.getDevices(CL_DEVICE_TYPE_CPU, &devices);
                    return devices.at(0);
                }
            throw std::runtime_error{"it is not among the OpenCL platforms"};
        }

        std::string m_label;
        cl::Device m_device;
        cl::Context m_context{m_device};
        cl::CommandQueue m_queue{m_context, m_device};
    };
}
