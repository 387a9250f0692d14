// SPDX-License-Identifier: MPL-2.0

#include "Uniformity.hpp"

#include "Joins.hpp"

#include <llvm/IR/CFG.h>

namespace alpaka::loops
{
    class Uniformity::Analysis
    {
    public:
        explicit Analysis(Cuts& cuts)
            : m_cuts(cuts)
            , m_blocks(cuts.body.blocks())
            , m_returning(blocksBefore(cuts.body.exit, m_blocks))
            , m_joins(cuts)
        {
        }

        Expected<Uniformity> run()
        {
            markSources();
            while(!m_unvisited.empty())
            {
                Instruction* const instruction = m_unvisited.pop_back_val();
                for(Use const& use : instruction->uses())
                    if(passesOn(use))
                        mark(*cast<Instruction>(use.getUser()));
                if(instruction->isTerminator() && !diverge(instruction->getParent()))
                    return decline(
                        m_cuts.group.isWarp() ? "it seems that only some lanes of a warp reach a warp operation"
                                              : "it seems that only some threads of a block reach a barrier");
            }
            markMaskedCuts();
            return std::move(m_result);
        }

    private:
        //! In a program without races, all threads read the same from one address, unless atomics order their accesses.
        void markSources()
        {
            for(BasicBlock* const start : m_cuts.regionStarts())
            {
                Blocks const region = m_cuts.regionFrom(start);
                bool const hasAtomics = any_of(
                    region,
                    [&](BasicBlock* block) { return m_joins.leadsToCut(block) && any_of(*block, ordersThreads); });
                for(BasicBlock* const block : region)
                    for(Instruction& instruction : *block)
                        if(isSource(instruction) || (hasAtomics && instruction.mayReadFromMemory()))
                            mark(instruction);
            }
        }

        static bool isSource(Instruction const& instruction)
        {
            Marker const marker = markerOf(&instruction);
            bool const isOpaqueCall = isa<CallBase>(instruction) && instruction.mayReadOrWriteMemory();
            return isIndex(marker) || isOpaqueCall || isa<InvokeInst>(instruction)
                || any_of(instruction.operands(), isPrivateMemory);
        }

        //! The result of a cut is uniform, unless it is a shuffle from a lane that varies.
        [[nodiscard]] bool passesOn(Use const& use) const
        {
            if(m_cuts.meetingIn(cast<Instruction>(use.getUser())->getParent()) == nullptr)
                return true;
            return markerOf(use.getUser()) == Marker::Shuffle && use.getOperandNo() == shuffleSourceOperand;
        }

        void mark(Instruction& instruction)
        {
            if(m_joins.leadsToCut(instruction.getParent()) && m_result.m_varying.insert(&instruction).second)
                m_unvisited.push_back(&instruction);
        }

        //! Follows up that threads take different ways out of a block. Returns false if those lead to different cuts.
        bool diverge(BasicBlock* branch)
        {
            Blocks ways;
            for(BasicBlock* const next : successors(branch))
                if(m_joins.leadsToCut(next))
                    ways.insert(next);
                else if(m_returning.contains(next))
                    m_partialReturns.insert(branch);
            if(ways.size() < 2)
                return true;

            BasicBlock* const join = m_joins.after(branch);
            if(join == nullptr)
                return false;
            for(PHINode& phi : join->phis())
                mark(phi);
            auto const isEnd = [&](BasicBlock* block) { return block == join || !m_joins.leadsToCut(block); };
            for(BasicBlock* const way : ways)
                if(way != join)
                    for(BasicBlock* const block : blocksFrom(way, isEnd))
                        for(Instruction& instruction : *block)
                            mark(instruction);
            return true;
        }

        void markMaskedCuts()
        {
            Blocks later = m_partialReturns;
            for(unsigned i = 0; i != later.size(); ++i)
                for(BasicBlock* const next : successors(later[i]))
                    if(m_joins.leadsToCut(next))
                        later.insert(next);
            for(Cut& cut : m_cuts.all())
                cut.isMasked = later.contains(cut.meeting);
        }

        Cuts& m_cuts;
        Blocks m_blocks;
        Blocks m_returning;
        Joins m_joins;
        Blocks m_partialReturns; //!< Where some threads may leave for the exit, while others go on to a cut.
        SmallVector<Instruction*> m_unvisited;
        Uniformity m_result;
    };

    Expected<Uniformity> Uniformity::of(Cuts& cuts)
    {
        return Analysis{cuts}.run();
    }
}
