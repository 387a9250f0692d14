// SPDX-License-Identifier: MPL-2.0

#include "Regions.hpp"

#include "Collectives.hpp"
#include "Crossing.hpp"
#include "Cuts.hpp"
#include "Uniformity.hpp"

#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace alpaka::loops
{
    namespace
    {
        //! Copies one region. Its threads note where they have ended, and a switch behind it then goes there.
        class RegionCopy
        {
        public:
            RegionCopy(Cuts const& cuts, ThreadArray const& isLive, BasicBlock* start, bool isMasked, unsigned lanes)
                : m_cuts(cuts)
                , m_isLive(isLive)
                , m_region{cuts.body.createBlock("region"), nullptr, cuts.body.createBlock("region.end")}
                , m_next(createScalar(*start->getParent(), Type::getInt32Ty(start->getContext()), "next"))
            {
                Blocks const blocks = cuts.regionFrom(start);
                for(BasicBlock* const block : blocks)
                    for(BasicBlock* const next : successors(block))
                        if(cuts.meetingIn(next) != nullptr)
                            m_meetings.insert(next);
                        else
                            m_returns |= next == cuts.body.exit;

                ValueToValueMapTy copies;
                bool const hasWarpOperations = any_of(
                    blocks,
                    [](BasicBlock* block)
                    { return any_of(*block, [](Instruction const& own) { return isWarpOperation(markerOf(&own)); }); });
                for(auto const [number, meeting] : enumerate(m_meetings))
                    copies[meeting] = createArrival(number + 1, hasWarpOperations ? lanes : 0);
                if(m_returns)
                    copies[cuts.body.exit] = createReturn();
                m_region.entry = copyBlocks(blocks, copies);

                IRBuilder<> builder{m_region.preheader};
                builder.CreateStore(builder.getInt32(0), m_next);
                builder.CreateBr(m_region.entry);
                if(isMasked)
                    skipReturnedThreads();
                goOn();
                dropIdleSaves(m_region);
            }

            [[nodiscard]] Body const& body() const
            {
                return m_region;
            }

        private:
            //! Lanes that reach a barrier have not returned, so those in a warp operation would wait for them.
            [[nodiscard]] BasicBlock* createArrival(unsigned number, unsigned lanesToWaitFor) const
            {
                IRBuilder<> builder{m_region.createBlock("arrived")};
                if(hasChoice())
                    builder.CreateStore(builder.getInt32(number), m_next);
                if(lanesToWaitFor != 0)
                    createWarpSync(builder, lanesToWaitFor);
                return builder.CreateBr(m_region.exit)->getParent();
            }

            [[nodiscard]] BasicBlock* createReturn() const
            {
                IRBuilder<> builder{m_region.createBlock("returned")};
                if(any_of(m_meetings, [&](BasicBlock* meeting) { return m_cuts.meetingIn(meeting)->isMasked; }))
                    m_isLive.store(builder, builder.getFalse());
                else if(hasChoice()) // All return together. Saying so spares the loop a dependence between threads.
                    builder.CreateStore(builder.getInt32(0), m_next);
                return builder.CreateBr(m_region.exit)->getParent();
            }

            void skipReturnedThreads()
            {
                BasicBlock* const first = m_region.entry;
                Instruction* const branch = m_region.prependBlock("mask")->getTerminator();
                IRBuilder<> builder{branch};
                builder.CreateCondBr(m_isLive.load(builder), first, m_region.exit);
                branch->eraseFromParent();
            }

            void goOn() const
            {
                IRBuilder<> builder{m_region.exit};
                if(!hasChoice())
                {
                    builder.CreateBr(m_meetings.empty() ? m_cuts.body.exit : m_meetings.front());
                    return;
                }
                Value* const next = builder.CreateLoad(builder.getInt32Ty(), m_next);
                SwitchInst* const choice = builder.CreateSwitch(next, m_cuts.body.exit);
                for(auto const [number, meeting] : enumerate(m_meetings))
                    choice->addCase(builder.getInt32(number + 1), meeting);
            }

            [[nodiscard]] bool hasChoice() const
            {
                return m_meetings.size() + (m_returns ? 1 : 0) > 1;
            }

            Cuts const& m_cuts;
            ThreadArray const& m_isLive;
            Body m_region;
            AllocaInst* m_next; //!< The number of a meeting, from 1; or 0 while no thread has reached one.
            Blocks m_meetings;
            bool m_returns = false;
        };
    }

    Expected<SmallVector<Body>> cutIntoRegions(Body const& body, Group group, unsigned lanes)
    {
        foldRepeatedComputations(body);
        body.hoistInvariants();
        Cuts cuts{body, group};
        auto uniformity = Uniformity::of(cuts);
        if(!uniformity)
            return uniformity.takeError();

        IRBuilder<> builder{body.preheader->getTerminator()};
        ThreadArray const isLive{*body.entry->getParent(), group, builder.getInt1Ty(), "live"};
        if(any_of(cuts.all(), [](Cut const& cut) { return cut.isMasked; }))
            builder.CreateMemSet(isLive.memory(), builder.getInt8(1), group.capacity, isLive.memory()->getAlign());
        if(Error problem = lowerCollectives(cuts, *uniformity, isLive))
            return problem;
        carryValuesAcross(cuts, *uniformity);

        Blocks originals = body.blocks();
        originals.remove_if([&](BasicBlock* block) { return cuts.meetingIn(block) != nullptr; });
        SmallVector<Body> regions;
        auto const addRegion = [&](BasicBlock* before, BasicBlock* start, bool isMasked)
        {
            regions.push_back(RegionCopy{cuts, isLive, start, isMasked, lanes}.body());
            before->getTerminator()->replaceSuccessorWith(start, regions.back().preheader);
        };
        addRegion(body.preheader, body.entry, false);
        for(Cut const& cut : cuts.all())
            addRegion(cut.meeting, cut.departure, cut.isMasked);
        DeleteDeadBlocks(originals.getArrayRef());
        return regions;
    }
}
