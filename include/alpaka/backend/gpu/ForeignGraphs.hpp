// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Graphs that a program, or a framework, captures from a queue's stream with the vendor's own calls.
//! Their replays come unannounced, so the memory of their work must not be used for anything else while they exist.

#include <alpaka/api/host/Recording.hpp>
#include <alpaka/api/host/memory/Allocation.hpp>

#include <atomic>
#include <cstddef>
#include <list>
#include <mutex>
#include <set>
#include <type_traits>

namespace alpaka::detail::gpu
{
    //! Lets the calling thread allocate and query during a capture in the vendor's global mode, which forbids that.
    template<typename TApi>
    class RelaxedCaptureMode
    {
    public:
        explicit RelaxedCaptureMode(bool isNeeded = true) : m_isNeeded(isNeeded)
        {
            exchange();
        }

        RelaxedCaptureMode(RelaxedCaptureMode const&) = delete;
        RelaxedCaptureMode& operator=(RelaxedCaptureMode const&) = delete;

        ~RelaxedCaptureMode()
        {
            exchange();
        }

    private:
        void exchange()
        {
            if(m_isNeeded)
                static_cast<void>(TApi::threadExchangeStreamCaptureMode(&m_other));
        }

        bool m_isNeeded;
        std::remove_const_t<decltype(TApi::streamCaptureModeRelaxed)> m_other = TApi::streamCaptureModeRelaxed;
    };

    //! What one stream has contributed to such a graph.
    //!
    //! It may outlast a borrowed stream, so it holds nothing whose release needs a queue. Of such a buffer it notes the
    //! address, and is handed the bare memory when the buffer goes.
    class ForeignGraph
    {
    public:
        ForeignGraph(unsigned long long captureId, void const* stream) : m_captureId(captureId), m_stream(stream)
        {
        }

        [[nodiscard]] bool isOf(unsigned long long captureId, void const* stream) const
        {
            return m_captureId == captureId && m_stream == stream;
        }

        [[gnu::noinline]] void hold(Owner const& owner)
        {
            if(owner->isReleasedInOrder())
                return note(owner->data());
            std::lock_guard const lock{m_mutex};
            m_memory.hold(owner);
        }

        [[gnu::noinline]] void note(void const* address)
        {
            std::lock_guard const lock{m_mutex};
            m_addresses.insert(address);
        }

        //! Returns whether the address had been noted.
        [[gnu::noinline]] bool forget(void const* address)
        {
            std::lock_guard const lock{m_mutex};
            return m_addresses.erase(address) != 0;
        }

        //! Scratch memory that the stream's earlier work has finished with, or else what `allocate()` gives.
        template<typename TAllocate>
        Owner scratch(std::size_t bytes, std::size_t alignment, TAllocate const& allocate)
        {
            std::unique_lock lock{m_mutex};
            if(Owner spare = m_memory.spareScratch(bytes, alignment))
                return spare;
            lock.unlock();
            Owner owner = allocate();
            lock.lock();
            m_memory.holdScratch(owner, bytes);
            return owner;
        }

        //! Set once the vendor's graph, all its instances and their launches are gone.
        std::atomic<bool> isDestroyed{false};

    private:
        unsigned long long m_captureId;
        void const* m_stream;
        std::mutex m_mutex;
        Recording m_memory;
        std::set<void const*> m_addresses;
    };

    template<typename TApi>
    class ForeignGraphs
    {
    public:
        //! The graph of the capture that is under way in `stream`.
        [[gnu::noinline]] ForeignGraph& of(unsigned long long captureId, typename TApi::Stream_t stream)
        {
            std::lock_guard const lock{m_mutex};
            for(ForeignGraph& graph : m_graphs)
                if(graph.isOf(captureId, stream))
                    return graph;
            ForeignGraph& graph = m_graphs.emplace_front(captureId, stream);
            m_hasAny = true;
            auto const setFlag = [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; };
            TApi::callWhenCapturedGraphGoes(stream, setFlag, &graph.isDestroyed);
            return graph;
        }

        //! For a buffer that goes. The graphs that have noted its address hold what `bareMemory()` gives, and so does
        //! `capturing`, unless it is null: nothing can be freed in a stream during a capture. False if no graph took
        //! it.
        template<typename TBareMemory>
        bool takeOver(void const* address, ForeignGraph* capturing, TBareMemory const& bareMemory)
        {
            if(capturing != nullptr)
                capturing->note(address);
            if(!m_hasAny)
                return false;
            Owner owner;
            std::lock_guard const lock{m_mutex};
            for(ForeignGraph& graph : m_graphs)
                if(graph.forget(address) && !graph.isDestroyed)
                {
                    if(!owner)
                        owner = bareMemory();
                    graph.hold(owner);
                }
            return owner != nullptr;
        }

        //! Releases the memory of the graphs that are gone. The vendor's callback cannot do so, since it must not call
        //! the runtime.
        [[gnu::noinline]] void sweep() noexcept
        {
            if(!m_hasAny)
                return;
            std::list<ForeignGraph> destroyed; // outlives the lock: a release may come back here
            std::lock_guard const lock{m_mutex};
            for(auto next = m_graphs.begin(); next != m_graphs.end();)
                if(auto const graph = next++; graph->isDestroyed)
                    destroyed.splice(destroyed.end(), m_graphs, graph);
            m_hasAny = !m_graphs.empty();
        }

    private:
        std::atomic<bool> m_hasAny{false};
        std::mutex m_mutex;
        std::list<ForeignGraph> m_graphs; //!< The latest first.
    };
}
