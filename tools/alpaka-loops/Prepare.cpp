// SPDX-License-Identifier: MPL-2.0

#include "Prepare.hpp"

#include "Flatten.hpp"
#include "Kernel.hpp"
#include "Localise.hpp"
#include "VolatileReads.hpp"

#include <llvm/ADT/SetOperations.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <string>

namespace alpaka::loops
{
    namespace
    {
        enum RunBlockOperand : unsigned
        {
            threadOperand = blockParameterCount,
            lanesOperand,
            minWidthOperand,
            nameOperand,
            afterVolatileReadOperand
        };

        std::uint64_t constantOperand(CallInst const& call, unsigned position)
        {
            return cast<ConstantInt>(call.getArgOperand(position))->getZExtValue();
        }

        //! Each variable gets a function of its own, since the optimiser may merge two calls of one function.
        void nameSharedVariables(Function& thread)
        {
            DenseMap<Value*, Function*> variables;
            for(Instruction& instruction : make_early_inc_range(instructions(thread)))
            {
                if(markerOf(&instruction) != Marker::Declare)
                    continue;
                auto& declaration = cast<CallInst>(instruction);
                Function*& variable = variables[declaration.getArgOperand(0)];
                if(variable == nullptr)
                {
                    variable = Function::Create(
                        FunctionType::get(declaration.getType(), false),
                        Function::ExternalLinkage,
                        nameOf(Marker::SharedVariable),
                        thread.getParent());
                    describe(*variable);
                    variable->addRetAttrs(AttrBuilder{thread.getContext()}
                                              .addDereferenceableAttr(constantOperand(declaration, 1))
                                              .addAlignmentAttr(constantOperand(declaration, 2)));
                }
                declaration.replaceAllUsesWith(IRBuilder<>{&declaration}.CreateCall(variable));
                declaration.eraseFromParent();
            }
        }

        //! Other threads write what a `restrict` pointer leads to while this one waits.
        void letMarkersTouchAllMemory(Function& thread)
        {
            for(Instruction& instruction : instructions(thread))
                if(markerOf(&instruction) != Marker::None)
                {
                    instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
                    instruction.setMetadata(LLVMContext::MD_alias_scope, nullptr);
                }
        }

        //! The library passes the kernel's name, or that of a function template with the kernel as its argument.
        StringRef kernelNameIn(CallInst const& run)
        {
            StringRef text;
            getConstantStringInfo(run.getArgOperand(nameOperand), text);
            StringRef const argument = text.split("[TKernel = ").second;
            return argument.empty() ? text : argument.drop_back().ltrim('&');
        }

        //! Outside the threads' copies, they are left only in functions that nothing calls. At -O0 those get linked.
        void removeUnusedMarkers(Module& module)
        {
            for(Function& marker : module)
                if(markerOf(marker) != Marker::None)
                    for(User* const user : make_early_inc_range(marker.users()))
                        if(auto* const call = cast<CallInst>(user); !Kernel::recordedIn(*call->getFunction()))
                        {
                            IRBuilder<>{call}.CreateIntrinsic(Intrinsic::trap, ArrayRef<Type*>{}, {});
                            call->replaceAllUsesWith(PoisonValue::get(call->getType()));
                            call->eraseFromParent();
                        }
        }

        //! Returns the function that will run a block, or null.
        Function* prepare(CallInst const& run, Functions const& marked, bool isOptimising)
        {
            ValueToValueMapTy copies;
            Kernel kernel{
                CloneFunction(cast<Function>(run.getArgOperand(threadOperand)), copies),
                nullptr,
                static_cast<unsigned>(constantOperand(run, lanesOperand)),
                static_cast<unsigned>(constantOperand(run, minWidthOperand)),
                kernelNameIn(run),
                isa<Function>(run.getArgOperand(afterVolatileReadOperand))};
            Function& thread = *kernel.thread;
            if(Error problem = isOptimising ? flatten(thread, marked) : decline("the optimiser is off"))
            {
                kernel.reportFibers("", std::move(problem));
                thread.eraseFromParent();
                return nullptr;
            }
            localiseVariables(thread);
            nameSharedVariables(thread);
            letMarkersTouchAllMemory(thread);
            thread.setLinkage(Function::ExternalLinkage); // That keeps it, and its parameter, until the second half.
            thread.setComdat(nullptr);
            thread.addParamAttr(stateParameter, Attribute::NoAlias);
            thread.addParamAttr(stateParameter, Attribute::ReadOnly);

            auto const parameters = run.getFunctionType()->params().take_front(blockParameterCount);
            kernel.block = Function::Create(
                FunctionType::get(run.getType(), parameters, false),
                Function::ExternalLinkage,
                "alpaka.block",
                thread.getParent());
            kernel.block->setDoesNotThrow();
            kernel.record();
            return kernel.block;
        }
    }

    void prepareKernels(Module& module, bool isOptimising)
    {
        for(Function& function : module)
            if(markerOf(function) != Marker::None)
                describe(function);

        if(Function* const marker = module.getFunction(nameOf(Marker::RunBlock)))
        {
            for(User* const run : marker->users())
                if(auto* const hook = dyn_cast<Function>(run->getOperand(afterVolatileReadOperand)))
                    reportVolatileReads(*cast<Function>(run->getOperand(threadOperand)), *hook);

            Functions marked = usersOfLocalised(module);
            set_union(marked, callersOf(module, [](Marker any) { return any != Marker::RunBlock; }));
            Functions const withCuts = callersOf(module, isCut);
            for(User* const user : to_vector(marker->users()))
            {
                auto& run = *cast<CallInst>(user);
                bool const gains = constantOperand(run, minWidthOperand) != 0
                                || withCuts.contains(cast<Function>(run.getArgOperand(threadOperand)));
                Function* const block = gains ? prepare(run, marked, isOptimising) : nullptr;
                IRBuilder<> builder{&run};
                Value* hasRun = builder.getFalse();
                if(block != nullptr)
                    hasRun = builder.CreateCall(
                        block, SmallVector<Value*>{run.arg_begin(), run.arg_begin() + blockParameterCount});
                run.replaceAllUsesWith(hasRun);
                run.eraseFromParent();
            }
        }

        if(Function* const marker = module.getFunction(nameOf(Marker::AreOn)))
            while(!marker->use_empty())
                answerWhetherOn(*cast<Instruction>(marker->user_back())->getFunction(), false);
        removeUnusedMarkers(module);
    }
}
