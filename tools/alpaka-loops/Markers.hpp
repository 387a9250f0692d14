// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The calls through which the library tells the pass what a kernel does. They have no definition;
//! <alpaka/backend/cpu/loops/Markers.hpp> declares them, and says what each means.

#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/Error.h>

namespace alpaka::loops
{
    using namespace llvm;

    inline constexpr unsigned maxBlockThreads = 1024;

    enum class Marker
    {
        None,
        RunBlock,
        AreOn,
        Localise,
        Declare,
        SharedVariable, //!< The pass's own. Each variable of a `Declare` gets such a function.
        DynamicShared,
        Width,
        FiberState,
        Poll,

        Rank,
        Lane,
        Column,
        Row,

        Barrier,
        BarrierSum,

        WarpSync,
        Ballot,
        Shuffle
    };

    [[nodiscard]] Marker markerOf(Function const& function);

    //! `None` unless the value is a call of a marker.
    [[nodiscard]] Marker markerOf(Value const* value);

    [[nodiscard]] bool hasMarker(BasicBlock const& block, function_ref<bool(Marker)> isWanted);
    [[nodiscard]] bool hasMarker(Function const& function, function_ref<bool(Marker)> isWanted);
    [[nodiscard]] bool hasMarker(Function const& function, Marker marker);

    [[nodiscard]] inline bool isIndex(Marker marker)
    {
        return marker >= Marker::Rank && marker <= Marker::Row;
    }

    [[nodiscard]] inline bool isBarrier(Marker marker)
    {
        return marker == Marker::Barrier || marker == Marker::BarrierSum;
    }

    [[nodiscard]] inline bool isWarpOperation(Marker marker)
    {
        return marker >= Marker::WarpSync;
    }

    //! Whether threads wait for each other there.
    [[nodiscard]] inline bool isCut(Marker marker)
    {
        return isBarrier(marker) || isWarpOperation(marker);
    }

    //! Whether the instruction may be part of a way in which threads communicate between two cuts. A call may
    //! take a lock.
    [[nodiscard]] bool ordersThreads(Instruction const& instruction);

    //! A warp operation's first operand is the mask of its lanes.
    inline constexpr unsigned warpValueOperand = 1;
    inline constexpr unsigned shuffleSourceOperand = 2;

    [[nodiscard]] StringRef nameOf(Marker marker);

    //! Tells the optimiser what C++ cannot: the range of an index, and that no branch may be added around a cut.
    void describe(Function& marker);

    [[nodiscard]] Value* createIndex(IRBuilder<>& builder, Marker index);

    void createWarpSync(IRBuilder<>& builder, unsigned lanes);

    //! Leaves the kernel to the fibers. The reason completes the sentence "this kernel runs on fibers, since".
    [[nodiscard]] inline Error decline(Twine const& reason)
    {
        return createStringError(inconvertibleErrorCode(), reason);
    }
}
