// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How an algorithm picks its form: kernels on tiles, with the device's tuning numbers, or loops on the host.

#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/backend/contract/Tuning.hpp>
#include <alpaka/parallel/Executor.hpp>

namespace alpaka::detail
{
    //! The accelerator that the algorithms' kernels receive.
    template<typename TTag>
    using TileAcc = TagToAcc<TTag, DimInt<1>, unsigned>;

    //! Whether the algorithms run as kernels. Those need warps; the loops that replace them need the host.
    template<typename TTag>
    consteval bool runsAsKernels()
    {
        static_assert(
            hasWarps<TTag> || isHostTag<TTag>,
            "alpaka: the algorithms need a back end that has warps, or whose device is the host");
        return hasWarps<TTag>;
    }

    //! Calls `visit(tuning)` with the tuning numbers for the executor's device.
    template<typename TTag, typename TVisit>
    void withTuning([[maybe_unused]] Executor<TTag> const& executor, TVisit const& visit)
    {
        using Table = TuningTable<LauncherOf<TTag>>;
        if constexpr(requires { typename Table::Rows; })
            visitTuningRow<Table>(executor.device(), visit);
        else
            visit(PortableTuning<minWarpSizeOf<TileAcc<TTag>>>{});
    }
}
