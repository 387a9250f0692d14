// SPDX-License-Identifier: MPL-2.0

#include "HiddenWaits.hpp"

#include "Body.hpp"
#include "Flatten.hpp"
#include "Waiting.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/DynamicLibrary.h>

namespace alpaka::loops
{
    namespace
    {
        //! Whether it belongs to the libraries of C and C++, which the compiler is linked with too.
        bool isOfRuntime(Function const& function)
        {
            static sys::DynamicLibrary compiler = sys::DynamicLibrary::getPermanentLibrary(nullptr);
            return compiler.getAddressOfSymbol(function.getName().str().c_str()) != nullptr;
        }

        bool cannotWait(CallBase const& call)
        {
            Function const* const callee = call.getCalledFunction();
            if(call.isInlineAsm() || call.onlyReadsMemory() || markerOf(&call) != Marker::None)
                return true;
            return callee != nullptr && callee->isDeclaration() && (callee->isIntrinsic() || isOfRuntime(*callee));
        }

        //! Whether it expects what it found last time. Its loop then retries an update, and waits for nothing.
        bool isRetry(AtomicCmpXchgInst const& exchange)
        {
            SmallSetVector<Value const*, 8> sources;
            sources.insert(exchange.getCompareOperand());
            for(unsigned i = 0; i != sources.size(); ++i)
                if(isa<PHINode, CastInst, ExtractValueInst, SelectInst, FreezeInst>(sources[i]))
                    sources.insert(cast<User>(sources[i])->value_op_begin(), cast<User>(sources[i])->value_op_end());
            return sources.contains(&exchange);
        }

        bool looksAtOthers(Instruction const& instruction)
        {
            if(auto const* const exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
                return !isRetry(*exchange);
            return isa<AtomicRMWInst>(instruction)
                || (readsOthersMemory(instruction) && (instruction.isVolatile() || instruction.isAtomic()));
        }
    }

    Error checkNoHiddenWaits(Function& thread)
    {
        SmallSetVector<Function*, 8> reached;
        reached.insert(&thread);
        Functions looking;
        for(unsigned i = 0; i != reached.size(); ++i)
            for(BasicBlock* const block : blocksThatGoOn(*reached[i]))
                for(Instruction const& instruction : *block)
                {
                    if(looksAtOthers(instruction))
                        looking.insert(reached[i]);
                    auto const* const call = dyn_cast<CallBase>(&instruction);
                    if(call == nullptr || cannotWait(*call))
                        continue;
                    Function* const callee = call->getCalledFunction();
                    if(callee == nullptr)
                        return decline("it calls a function through a pointer, which may wait for another thread");
                    if(callee->isDeclaration() || callee->isInterposable())
                        return decline(
                            "it calls " + demangle(callee->getName())
                            + " of another file, which may wait for another thread");
                    reached.insert(callee);
                }

        looking = withCallers(std::move(looking));
        auto const polls = [&](Instruction const& instruction)
        {
            auto const* const call = dyn_cast<CallBase>(&instruction);
            return looksAtOthers(instruction) || (call != nullptr && looking.contains(call->getCalledFunction()));
        };
        for(Function* const function : reached)
            if(Error problem = checkNoLoopWaits(*function, polls))
                return problem;
        return Error::success();
    }
}
