// SPDX-License-Identifier: MPL-2.0

#include "Frame.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <algorithm>

namespace alpaka::loops
{
    namespace
    {
        constexpr std::uint64_t maxFrameBytes = 1 << 20;
        constexpr Align cacheLine = Align::Constant<64>();

        AllocaInst* allocate(Function& function, Type* type, Align alignment, Twine const& name)
        {
            IRBuilder<> builder{&function.getEntryBlock(), function.getEntryBlock().begin()};
            AllocaInst* const memory = builder.CreateAlloca(type, nullptr, name);
            memory->setAlignment(std::max(alignment, memory->getAlign()));
            return markShared(memory);
        }

        std::uint64_t bytesOf(AllocaInst const& memory)
        {
            return memory.getAllocationSize(memory.getDataLayout()).value_or(TypeSize::getFixed(0));
        }

        bool isLifetimeMark(Value const* value, Intrinsic::ID mark, AllocaInst const& variable)
        {
            auto const* const call = dyn_cast<IntrinsicInst>(value);
            return call != nullptr && call->getIntrinsicID() == mark && is_contained(call->args(), &variable);
        }

        bool mayLiveAcrossCut(AllocaInst& variable)
        {
            SmallSetVector<Instruction*, 8> starts;
            for(User* const user : variable.users())
                if(isLifetimeMark(user, Intrinsic::lifetime_start, variable))
                    starts.insert(cast<Instruction>(user));
            for(unsigned i = 0; i != starts.size(); ++i)
            {
                Instruction* next = starts[i];
                for(; next != nullptr && !isLifetimeMark(next, Intrinsic::lifetime_end, variable);
                    next = next->getNextNode())
                    if(isCut(markerOf(next)))
                        return true;
                if(next == nullptr)
                    for(BasicBlock* const later : successors(starts[i]->getParent()))
                        starts.insert(&later->front());
            }
            return starts.empty();
        }

        void separate(AllocaInst& variable, Body const& body)
        {
            IRBuilder<> builder{body.entry, body.entry->begin()};
            auto* const bytes = ArrayType::get(builder.getInt8Ty(), alignTo(bytesOf(variable), variable.getAlign()));
            ThreadArray const copies{*variable.getFunction(), Group::block(), bytes, variable.getName()};
            copies.memory()->setAlignment(std::max(cacheLine, variable.getAlign()));
            Value* const own = copies.address(builder);
            for(User* const user : make_early_inc_range(variable.users()))
                if(cast<Instruction>(user)->isLifetimeStartOrEnd())
                    cast<Instruction>(user)->eraseFromParent();
            variable.replaceAllUsesWith(own);
            variable.eraseFromParent();
        }
    }

    AllocaInst* createScalar(Function& function, Type* type, Twine const& name)
    {
        return allocate(function, type, Align{}, name);
    }

    ThreadArray::ThreadArray(Function& function, Group group, Type* type, Twine const& name)
        : m_index(group.index)
        , m_type(type)
        , m_element(type->isIntegerTy(1) ? Type::getInt8Ty(type->getContext()) : type)
    {
        // Without spare elements, the arrays of a block would lie whole pages apart, and share the sets of a cache.
        unsigned const spare = group.isWarp() ? 0 : 16;
        m_memory = allocate(function, ArrayType::get(m_element, group.capacity + spare), cacheLine, name);
    }

    Value* ThreadArray::address(IRBuilder<>& builder) const
    {
        return builder.CreateInBoundsGEP(m_element, m_memory, createIndex(builder, m_index));
    }

    Value* ThreadArray::load(IRBuilder<>& builder) const
    {
        return builder.CreateTrunc(builder.CreateLoad(m_element, address(builder)), m_type);
    }

    StoreInst* ThreadArray::store(IRBuilder<>& builder, Value* value) const
    {
        Value* const element = builder.CreateZExt(value, m_element);
        return builder.CreateStore(element, address(builder));
    }

    std::uint64_t allocateSharedVariables(Body const& body)
    {
        std::uint64_t total = 0;
        DenseMap<Function*, AllocaInst*> memories;
        for(CallInst* const call : body.callsOf(Marker::SharedVariable))
        {
            AllocaInst*& memory = memories[call->getCalledFunction()];
            if(memory == nullptr)
            {
                auto const bytes = call->getRetDereferenceableBytes();
                auto const alignment = call->getRetAlign().valueOrOne();
                auto* const type = ArrayType::get(Type::getInt8Ty(call->getContext()), bytes);
                memory = allocate(*call->getFunction(), type, std::max(alignment, cacheLine), "shared");
                total = alignTo(total, alignment) + bytes;
            }
            call->replaceAllUsesWith(memory);
            call->eraseFromParent();
        }
        return total;
    }

    Error separateLocalVariables(Body const& body)
    {
        SmallVector<AllocaInst*> variables;
        for(Instruction& instruction : instructions(*body.entry->getParent()))
            if(isPrivateMemory(&instruction))
                variables.push_back(cast<AllocaInst>(&instruction));
        for(AllocaInst* const variable : variables)
        {
            if(!variable->isStaticAlloca())
                return decline("it has a local array whose size is no constant");
            if(mayLiveAcrossCut(*variable))
                separate(*variable, body);
        }
        return Error::success();
    }

    Error checkFrameSize(Function const& function)
    {
        std::uint64_t bytes = 0;
        for(Instruction const& instruction : function.getEntryBlock())
            if(auto const* const memory = dyn_cast<AllocaInst>(&instruction))
                bytes += bytesOf(*memory);
        if(bytes <= maxFrameBytes)
            return Error::success();
        return decline(
            "its variables would take " + Twine{bytes >> 10} + " KiB of the stack in a block of "
            + Twine{maxBlockThreads} + " threads, and the limit is " + Twine{maxFrameBytes >> 10});
    }
}
