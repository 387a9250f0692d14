// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Wait.hpp>
#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/api/host/memory/Transfer.hpp>
#include <alpaka/mpi/Device.hpp>
#include <alpaka/mpi/HaloBuffers.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/ForEach.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/Transfer.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace alpaka::detail::mpi
{
    //! Each thread moves one cell, and one launch serves all links.
    template<bool TPacks>
    struct MoveCells
    {
        template<typename T>
        ALPAKA_FN_ACC void operator()(std::size_t i, Span<Link const> links, Span<T> buffer, Span<T, 3> field) const
        {
            Link const* link = links.end() - 1;
            while(link->first > i)
                --link;
            std::size_t const cell = i - link->first;
            std::size_t const row = cell / link->extent.x();
            Cell const within{row / link->extent.y(), row % link->extent.y(), cell % link->extent.x()};
            moveCell<TPacks>(buffer[i], field[(TPacks ? link->border : link->ghost) + within]);
        }
    };

    //! On a GPU, a kernel packs the cells into device memory. Unless MPI can address that, a second queue copies the
    //! buffers to and from pinned memory, while the first goes on computing.
    template<typename T, typename TTag>
    class DeviceHaloBuffers
    {
        using Device = DevOfTag<TTag>;

    public:
        DeviceHaloBuffers(Executor<TTag> const& executor, std::vector<Link> const& links)
            : m_executor(executor)
            , m_copyQueue(executor.device())
            , m_event(executor.device())
            , m_isDirect(alpaka::mpi::isDirect(executor.device()))
            , m_links(upload(executor, links))
            , m_sendBuffer(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
            , m_receiveBuffer(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
            , m_hostSendBuffer(allocPinned<T>(executor, m_isDirect ? 0 : cellsOf(links)))
            , m_hostReceiveBuffer(allocPinned<T>(executor, m_isDirect ? 0 : cellsOf(links)))
        {
        }

        void pack(Span<T, 3> const& field)
        {
            forEach(m_executor, m_sendBuffer.size(), MoveCells<true>{}, std::as_const(m_links), m_sendBuffer, field);
            enqueue(m_executor, m_event);
            if(m_isDirect)
                return;
            alpaka::wait(m_copyQueue, m_event);
            memcpy(m_copyQueue, m_hostSendBuffer, m_sendBuffer);
        }

        void unpack(Span<T, 3> const& field)
        {
            if(!m_isDirect)
            {
                memcpy(m_copyQueue, m_receiveBuffer, m_hostReceiveBuffer);
                enqueue(m_copyQueue, m_event);
                alpaka::wait(m_executor, m_event);
            }
            forEach(
                m_executor, m_receiveBuffer.size(), MoveCells<false>{}, std::as_const(m_links), m_receiveBuffer, field);
        }

        //! The kernel has hardly ever ended when this is asked, and finding out would cost a call of the runtime.
        static bool isPacked()
        {
            return false;
        }

        void awaitPacked() const
        {
            if(m_isDirect)
                return alpaka::wait(m_event);
            alpaka::wait(m_copyQueue);
            backEndOf(m_executor).rethrowFailure();
        }

        T const* outgoing(Link const& link, Span<T, 3> const&)
        {
            return (m_isDirect ? m_sendBuffer.data() : m_hostSendBuffer.data()) + link.first;
        }

        T* incoming(Link const& link, Span<T, 3> const&)
        {
            return (m_isDirect ? m_receiveBuffer.data() : m_hostReceiveBuffer.data()) + link.first;
        }

    private:
        template<typename TDev, typename TElem>
        using Array = Buf<TDev, TElem, DimInt<1>, std::size_t>;

        Executor<TTag> m_executor;
        Queue<Device, NonBlocking> m_copyQueue;
        Event<Device> m_event;
        bool m_isDirect;
        Array<Device, Link> m_links;
        Array<Device, T> m_sendBuffer;
        Array<Device, T> m_receiveBuffer;
        Array<DevCpu, T> m_hostSendBuffer;
        Array<DevCpu, T> m_hostReceiveBuffer;
    };
}
