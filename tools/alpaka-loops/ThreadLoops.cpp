// SPDX-License-Identifier: MPL-2.0

#include "ThreadLoops.hpp"

#include "Bounds.hpp"
#include "Loop.hpp"
#include "Regions.hpp"
#include "Warps.hpp"

namespace alpaka::loops
{
    namespace
    {
        Value* addExactly(IRBuilder<>& builder, Value* offset, Marker index)
        {
            return builder.CreateAdd(offset, createIndex(builder, index), "", true, true);
        }

        Value* multiplyExactly(IRBuilder<>& builder, Value* a, Value* b)
        {
            return builder.CreateMul(a, b, "", true, true);
        }

        //! \pre No other index is left in the body.
        void runInnermost(Body const& body, Marker index, Value* count)
        {
            body.hoistInvariants();
            for(Stretch const& stretch : splitAtBound(body, index, count))
            {
                auto const loop = CountedLoop::around(stretch.body, stretch.first, stretch.end);
                loop.body.substitute(index, [&](IRBuilder<>&) { return loop.index; });
                loop.markAsThreads();
                for(CallInst* const poll : loop.body.callsOf(Marker::Poll))
                    poll->eraseFromParent();
            }
        }

        void runByRows(Body const& region, BlockShape const& block)
        {
            region.hoistInvariants();
            region.substitute(
                Marker::Lane,
                [&](IRBuilder<>& builder)
                { return builder.CreateAnd(createIndex(builder, Marker::Rank), block.lanes - 1); });
            IRBuilder<> preheader{region.preheader->getTerminator()};
            if(region.callsOf(Marker::Column).empty() && region.callsOf(Marker::Row).empty())
                return runInnermost(region, Marker::Rank, multiplyExactly(preheader, block.width, block.rows));

            auto const rows = CountedLoop::around(region, preheader.getInt32(0), block.rows);
            rows.body.substitute(Marker::Row, [&](IRBuilder<>&) { return rows.index; });
            rows.body.substitute(
                Marker::Rank,
                [&](IRBuilder<>& builder)
                { return addExactly(builder, multiplyExactly(builder, rows.index, block.width), Marker::Column); });
            runInnermost(rows.body, Marker::Column, block.width);
        }

        //! Expresses all indices by the lane, and by the rank of the warp's first thread.
        void numberByLane(Body const& warp, Value* first, BlockShape const& block)
        {
            recogniseRanks(warp, block.width);
            auto const* const width = dyn_cast<ConstantInt>(block.width);
            bool const liesInOneRow = width != nullptr && width->getZExtValue() % block.lanes == 0;
            auto const rank = [&](IRBuilder<>& builder) { return addExactly(builder, first, Marker::Lane); };
            warp.substitute(Marker::Rank, rank);
            warp.substitute(
                Marker::Row,
                [&](IRBuilder<>& builder)
                { return builder.CreateUDiv(liesInOneRow ? first : rank(builder), block.width); });
            warp.substitute(
                Marker::Column,
                [&](IRBuilder<>& builder)
                {
                    return liesInOneRow ? addExactly(builder, builder.CreateURem(first, block.width), Marker::Lane)
                                        : builder.CreateURem(rank(builder), block.width);
                });
            separateWarpFromLane(warp, block.lanes);
        }

        Error runByWarps(Body const& region, BlockShape const& block)
        {
            region.hoistInvariants();
            IRBuilder<> builder{region.preheader->getTerminator()};
            Value* const threads = multiplyExactly(builder, block.width, block.rows);
            auto const warps = CountedLoop::around(region, builder.getInt32(0), threads, block.lanes);

            // The mask changes nothing, but shows which bits can be set.
            builder.SetInsertPoint(warps.body.preheader->getTerminator());
            numberByLane(warps.body, builder.CreateAnd(warps.index, maxBlockThreads - block.lanes), block);
            auto parts = cutIntoRegions(warps.body, Group::warp(block.lanes), block.lanes);
            if(!parts)
                return parts.takeError();
            for(Body const& part : *parts)
                runInnermost(part, Marker::Lane, builder.getInt32(block.lanes));
            return Error::success();
        }
    }

    Error runAllThreads(Body const& body, BlockShape const& block)
    {
        auto regions = cutIntoRegions(body, Group::block(), block.lanes);
        if(!regions)
            return regions.takeError();
        for(Body const& region : *regions)
            if(region.callsOf(isWarpOperation).empty())
                runByRows(region, block);
            else if(Error problem = runByWarps(region, block))
                return problem;
        return Error::success();
    }
}
