// SPDX-License-Identifier: MPL-2.0

#include "Collectives.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>

#include <optional>

namespace alpaka::loops
{
    namespace
    {
        //! The value in one lane, if it is a short formula of nothing but the lane's number. Otherwise null.
        Constant* valueInLane(Value* value, unsigned lane, unsigned depth = 8)
        {
            if(markerOf(value) == Marker::Lane)
                return ConstantInt::get(value->getType(), lane);
            auto* const formula = dyn_cast<Instruction>(value);
            if(formula == nullptr)
                return dyn_cast<Constant>(value);
            if(depth == 0 || isa<PHINode>(formula) || formula->mayReadOrWriteMemory())
                return nullptr;
            SmallVector<Constant*> operands;
            for(Value* const operand : formula->operands())
                if(operands.emplace_back(valueInLane(operand, lane, depth - 1)) == nullptr)
                    return nullptr;
            return ConstantFoldInstOperands(formula, operands, formula->getDataLayout());
        }

        class Collective
        {
        public:
            Collective(Cut const& cut, Group group, ThreadArray const& isLive)
                : m_cut(cut)
                , m_call(*cut.call)
                , m_function(*m_call.getFunction())
                , m_group(group)
                , m_isLive(isLive)
                , m_arrival(cut.arrival->getTerminator())
                , m_meeting(cut.call)
                , m_departure(cut.departure, cut.departure->begin())
            {
            }

            //! Null for a cut that only waits.
            Value* result()
            {
                switch(markerOf(&m_call))
                {
                case Marker::BarrierSum:
                    return sum();
                case Marker::Ballot:
                    return ballot();
                case Marker::Shuffle:
                    return shuffle();
                default:
                    return nullptr;
                }
            }

        private:
            Value* sum()
            {
                Type* const type = m_call.getType();
                AllocaInst* const total = createScalar(m_function, type, "sum");
                IRBuilder<>{total->getNextNode()}.CreateStore(Constant::getNullValue(type), total);
                Value* const before = m_arrival.CreateLoad(type, total);
                m_arrival.CreateStore(m_arrival.CreateAdd(before, m_call.getArgOperand(0)), total);
                Value* const result = m_meeting.CreateLoad(type, total);
                m_meeting.CreateStore(Constant::getNullValue(type), total);
                return result;
            }

            Value* ballot()
            {
                Value* const votes = m_meeting.CreateIsNotNull(collect(m_call.getArgOperand(warpValueOperand)));
                Value* const bits = m_meeting.CreateBitCast(votes, m_meeting.getIntNTy(m_group.capacity));
                return m_meeting.CreateZExt(bits, m_call.getType());
            }

            Value* shuffle()
            {
                Value* const value = m_call.getArgOperand(warpValueOperand);
                bool const isNarrow = computeKnownBits(value, m_function.getDataLayout()).countMaxActiveBits() <= 32;
                Value* const moved = isNarrow ? m_arrival.CreateTrunc(value, m_arrival.getInt32Ty()) : value;
                return m_departure.CreateZExt(
                    permute(moved, m_call.getArgOperand(shuffleSourceOperand)), m_call.getType());
            }

            //! A pattern that is known beforehand becomes a permutation of vectors.
            Value* permute(Value* value, Value* source)
            {
                Type* const type = value->getType();
                Value* const values = collect(value);
                ThreadArray const results{m_function, m_group, type, "shuffled"};
                if(auto const pattern = patternOf(source))
                {
                    storeAll(results, m_meeting.CreateShuffleVector(values, *pattern));
                    return results.load(m_departure);
                }
                storeAll(results, values);
                return m_departure.CreateLoad(type, m_departure.CreateInBoundsGEP(type, results.memory(), source));
            }

            [[nodiscard]] std::optional<SmallVector<int>> patternOf(Value* source) const
            {
                SmallVector<int> pattern;
                for(unsigned lane = 0; lane != m_group.capacity; ++lane)
                    if(auto const* const known = dyn_cast_or_null<ConstantInt>(valueInLane(source, lane)))
                        pattern.push_back(static_cast<int>(known->getZExtValue() % m_group.capacity));
                    else
                        return std::nullopt;
                return pattern;
            }

            //! The values of all lanes as a vector, with 0 for those that have returned.
            Value* collect(Value* value)
            {
                ThreadArray const values{m_function, m_group, value->getType(), "collected"};
                values.store(m_arrival, value);
                Value* const all = loadAll(values);
                if(!m_cut.isMasked)
                    return all;
                return m_meeting.CreateSelect(
                    m_meeting.CreateIsNotNull(loadAll(m_isLive)), all, Constant::getNullValue(all->getType()));
            }

            Value* loadAll(ThreadArray const& array)
            {
                Type* const element = array.memory()->getAllocatedType()->getArrayElementType();
                auto* const vector = FixedVectorType::get(element, m_group.capacity);
                return m_meeting.CreateAlignedLoad(vector, array.memory(), array.memory()->getAlign());
            }

            void storeAll(ThreadArray const& array, Value* vector)
            {
                m_meeting.CreateAlignedStore(vector, array.memory(), array.memory()->getAlign());
            }

            Cut const& m_cut;
            CallInst& m_call;
            Function& m_function;
            Group m_group;
            ThreadArray const& m_isLive;
            IRBuilder<> m_arrival;
            IRBuilder<> m_meeting;
            IRBuilder<> m_departure;
        };

        bool namesAllLanes(CallInst const& call, unsigned lanes)
        {
            auto const* const mask = dyn_cast<ConstantInt>(call.getArgOperand(0));
            return mask != nullptr && mask->getValue().countr_one() >= lanes;
        }
    }

    Error lowerCollectives(Cuts& cuts, Uniformity& uniformity, ThreadArray const& isLive)
    {
        for(Cut& cut : cuts.all())
        {
            if(isWarpOperation(markerOf(cut.call)) && !namesAllLanes(*cut.call, cuts.group.capacity))
                return decline("the mask of a warp operation is not known to name all lanes");
            auto const oldDeparture = cut.departure->begin();
            if(Value* const result = Collective{cut, cuts.group, isLive}.result())
            {
                if(uniformity.varies(cut.call))
                    for(Instruction const& step : make_range(cut.departure->begin(), oldDeparture))
                        uniformity.setVarying(&step);
                cut.call->replaceAllUsesWith(result);
            }
            std::exchange(cut.call, nullptr)->eraseFromParent();
        }
        return Error::success();
    }
}
