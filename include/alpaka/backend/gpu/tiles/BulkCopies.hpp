// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The bulk tensor copies of sm_90a, and the barriers and registers of the warps that start them.

#include <alpaka/backend/contract/tiles/Copies.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/backend/gpu/tiles/SharedAddress.hpp>
#include <alpaka/backend/gpu/vendor/CudaDriver.hpp>
#include <alpaka/backend/gpu/vendor/CudaRt.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>

#include <cuda.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

template<>
struct alpaka::detail::tiling::BulkCopies<alpaka::detail::gpu::Launcher<alpaka::ApiCudaRt>>
{
    static constexpr bool exist = true;

    struct alignas(64) Descriptor
    {
        std::uint64_t opaque[sizeof(CUtensorMap) / 8];
    };

    ALPAKA_DETAIL_PER_LIBRARY static bool describe(Descriptor& descriptor, TensorShape const& shape)
    {
        static auto* const encode = gpu::findInDriver<decltype(cuTensorMapEncodeTiled)>("cuTensorMapEncodeTiled");
        // The driver would refuse these too, but compute-sanitizer reports every refusal.
        auto const isPitch = [](std::uint64_t bytes) { return bytes % chunkBytes == 0 && bytes >> 40 == 0; };
        if(encode == nullptr || reinterpret_cast<std::uintptr_t>(shape.data) % chunkBytes != 0
           || !std::all_of(shape.pitches + 1, std::end(shape.pitches), isPitch))
            return false;

        constexpr CUtensorMapDataType types[]
            = {CU_TENSOR_MAP_DATA_TYPE_UINT8,
               CU_TENSOR_MAP_DATA_TYPE_UINT16,
               CU_TENSOR_MAP_DATA_TYPE_UINT32,
               CU_TENSOR_MAP_DATA_TYPE_UINT64};
        auto const elementBytes = static_cast<cuuint32_t>(shape.pitches[0]);
        cuuint32_t const box[]
            = {panelLineBytes / elementBytes, static_cast<cuuint32_t>(boxLinesFor(elementBytes)), 1, 1};
        cuuint32_t const steps[] = {1, 1, 1, 1};
        cuuint64_t extents[TensorShape::rank];
        for(int d = 0; d != TensorShape::rank; ++d)
            extents[d] = static_cast<cuuint64_t>(shape.extents[d]);
        CUtensorMap map{};
        if(encode(
               &map,
               types[std::countr_zero(elementBytes)],
               TensorShape::rank,
               const_cast<std::byte*>(shape.data),
               extents,
               shape.pitches + 1,
               box,
               steps,
               CU_TENSOR_MAP_INTERLEAVE_NONE,
               CU_TENSOR_MAP_SWIZZLE_128B,
               CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
               CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE)
           != CUDA_SUCCESS)
            return false;
        descriptor = bitCast<Descriptor>(map);
        return true;
    }

#if !ALPAKA_DETAIL_SM_90A
    static constexpr unsigned loaderThreads = 0;
#else
    static constexpr unsigned loaderThreads = 128;

    //! An `mbarrier`. A phase ends when all have arrived, and all bytes that were announced have come.
    class Barrier
    {
    public:
        __device__ ALPAKA_FN_INLINE void initialise(unsigned arrivals)
        {
            asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address()), "r"(arrivals) : "memory");
        }

        __device__ ALPAKA_FN_INLINE void arrive()
        {
            asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address()) : "memory");
        }

        //! Stands for `TArrivals` threads.
        template<unsigned TArrivals = 1>
        __device__ ALPAKA_FN_INLINE void arriveAndAnnounce(unsigned bytes)
        {
            if constexpr(TArrivals > 1)
                asm volatile("mbarrier.arrive.shared.b64 _, [%0], %1;" ::"r"(address()), "n"(TArrivals - 1) : "memory");
            asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(address()), "r"(bytes) : "memory");
        }

        __device__ ALPAKA_FN_INLINE void arriveInPartner()
        {
            asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(inPartner(this)) : "memory");
        }

        //! Waits for the end of the latest phase with this parity.
        __device__ ALPAKA_FN_INLINE void wait(unsigned parity)
        {
            asm volatile(
                "{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1; @!done bra again; }"
                :
                : "r"(address()), "r"(parity)
                : "memory");
        }

        [[nodiscard]] __device__ ALPAKA_FN_INLINE std::uint32_t address() const
        {
            return gpu::sharedAddress(&m_state);
        }

    private:
        std::uint64_t m_state;
    };

    //! The hardware swizzles by the bits of an address, so a tile starts at a multiple of 1 KiB.
    //! The shuffle keeps ptxas from deriving the address anew in every step, from a special register that is slow.
    __device__ static ALPAKA_FN_INLINE std::byte* alignedForSwizzle(std::byte* shared)
    {
        constexpr unsigned alignment = swizzleLines * panelLineBytes;
        unsigned const address = (gpu::sharedAddress(shared) + alignment - 1) / alignment * alignment;
        return static_cast<std::byte*>(__cvta_shared_to_generic(__shfl_sync(~0U, address, 0)));
    }

    //! Starts to copy the box at `corner` to a SwizzledTile. What lies outside the array becomes zero.
    __device__ static ALPAKA_FN_INLINE void load(
        void* shared,
        Descriptor const& array,
        int const (&corner)[4],
        Barrier& barrier)
    {
        asm volatile("cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes"
                     " [%0], [%1, {%2, %3, %4, %5}], [%6];"
                     :
                     : "r"(gpu::sharedAddress(shared)),
                       "l"(&array),
                       "r"(corner[0]),
                       "r"(corner[1]),
                       "r"(corner[2]),
                       "r"(corner[3]),
                       "r"(barrier.address())
                     : "memory");
    }

    //! The same, to the same places in both blocks of the cluster.
    __device__ static ALPAKA_FN_INLINE void loadForBoth(
        void* shared,
        Descriptor const& array,
        int const (&corner)[4],
        Barrier& barrier)
    {
        asm volatile("cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
                     " [%0], [%1, {%2, %3, %4, %5}], [%6], %7;"
                     :
                     : "r"(gpu::sharedAddress(shared)),
                       "l"(&array),
                       "r"(corner[0]),
                       "r"(corner[1]),
                       "r"(corner[2]),
                       "r"(corner[3]),
                       "r"(barrier.address()),
                       "h"(std::uint16_t{0b11})
                     : "memory");
    }

    //! Writes 16 bytes to the other block's `place`, and counts them at its `barrier`.
    __device__ static ALPAKA_FN_INLINE void sendToPartner(int (&place)[4], int const (&values)[4], Barrier& barrier)
    {
        asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [%0], {%1, %2, %3, %4}, [%5];"
                     :
                     : "r"(inPartner(place)),
                       "r"(values[0]),
                       "r"(values[1]),
                       "r"(values[2]),
                       "r"(values[3]),
                       "r"(inPartner(&barrier))
                     : "memory");
    }

    //! For the threads that have initialised barriers.
    __device__ static ALPAKA_FN_INLINE void fenceBarriers()
    {
        asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
    }

    //! Every thread of a pair of blocks calls it after that. The partner's barriers can then be used.
    __device__ static ALPAKA_FN_INLINE void awaitPartnersBarriers()
    {
        asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
    }

    //! 0 or 1.
    __device__ static ALPAKA_FN_INLINE unsigned rankInCluster()
    {
        return blockIdx.x % 2;
    }

    //! Starts to copy a box to the array, without what lies outside it. No coordinate may be negative.
    __device__ static ALPAKA_FN_INLINE void store(Descriptor const& array, int const (&corner)[4], void const* shared)
    {
        asm volatile("cp.async.bulk.tensor.4d.global.shared::cta.bulk_group [%1, {%2, %3, %4, %5}], [%0];"
                     :
                     : "r"(gpu::sharedAddress(shared)),
                       "l"(&array),
                       "r"(corner[0]),
                       "r"(corner[1]),
                       "r"(corner[2]),
                       "r"(corner[3])
                     : "memory");
    }

    __device__ static ALPAKA_FN_INLINE void commitStores()
    {
        asm volatile("cp.async.bulk.commit_group;" ::: "memory");
    }

    //! Waits until this thread's stores have read their shared memory.
    __device__ static ALPAKA_FN_INLINE void awaitStoreSources()
    {
        asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
    }

    __device__ static ALPAKA_FN_INLINE void awaitStores()
    {
        asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
    }

    //! Orders this thread's accesses to shared memory with the bulk copies and `wgmma`.
    __device__ static ALPAKA_FN_INLINE void fenceShared()
    {
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    }

    //! The same for all memory.
    __device__ static ALPAKA_FN_INLINE void fence()
    {
        asm volatile("fence.proxy.async;" ::: "memory");
    }

    __device__ static ALPAKA_FN_INLINE void prefetch(Descriptor const& array)
    {
        asm volatile("prefetch.tensormap [%0];" ::"l"(&array));
    }

    __device__ static ALPAKA_FN_INLINE void prefetch(void const* address)
    {
        asm volatile("prefetch.L2 [%0];" ::"l"(address));
    }

    //! Keeps the compiler from preparing a rare path, whose work depends on `value`, ahead of the usual one.
    __device__ static ALPAKA_FN_INLINE unsigned notHoisted(unsigned value)
    {
        asm volatile("" : "+r"(value));
        return value;
    }

    //! A hint from one warp to others, which orders no memory. Atomics, so that no tool takes it for a race.
    __device__ static ALPAKA_FN_INLINE void post(unsigned& counter, unsigned value)
    {
        if(elect())
            ::atomicExch(&counter, value);
    }

    //! Returns when the counter has reached `value`, or after about a microsecond.
    __device__ static ALPAKA_FN_INLINE void awaitBriefly(unsigned& counter, unsigned value)
    {
        if(elect())
        {
            ALPAKA_UNROLL(1)
            for(int tries = 0; tries != 40 && static_cast<int>(::atomicOr(&counter, 0) - value) < 0; ++tries)
                continue;
        }
        __syncwarp();
    }

    //! True for one lane of the warp, always the same.
    __device__ static ALPAKA_FN_INLINE bool elect()
    {
        unsigned isChosen;
        asm volatile("{ .reg .pred p; elect.sync _|p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(isChosen));
        return isChosen != 0;
    }

    //! The block's barrier, for warps that stand at different instructions. With only one, racecheck misses it now
    //! and then in a kernel that also has barriers of some warps.
    __device__ static ALPAKA_FN_INLINE void syncBlock()
    {
        asm volatile("barrier.sync 0; barrier.sync 0;" ::: "memory");
    }

    //! A barrier of some whole warps. Number 0 is the block's.
    template<unsigned TNumber, unsigned TThreads>
    __device__ static ALPAKA_FN_INLINE void sync()
    {
        asm volatile("barrier.sync %0, %1;" ::"n"(TNumber), "n"(TThreads) : "memory");
    }

    //! Moves registers from the loaders to the `TThreads` others. With few threads, all have the most already.
    template<unsigned TThreads, bool TIsLoader>
    __device__ static ALPAKA_FN_INLINE void shareRegisters()
    {
        if constexpr(TThreads > 128 && TIsLoader)
            asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(TThreads == 256 ? 40 : 32));
        else if constexpr(TThreads > 128)
            asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(TThreads == 256 ? 232 : 160));
    }

private:
    __device__ static ALPAKA_FN_INLINE std::uint32_t inPartner(void const* shared)
    {
        std::uint32_t address;
        asm("mapa.shared::cluster.u32 %0, %1, %2;"
            : "=r"(address)
            : "r"(gpu::sharedAddress(shared)), "r"(rankInCluster() ^ 1));
        return address;
    }
#endif
};
