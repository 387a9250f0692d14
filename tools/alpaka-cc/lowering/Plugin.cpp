// SPDX-License-Identifier: MPL-2.0

//! \file
//! The plugin of clang that makes a CPU's code of a file's two sides. It acts before all optimisation: on the host's
//! side when that is compiled, and on the device's while clang compiles the engine.

#include "Device.hpp"
#include "Host.hpp"

#include <llvm/Config/llvm-config.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#if LLVM_VERSION_MAJOR >= 22
#    include <llvm/Plugins/PassPlugin.h>
#else
#    include <llvm/Passes/PassPlugin.h>
#endif

#include <string>

namespace alpaka::lowering
{
    namespace
    {
        // NOLINTBEGIN(bugprone-throwing-static-initialization)
        cl::opt<std::string> deviceModule{"alpaka-device", cl::desc{"The file with the NVPTX IR of the device's side"}};
        cl::opt<std::string> fileId{"alpaka-file-id", cl::desc{"What tells this file's symbols from another's"}};
        cl::opt<bool> isHostSide{"alpaka-host", cl::desc{"clang is compiling the host's side"}};
        cl::opt<bool> isRelocatable{"alpaka-relocatable", cl::desc{"Files share their device variables"}};
        cl::opt<bool> isChecked{"alpaka-checked", cl::desc{"The program runs under the checker"}};
        // NOLINTEND(bugprone-throwing-static-initialization)

        struct LoweringPass : PassInfoMixin<LoweringPass>
        {
            PreservedAnalyses run(Module& module, ModuleAnalysisManager&) const
            {
                SMDiagnostic problem;
                auto device
                    = (isHostSide ? getLazyIRFileModule(deviceModule, problem, module.getContext(), true)
                                  : parseIRFile(deviceModule, problem, module.getContext()));
                if(device == nullptr)
                    report_fatal_error(Twine{deviceModule} + ": " + problem.getMessage(), false);

                Symbols const symbols{fileId, isRelocatable};
                if(isHostSide)
                    connectHost(module, *device, symbols);
                else
                    lowerDevice(std::move(device), module, {symbols, isOptimising, isChecked});
                return PreservedAnalyses::none();
            }

            static bool isRequired()
            {
                return true;
            }

            bool isOptimising;
        };

        void registerPass(PassBuilder& builder)
        {
            builder.registerPipelineStartEPCallback(
                [](ModulePassManager& passes, OptimizationLevel level)
                { passes.addPass(LoweringPass{{}, level != OptimizationLevel::O0}); });
        }
    }
}

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    llvm::PassPluginLibraryInfo info{};
    info.APIVersion = LLVM_PLUGIN_API_VERSION;
    info.PluginName = "alpaka-lowering";
    info.PluginVersion = LLVM_VERSION_STRING;
    info.RegisterPassBuilderCallbacks = alpaka::lowering::registerPass;
    return info;
}
