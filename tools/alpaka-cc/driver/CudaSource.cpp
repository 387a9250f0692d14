// SPDX-License-Identifier: MPL-2.0

#include "CudaSource.hpp"

#include "SpacedLaunches.hpp"
#include "Toolchain.hpp"

#include <alpaka/dialect/build/Options.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace alpaka::detail::cc
{
    namespace
    {
        Words forFrontEnd(Words const& options)
        {
            Words words;
            for(auto const& option : options)
                words = words + Words{"-Xclang", option};
            return words;
        }

        //! A project that links alpaka::simt has its own copy of the loops' plugin, which would run before the
        //! lowering.
        Words withoutPlugins(Words options)
        {
            std::erase_if(options, [](auto const& option) { return option.starts_with("-fpass-plugin="); });
            return options;
        }

        //! The same for each build of the same source with the same options, and different for any other.
        std::string idOf(Request const& request, std::string const& path)
        {
            auto text = std::filesystem::absolute(path).string() + '\0' + request.output;
            for(auto const& option : request.preprocessorOptions + request.commonOptions)
                text += '\0' + option;
            return std::to_string(std::hash<std::string>{}(text));
        }

        bool hasDebugInfo(Request const& request)
        {
            return request.isChecked
                || std::ranges::any_of(
                       request.commonOptions, [](auto const& word) { return word.starts_with("-g") && word != "-g0"; });
        }
    }

    CudaSource::CudaSource(Request const& request, Commands& commands, std::string path)
        : m_request(request)
        , m_commands(commands)
        , m_path(std::move(path))
        , m_deviceModule(commands.temporaries.newFile(".bc"))
        , m_id(idOf(request, m_path))
    {
    }

    Words CudaSource::frontEnd(char const* side) const
    {
        Words const withoutToolkit{
            "--cuda-gpu-arch=sm_80",
            "-nocudainc",
            "-nocudalib",
            "--cuda-path=/nonexistent",
            "--no-offload-new-driver",
            "-Xclang",
            "-target-sdk-version=12.0",
            "-cuid=" + m_id};
        Words const asNvccAllows{"-Wno-c++11-narrowing", "-Wno-register"};
        return clang() + Words{side} + withoutToolkit + asNvccAllows + dialectOptions(m_request)
             + withoutPlugins(commonOptions(m_request))
             + Words{"-fno-lto", m_request.isRelocatable ? "-fgpu-rdc" : "-fno-gpu-rdc"};
    }

    Words CudaSource::preprocessing() const
    {
        auto const prelude = build::dialectHeaders(installedHeaders()) / "cuda_runtime.h";
        return Words{"-D__CUDACC__", "-include", prelude} + m_request.preprocessorOptions + Words{"-x", "cuda", m_path};
    }

    Words CudaSource::hostCommand() const
    {
        return frontEnd("--cuda-host-only") + hostOptimisation(m_request) + preprocessing();
    }

    Words CudaSource::lowering() const
    {
        std::string const plugin = installedLibrary("lowering.so");
        Words words{"-fplugin=" + plugin, "-fpass-plugin=" + plugin};
        for(auto const& option : Words{"-alpaka-device=" + m_deviceModule, "-alpaka-file-id=" + m_id}
                                     + (m_request.isRelocatable ? Words{"-alpaka-relocatable"} : Words{})
                                     + (m_request.isChecked ? Words{"-alpaka-checked"} : Words{}))
            words = words + Words{"-mllvm", option};
        return words;
    }

    void CudaSource::compileSide(Words const& command, Words const& dependencyOptions, Words const& goal)
    {
        auto const reading = command + preprocessing() + dependencyOptions;
        auto const colours = isatty(STDERR_FILENO) != 0 ? Words{"-fcolor-diagnostics"} : Words{};
        auto outcome = m_commands.attempt(reading + colours + goal);
        if(outcome.status == EXIT_FAILURE)
        {
            auto const file = m_commands.temporaries.newFile(".cu");
            if(m_commands.attempt(reading + Words{"-E", "-o", file}).status == 0)
                if(auto const mended = closeUpLaunches(build::readFile(file)))
                {
                    m_commands.temporaries.write(file, *mended);
                    // In preprocessed text, clang would warn of what macros have left.
                    return m_commands.compile(command + Words{"-w", "-x", "cuda", file} + goal);
                }
        }
        // To clang, a kernel that launches another only names a function that it may not.
        if(outcome.output.find("reference to __global__ function") != std::string::npos)
            outcome.output += "alpaka-cc: note: alpaka-cc does not support dynamic parallelism\n";
        Commands::conclude(command, outcome);
    }

    Words CudaSource::compile(Words const& dependencyOptions)
    {
        // The host's side has all the warnings. The lowering needs lines for its messages, whatever was asked for.
        auto const deviceOptions
            = Words{"-w", "-fno-strict-float-cast-overflow"} + deviceOptimisation(m_request)
            + forFrontEnd(
                  {"-disable-llvm-passes",
                   hasDebugInfo(m_request) ? "-debug-info-kind=constructor" : "-debug-info-kind=line-tables-only"})
            + (m_request.isChecked ? forFrontEnd({"-fsanitize=array-bounds"}) : Words{});
        Words const forHip
            = m_path.ends_with(".hip") || m_path.ends_with(".HIP") ? Words{"-D__HIP_DEVICE_COMPILE__=1"} : Words{};
        auto const deviceDependencies = m_commands.temporaries.newFile(".d");
        compileSide(
            frontEnd("--cuda-device-only") + deviceOptions + forHip,
            dependencyOptions.empty() ? Words{} : dependencyOptions + Words{"-MF", deviceDependencies},
            {"-emit-llvm", "-c", "-o", m_deviceModule});

        // clang makes the calls that name a file's kernels only if it has a binary for them.
        auto const hostObject = m_commands.temporaries.newFile(".o");
        compileSide(
            frontEnd("--cuda-host-only") + hostOptimisation(m_request),
            dependencyOptions,
            forFrontEnd({"-fcuda-include-gpubinary", "/dev/null"}) + lowering()
                + Words{"-mllvm", "-alpaka-host", "-c", "-o", hostObject});
        if(!dependencyOptions.empty())
            std::ofstream{dependencyOptions.back(), std::ios::app} << build::readFile(deviceDependencies);

        auto const deviceObject = m_commands.temporaries.newFile(".o");
        bool const wantsLoops = !m_request.isChecked && deviceOptimisation(m_request) != Words{"-O0"};
        Words const loops{"-DALPAKA_LOOPS", "-fpass-plugin=" + installedLibrary("loops.so").string()};
        Words const withoutPlaces{"-fno-caret-diagnostics", "-fno-show-source-location"}; // Remarks would name ours.
        m_commands.compile(
            clang() + withoutPlaces + dialectOptions(m_request) + withoutPlugins(commonOptions(m_request))
            + deviceOptimisation(m_request) + lowering() + (wantsLoops ? loops : Words{})
            + Words{
                "-w",
                "-fno-lto",
                "-fexceptions",
                "-x",
                "c++",
                installedHeaders() / "alpaka/dialect/engine/Entries.inl",
                "-c",
                "-o",
                deviceObject});
        return {hostObject, deviceObject};
    }
}
