// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: clusters, which are runs of blocks that are resident together and can write each other's shared memory.
//! A task asks for them with a member `clusterBlocks`, a power of two that divides its 1-D grid.

namespace alpaka::detail
{
    //! A back end that has clusters specialises this for its launcher, with `exist` and these static functions:
    //!
    //! - `maxBlocks<TTask>(device)`, on the host: the most blocks in a cluster of this task, a power of two.
    //! - `sync()`: waits for all threads of the cluster, whose earlier writes then become visible.
    //! - `inBlock(address, rank)`: the address of the same shared variable in another block of the cluster.
    template<typename TLauncher>
    struct Clusters
    {
        static constexpr bool exist = false;
    };

    template<typename TAcc>
    using ClustersOf = Clusters<typename TAcc::Launcher>;
}
