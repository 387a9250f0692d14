// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Wait.hpp>
#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/api/host/memory/Transfer.hpp>
#include <alpaka/mpi/Device.hpp>
#include <alpaka/mpi/HaloBoxes.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/ForEach.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/Transfer.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace alpaka::detail::mpi
{
    //! One thread a cell, for all links in one launch.
    template<bool TPacks>
    struct MoveCells
    {
        template<typename T>
        ALPAKA_FN_ACC void operator()(std::size_t i, Span<Link const> links, Span<T> box, Span<T, 3> field) const
        {
            Link const* link = links.end() - 1;
            while(link->first > i)
                --link;
            std::size_t const cell = i - link->first;
            std::size_t const row = cell / link->extent.x();
            Cell const within{row / link->extent.y(), row % link->extent.y(), cell % link->extent.x()};
            moveCell<TPacks>(box[i], field[(TPacks ? link->border : link->ghost) + within]);
        }
    };

    //! On a GPU, a kernel fills an outbox there. Unless MPI takes that, a second queue carries the boxes to and from
    //! pinned memory, while the first goes on computing.
    template<typename T, typename TTag>
    class DeviceBoxes
    {
        using Device = DevOfTag<TTag>;

    public:
        DeviceBoxes(Executor<TTag> const& executor, std::vector<Link> const& links)
            : m_executor(executor)
            , m_carrier(executor.device())
            , m_handOver(executor.device())
            , m_isDirect(alpaka::mpi::isDirect(executor.device()))
            , m_links(upload(executor, links))
            , m_outbox(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
            , m_inbox(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
            , m_hostOutbox(allocPinned<T>(executor, m_isDirect ? 0 : cellsOf(links)))
            , m_hostInbox(allocPinned<T>(executor, m_isDirect ? 0 : cellsOf(links)))
        {
        }

        void pack(Span<T, 3> const& field)
        {
            forEach(m_executor, m_outbox.size(), MoveCells<true>{}, std::as_const(m_links), m_outbox, field);
            enqueue(m_executor, m_handOver);
            if(m_isDirect)
                return;
            alpaka::wait(m_carrier, m_handOver);
            memcpy(m_carrier, m_hostOutbox, m_outbox);
        }

        void unpack(Span<T, 3> const& field)
        {
            if(!m_isDirect)
            {
                memcpy(m_carrier, m_inbox, m_hostInbox);
                enqueue(m_carrier, m_handOver);
                alpaka::wait(m_executor, m_handOver);
            }
            forEach(m_executor, m_inbox.size(), MoveCells<false>{}, std::as_const(m_links), m_inbox, field);
        }

        //! Hardly ever so soon, and asking costs a call.
        static bool isPacked()
        {
            return false;
        }

        void awaitPacked() const
        {
            if(m_isDirect)
                return alpaka::wait(m_handOver);
            alpaka::wait(m_carrier);
            backEndOf(m_executor).rethrowFailure();
        }

        T const* outgoing(Link const& link, Span<T, 3> const&)
        {
            return (m_isDirect ? m_outbox.data() : m_hostOutbox.data()) + link.first;
        }

        T* incoming(Link const& link, Span<T, 3> const&)
        {
            return (m_isDirect ? m_inbox.data() : m_hostInbox.data()) + link.first;
        }

    private:
        template<typename TDev, typename TElem>
        using Array = Buf<TDev, TElem, DimInt<1>, std::size_t>;

        Executor<TTag> m_executor;
        Queue<Device, NonBlocking> m_carrier;
        Event<Device> m_handOver;
        bool m_isDirect;
        Array<Device, Link> m_links;
        Array<Device, T> m_outbox;
        Array<Device, T> m_inbox;
        Array<DevCpu, T> m_hostOutbox;
        Array<DevCpu, T> m_hostInbox;
    };
}
