// SPDX-License-Identifier: MPL-2.0

#include "Kernel.hpp"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>

#include <string>

namespace alpaka::loops
{
    namespace
    {
        constexpr StringLiteral blockKey = "alpaka-loops-block";
        constexpr StringLiteral lanesKey = "alpaka-loops-lanes";
        constexpr StringLiteral minWidthKey = "alpaka-loops-min-width";
        constexpr StringLiteral nameKey = "alpaka-loops-name";
        constexpr StringLiteral hidesWaitsKey = "alpaka-loops-may-hide-waits";

        template<typename TRemark>
        void report(Function const& thread, StringRef kind, Twine const& text)
        {
            TRemark remark{passName, kind, &thread};
            remark.insert(text.str());
            thread.getContext().diagnose(remark);
        }
    }

    void Kernel::record() const
    {
        thread->addFnAttr(blockKey, block->getName());
        thread->addFnAttr(lanesKey, std::to_string(lanes));
        thread->addFnAttr(minWidthKey, std::to_string(minWidthWithoutCut));
        thread->addFnAttr(nameKey, name);
        if(mayHideWaits)
            thread->addFnAttr(hidesWaitsKey);
    }

    std::optional<Kernel> Kernel::recordedIn(Function& thread)
    {
        if(!thread.hasFnAttribute(blockKey))
            return std::nullopt;
        return Kernel{
            &thread,
            thread.getParent()->getFunction(thread.getFnAttribute(blockKey).getValueAsString()),
            static_cast<unsigned>(thread.getFnAttributeAsParsedInteger(lanesKey)),
            static_cast<unsigned>(thread.getFnAttributeAsParsedInteger(minWidthKey)),
            thread.getFnAttribute(nameKey).getValueAsString(),
            thread.hasFnAttribute(hidesWaitsKey)};
    }

    void Kernel::forgetIn(Function& copy)
    {
        for(StringRef const key : {blockKey, lanesKey, minWidthKey, nameKey, hidesWaitsKey})
            copy.removeFnAttr(key);
    }

    void Kernel::reportLoops(Twine const& blocks) const
    {
        report<OptimizationRemark>(*thread, "Loops", name + " runs as loops" + blocks);
    }

    void Kernel::reportFibers(Twine const& blocks, Error reason) const
    {
        report<OptimizationRemarkMissed>(
            *thread, "Fibers", name + " runs on fibers" + blocks + ", since " + toString(std::move(reason)));
    }
}
