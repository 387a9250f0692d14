// SPDX-License-Identifier: MPL-2.0

#include "Flatten.hpp"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <deque>

namespace alpaka::loops
{
    namespace
    {
        //! They are counted before any optimisation, which leaves a small part of them.
        constexpr unsigned maxInstructions = 1'000'000;

        //! A function that has been inlined, and the one into whose code that was.
        struct Expansion
        {
            Function const* function;
            Expansion const* caller;

            [[nodiscard]] bool isWithin(Function const* other) const
            {
                return function == other || (caller != nullptr && caller->isWithin(other));
            }
        };

        struct Site
        {
            WeakVH call;
            Expansion const* within;
        };

        bool canInline(Function& callee, Function const& thread)
        {
            constexpr StringLiteral features = "target-features";
            return !callee.isDeclaration() && !callee.isInterposable() && isInlineViable(callee).isSuccess()
                && AttributeFuncs::areInlineCompatible(thread, callee)
                && callee.getFnAttribute(features) == thread.getFnAttribute(features);
        }

        //! The compiler's own inliner decides on a function of plain values.
        bool mayTouchAccelerator(CallBase const& call)
        {
            auto const isPointer = [](Value const* argument) { return argument->getType()->isPointerTy(); };
            return any_of(call.args(), isPointer) && !call.isNoInline() && !call.doesNotReturn()
                && !call.hasFnAttr(Attribute::Cold);
        }
    }

    Functions withCallers(Functions functions)
    {
        for(auto unvisited = to_vector(functions); !unvisited.empty();)
            for(Use const& use : unvisited.pop_back_val()->uses())
                if(auto const* const call = dyn_cast<CallBase>(use.getUser());
                   call != nullptr && call->isCallee(&use) && functions.insert(call->getFunction()).second)
                    unvisited.push_back(call->getFunction());
        return functions;
    }

    Functions callersOf(Module const& module, function_ref<bool(Marker)> isWanted)
    {
        Functions markers;
        for(Function const& function : module)
            if(Marker const marker = markerOf(function); marker != Marker::None && isWanted(marker))
                markers.insert(&function);
        return withCallers(std::move(markers));
    }

    void answerWhetherOn(Function& function, bool areOn)
    {
        bool isAsked = false;
        for(Instruction& question : make_early_inc_range(instructions(function)))
            if(markerOf(&question) == Marker::AreOn)
            {
                question.replaceAllUsesWith(ConstantInt::getBool(question.getType(), areOn));
                question.eraseFromParent();
                isAsked = true;
            }
        if(isAsked)
            removeUnreachableBlocks(function);
    }

    Error flatten(Function& thread, Functions const& marked, Inlining inlining)
    {
        std::deque<Expansion> expansions{{&thread, nullptr}};
        SmallVector<Site> sites;
        for(Instruction& instruction : instructions(thread))
            if(isa<CallBase>(instruction))
                sites.push_back({&instruction, &expansions.front()});

        // It goes level by level, so that the code for fibers is gone before its calls would be inlined.
        for(unsigned size = 0; !sites.empty();)
        {
            answerWhetherOn(thread, true);
            for(auto const& [site, within] : std::exchange(sites, {}))
            {
                auto* const call = cast_or_null<CallBase>(site);
                Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
                if(callee == nullptr
                   || !(marked.contains(callee) || (inlining == Inlining::Generous && mayTouchAccelerator(*call)))
                   || within->isWithin(callee) || !canInline(*callee, thread))
                    continue;
                size += callee->getInstructionCount();
                if(size > maxInstructions)
                    return decline("it has more than " + Twine{maxInstructions} + " instructions with all its calls");
                InlineFunctionInfo inlined;
                if(!InlineFunction(*call, inlined, true).isSuccess())
                    continue;
                expansions.push_back({callee, within});
                for(CallBase* const inner : inlined.InlinedCallSites)
                    sites.push_back({inner, &expansions.back()});
            }
        }
        return Error::success();
    }
}
