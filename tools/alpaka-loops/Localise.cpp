// SPDX-License-Identifier: MPL-2.0

#include "Localise.hpp"

#include "Body.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace alpaka::loops
{
    namespace
    {
        //! It marks the variables, and the functions that have their own.
        constexpr StringLiteral localisedKey = "alpaka-loops-localised";

        //! clang reaches a thread-local variable only through this intrinsic. Null for any other value.
        GlobalVariable* variableAt(Value const* address)
        {
            auto const* const call = dyn_cast<IntrinsicInst>(address);
            return call != nullptr && call->getIntrinsicID() == Intrinsic::threadlocal_address
                     ? dyn_cast<GlobalVariable>(call->getArgOperand(0))
                     : nullptr;
        }

        Functions usersOf(ArrayRef<GlobalVariable const*> variables)
        {
            Functions users;
            for(GlobalVariable const* const variable : variables)
                for(User const* const user : variable->users())
                    if(auto const* const instruction = dyn_cast<Instruction>(user))
                        users.insert(instruction->getFunction());
            return withCallers(std::move(users));
        }

        bool isIndirectCall(Instruction const& instruction)
        {
            auto const* const call = dyn_cast<CallBase>(&instruction);
            return call != nullptr && call->isIndirectCall();
        }

        //! A call on the way to an exception does not count: the message of a failed assertion takes one.
        bool mayCallPointer(Function& thread)
        {
            Functions direct;
            for(Function const& function : *thread.getParent())
                if(any_of(instructions(function), isIndirectCall))
                    direct.insert(&function);
            Functions const callers = withCallers(std::move(direct));

            auto const mayCall = [&](Instruction const& own)
            {
                auto const* const call = dyn_cast<CallBase>(&own);
                return call != nullptr && (call->isIndirectCall() || callers.contains(call->getCalledFunction()));
            };
            return any_of(blocksThatGoOn(thread), [&](BasicBlock* block) { return any_of(*block, mayCall); });
        }
    }

    Functions usersOfLocalised(Module const& module)
    {
        SmallVector<GlobalVariable const*> variables;
        if(Function const* const marker = module.getFunction(nameOf(Marker::Localise)))
            for(User const* const call : marker->users())
                variables.push_back(variableAt(call->getOperand(0)));
        return usersOf(variables);
    }

    void localiseVariables(Function& thread)
    {
        DenseMap<GlobalVariable*, AllocaInst*> locals;
        for(Instruction& call : make_early_inc_range(instructions(thread)))
            if(markerOf(&call) == Marker::Localise)
            {
                GlobalVariable* const variable = variableAt(call.getOperand(0));
                IRBuilder<> builder{&thread.getEntryBlock().front()};
                AllocaInst* const local = builder.CreateAlloca(variable->getValueType());
                local->setAlignment(variable->getAlign().value_or(local->getAlign()));
                locals[variable] = local;
                variable->addAttribute(localisedKey);
                thread.addFnAttr(localisedKey);
                call.eraseFromParent();
            }
        for(Instruction& address : make_early_inc_range(instructions(thread)))
            if(AllocaInst* const local = locals.lookup(variableAt(&address)))
            {
                address.replaceAllUsesWith(local);
                address.eraseFromParent();
            }
    }

    Error checkOriginalsUnused(Function& thread)
    {
        if(!thread.hasFnAttribute(localisedKey))
            return Error::success();
        SmallVector<GlobalVariable const*> variables;
        for(GlobalVariable const& variable : thread.getParent()->globals())
            if(variable.hasAttribute(localisedKey))
                variables.push_back(&variable);

        if(usersOf(variables).contains(&thread) || mayCallPointer(thread))
            return decline("a function that cannot be inlined may use the thread's indices or a barrier");
        return Error::success();
    }
}
