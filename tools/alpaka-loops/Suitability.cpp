// SPDX-License-Identifier: MPL-2.0

#include "Suitability.hpp"

#include "Body.hpp"
#include "HiddenWaits.hpp"
#include "Localise.hpp"
#include "Waiting.hpp"

namespace alpaka::loops
{
    Error checkThread(Kernel const& kernel)
    {
        Function& thread = *kernel.thread;
        if(hasMarker(thread, Marker::FiberState))
            return decline("its accelerator may reach a function that cannot be inlined");
        if(Error problem = checkOriginalsUnused(thread))
            return problem;
        for(BasicBlock& block : thread)
        {
            if(isa<IndirectBrInst, CallBrInst>(block.getTerminator()))
                return decline("it has a computed goto");
            auto const hasCut = [](BasicBlock* later) { return hasMarker(*later, isCut); };
            if(block.isEHPad() && any_of(blocksFrom(&block, [](BasicBlock*) { return false; }), hasCut))
                return decline("a thread may reach a barrier or a warp operation after an exception");
        }
        if(thread.callsFunctionThatReturnsTwice())
            return decline("it calls setjmp");
        if(Error problem
           = checkNoLoopWaits(thread, [](Instruction const& own) { return markerOf(&own) == Marker::Poll; }))
            return problem;
        return kernel.mayHideWaits ? checkNoHiddenWaits(thread) : Error::success();
    }
}
