// SPDX-License-Identifier: MPL-2.0

#include "Markers.hpp"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <utility>

namespace alpaka::loops
{
    namespace
    {
        //! A name may go on, as those of the shared variables do.
        constexpr std::pair<Marker, StringLiteral> markerNames[]
            = {{Marker::RunBlock, "alpakaLoopsRunBlock"},
               {Marker::AreOn, "alpakaLoopsAreOn"},
               {Marker::Localise, "alpakaLoopsLocalise"},
               {Marker::Declare, "alpakaLoopsDeclare"},
               {Marker::SharedVariable, "alpakaLoopsSharedVariable"},
               {Marker::DynamicShared, "alpakaLoopsDynamicShared"},
               {Marker::Width, "alpakaLoopsWidth"},
               {Marker::FiberState, "alpakaLoopsFiberState"},
               {Marker::Poll, "alpakaLoopsPoll"},
               {Marker::Rank, "alpakaLoopsRank"},
               {Marker::Lane, "alpakaLoopsLane"},
               {Marker::Column, "alpakaLoopsColumn"},
               {Marker::Row, "alpakaLoopsRow"},
               {Marker::Barrier, "alpakaLoopsBarrier"},
               {Marker::BarrierSum, "alpakaLoopsSumAtBarrier"},
               {Marker::WarpSync, "alpakaLoopsWarpSync"},
               {Marker::Ballot, "alpakaLoopsBallot"},
               {Marker::Shuffle, "alpakaLoopsShuffle"}};

        CallInst* createMarker(IRBuilder<>& builder, Marker marker, FunctionType* type, ArrayRef<Value*> arguments)
        {
            auto callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(nameOf(marker), type);
            describe(*cast<Function>(callee.getCallee()));
            return builder.CreateCall(callee, arguments);
        }
    }

    Marker markerOf(Function const& function)
    {
        if(function.isDeclaration() && function.getName().starts_with("alpakaLoops"))
            for(auto const& [marker, name] : markerNames)
                if(function.getName().starts_with(name))
                    return marker;
        return Marker::None;
    }

    Marker markerOf(Value const* value)
    {
        auto const* const call = dyn_cast<CallInst>(value);
        return call != nullptr && call->getCalledFunction() != nullptr ? markerOf(*call->getCalledFunction())
                                                                       : Marker::None;
    }

    bool hasMarker(BasicBlock const& block, function_ref<bool(Marker)> isWanted)
    {
        return any_of(block, [&](Instruction const& instruction) { return isWanted(markerOf(&instruction)); });
    }

    bool hasMarker(Function const& function, function_ref<bool(Marker)> isWanted)
    {
        return any_of(function, [&](BasicBlock const& block) { return hasMarker(block, isWanted); });
    }

    bool hasMarker(Function const& function, Marker marker)
    {
        return hasMarker(function, [=](Marker other) { return other == marker; });
    }

    bool ordersThreads(Instruction const& instruction)
    {
        if(Marker const marker = markerOf(&instruction); marker != Marker::None)
            return marker == Marker::Poll;
        bool const isCall = isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction);
        return instruction.isAtomic() || instruction.isVolatile() || (isCall && instruction.mayReadFromMemory());
    }

    StringRef nameOf(Marker marker)
    {
        return find_if(markerNames, [&](auto const& entry) { return entry.first == marker; })->second;
    }

    void describe(Function& marker)
    {
        Marker const kind = markerOf(marker);
        marker.setDoesNotThrow();
        if(isCut(kind))
            marker.setConvergent();
        if(isIndex(kind) || (kind >= Marker::SharedVariable && kind <= Marker::FiberState))
        {
            marker.setDoesNotAccessMemory();
            marker.setWillReturn();
            marker.setSpeculatable();
            marker.addRetAttr(Attribute::NoUndef);
        }
        if(isIndex(kind) || kind == Marker::Width)
        {
            unsigned const first = kind == Marker::Width ? 1 : 0;
            ConstantRange const range{APInt{32, first}, APInt{32, first + maxBlockThreads}};
            marker.addRetAttr(Attribute::get(marker.getContext(), Attribute::Range, range));
        }
    }

    Value* createIndex(IRBuilder<>& builder, Marker index)
    {
        return createMarker(builder, index, FunctionType::get(builder.getInt32Ty(), false), {});
    }

    void createWarpSync(IRBuilder<>& builder, unsigned lanes)
    {
        auto* const type = FunctionType::get(builder.getVoidTy(), builder.getInt64Ty(), false);
        createMarker(builder, Marker::WarpSync, type, builder.getInt(APInt::getLowBitsSet(64, lanes)));
    }
}
