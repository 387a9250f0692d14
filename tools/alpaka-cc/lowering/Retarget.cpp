// SPDX-License-Identifier: MPL-2.0

#include "Retarget.hpp"

#include "Calls.hpp"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

#include <string>

namespace alpaka::lowering
{
    namespace
    {
        void readAnnotations(Module& device, Symbols const& symbols)
        {
            NamedMDNode* const annotations = device.getNamedMetadata("nvvm.annotations");
            if(annotations == nullptr)
                return;
            for(MDNode const* const annotation : annotations->operands())
            {
                auto* const subject = mdconst::dyn_extract_or_null<GlobalValue>(annotation->getOperand(0));
                auto const* const kind = dyn_cast<MDString>(annotation->getOperand(1));
                if(subject == nullptr || kind == nullptr)
                    continue;
                if(kind->getString() == "kernel") // Later versions of clang use the calling convention themselves.
                    cast<Function>(subject)->setCallingConv(CallingConv::PTX_Kernel);
                else if(is_contained({"texture", "surface"}, kind->getString()) && !subject->isDeclaration())
                {
                    cast<GlobalVariable>(subject)->setInitializer(nullptr);
                    cast<GlobalVariable>(subject)->clearMetadata();
                    subject->setLinkage(GlobalValue::ExternalLinkage);
                    subject->setName(symbols.betweenSides(subject->getName()));
                }
            }
            annotations->eraseFromParent();
        }

        void replaceIntrinsic(CallBase& call)
        {
            IRBuilder<> builder{&call};
            StringRef const name = calleeOf(call);
            if(name == "llvm.trap")
                callEngine(builder, engine::trap, builder.getVoidTy());
            else if(name.starts_with("llvm.nvvm.texsurf.handle")) // A reference begins with its object.
                call.replaceAllUsesWith(builder.CreateLoad(call.getType(), call.getArgOperand(call.arg_size() - 1)));
            else if(name.starts_with("llvm.nvvm."))
                return refuse(call, "alpaka-cc does not support the builtin " + name);
            else
                return;
            call.eraseFromParent();
        }

        //! A failed assertion leaves its kernel by an exception, and only the engine's own calls need their threads
        //! together.
        AttributeMask attributesOfGpu(Function const* callee)
        {
            AttributeMask mask;
            mask.addAttribute(Attribute::Convergent);
            if(callee == nullptr || !callee->isDeclaration() || callee->doesNotReturn() || !isNative(*callee)
               || callee->getName().starts_with("alpaka"))
                mask.addAttribute(Attribute::NoUnwind);
            return mask;
        }

        void replaceAttributes(Function& function, Function const& model)
        {
            function.removeFnAttrs(attributesOfGpu(&function));
            for(Attribute const attribute : function.getAttributes().getFnAttrs())
                if(attribute.isStringAttribute())
                    function.removeFnAttr(attribute.getKindAsString());
            if(function.isDeclaration())
                return function.setDSOLocal(false);

            function.removeFnAttr(Attribute::MustProgress); // An empty loop may be a wait.
            for(Attribute const attribute : model.getAttributes().getFnAttrs())
                if(attribute.isStringAttribute()
                   || !is_contained(
                       {Attribute::NoInline, Attribute::OptimizeNone, Attribute::NoUnwind}, attribute.getKindAsEnum()))
                    function.addFnAttr(attribute);
            for(Instruction& instruction : make_early_inc_range(instructions(function)))
                if(auto* const call = dyn_cast<CallBase>(&instruction))
                {
                    call->removeFnAttrs(attributesOfGpu(call->getCalledFunction()));
                    replaceIntrinsic(*call);
                }
        }

        void copyStructParameters(Function& kernel)
        {
            IRBuilder<> builder{&kernel.getEntryBlock().front()};
            for(Argument& parameter : kernel.args())
                if(Type* const type = parameter.getParamByValType())
                {
                    auto const bytes = kernel.getDataLayout().getTypeAllocSize(type).getFixedValue();
                    AllocaInst* const copy = builder.CreateAlloca(type);
                    copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
                    parameter.replaceAllUsesWith(copy);
                    IRBuilder<>{&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()}.CreateMemCpy(
                        copy, copy->getAlign(), &parameter, Align{}, bytes);
                    parameter.removeAttr(Attribute::ByVal);
                    parameter.removeAttr(Attribute::Alignment);
                    parameter.addAttr(Attribute::get(kernel.getContext(), structBytesKey, std::to_string(bytes)));
                }
        }

        //! Returns the variable's twin in the generic address space, which has taken its name and its uses.
        GlobalVariable& makeGeneric(GlobalVariable& old)
        {
            auto* const variable = new GlobalVariable{
                *old.getParent(),
                old.getValueType(),
                old.isConstant(),
                old.getLinkage(),
                old.hasInitializer() ? old.getInitializer() : nullptr};
            variable->copyAttributesFrom(&old);
            variable->takeName(&old);
            SmallVector<DIGlobalVariableExpression*> descriptions;
            old.getDebugInfo(descriptions);
            for(DIGlobalVariableExpression* const description : descriptions)
            {
                description->replaceOperandWith(1, DIExpression::get(old.getContext(), {})); // It named the space.
                variable->addDebugInfo(description);
            }
            old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(variable, old.getType()));
            old.eraseFromParent();
            return *variable;
        }

        //! Makes the uses of `variable` reach the calling thread's instance of `instead`.
        void useThreadLocal(GlobalVariable& variable, GlobalVariable& instead)
        {
            instead.setThreadLocal(true);
            instead.setConstant(false);
            convertUsersOfConstantsToInstructions({&variable});
            DenseMap<Function*, Value*> addresses;
            for(Use* const use : to_vector(make_pointer_range(variable.uses())))
                if(auto* const user = dyn_cast<Instruction>(use->getUser()))
                {
                    Value*& address = addresses[user->getFunction()];
                    if(address == nullptr)
                        address = IRBuilder<>{&user->getFunction()->getEntryBlock().front()}.CreateThreadLocalAddress(
                            &instead);
                    use->set(address);
                }
        }
    }

    void retarget(Module& device, Module const& engine, Symbols const& symbols)
    {
        device.setTargetTriple(engine.getTargetTriple());
        device.setDataLayout(engine.getDataLayout());
        readAnnotations(device, symbols);
        for(Function& function : device)
        {
            if(!function.isIntrinsic())
                replaceAttributes(function, *engine.getFunction("alpakaRunThread"));
            if(isKernel(function))
                copyStructParameters(function);
        }
    }

    void moveVariablesToCpu(Module& device)
    {
        constexpr Align cacheLine = Align::Constant<64>();
        auto* const dynamicShared = cast<GlobalVariable>(
            device.getOrInsertGlobal(engine::dynamicShared, ArrayType::get(Type::getInt8Ty(device.getContext()), 0)));
        dynamicShared->setThreadLocal(true);
        dynamicShared->setAlignment(cacheLine);

        for(GlobalVariable* const old : to_vector(make_pointer_range(device.globals())))
        {
            unsigned const space = old->getAddressSpace();
            if(space == 0)
                continue;
            GlobalVariable& variable = makeGeneric(*old);
            if(variable.isDeclaration())
                variable.setDSOLocal(false);
            if(is_contained(engine::builtInVariables, variable.getName()))
                useThreadLocal(variable, variable);
            else if(space == sharedSpace && variable.isDeclaration())
                useThreadLocal(variable, *dynamicShared);
            else if(space == sharedSpace)
            {
                variable.setInitializer(Constant::getNullValue(variable.getValueType()));
                variable.setLinkage(GlobalValue::InternalLinkage);
                variable.setAlignment(std::max(cacheLine, variable.getAlign().valueOrOne()));
                useThreadLocal(variable, variable);
            }
        }
    }
}
