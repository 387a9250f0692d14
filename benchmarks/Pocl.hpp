// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Runs a kernel's twin on PoCL's CPU device, in the caller's own arrays.

#include "Harness.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench
{
    class Pocl
    {
    public:
        //! Throws if PoCL is missing, or cannot compile.
        Pocl()
        {
            build("kernel void twin() {}");
        }

        [[nodiscard]] std::string version() const
        {
            auto const text = cl::Platform{m_device.getInfo<CL_DEVICE_PLATFORM>()}.getInfo<CL_PLATFORM_VERSION>();
            return text.substr(0, text.find(','));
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
                "PoCL",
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
                throw std::runtime_error{"PoCL cannot compile: " + failure.getBuildLog().at(0).second};
            }
        }

        static cl::NDRange rangeOf(auto const& extent)
        {
            auto const x = static_cast<cl::size_type>(extent.x());
            return extent.end() - extent.begin() == 1 ? cl::NDRange{x}
                                                      : cl::NDRange{x, static_cast<cl::size_type>(extent[0])};
        }

        static cl::Device findDevice()
        {
            std::vector<cl::Platform> platforms;
            cl::Platform::get(&platforms);
            for(auto const& platform : platforms)
                if(platform.getInfo<CL_PLATFORM_NAME>() == "Portable Computing Language")
                {
                    std::vector<cl::Device> devices;
                    platform.getDevices(CL_DEVICE_TYPE_CPU, &devices);
                    return devices.at(0);
                }
            throw std::runtime_error{"PoCL is not among the OpenCL platforms; install it (pocl-opencl-icd)"};
        }

        cl::Device m_device = findDevice();
        cl::Context m_context{m_device};
        cl::CommandQueue m_queue{m_context, m_device};
    };
}
