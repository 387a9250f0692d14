// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Wait.hpp>
#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/mpi/HaloBuffers.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace alpaka::detail::mpi
{
    //! On the host, MPI takes a row where it lies. Only the other links are copied.
    template<typename T, typename TTag>
    class HostHaloBuffers
    {
    public:
        HostHaloBuffers(Executor<TTag> const& executor, std::vector<Link> const& links)
            : m_executor(executor)
            , m_packed(executor.device())
            , m_sendBuffer(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
            , m_receiveBuffer(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
        {
            for(Link const& link : links)
                if(!link.isRow())
                    m_copied->push_back(link);
        }

        void pack(Span<T, 3> const& field)
        {
            m_isPending = submit<true>(m_sendBuffer, field);
            if(m_isPending)
                enqueue(m_executor, m_packed);
        }

        void unpack(Span<T, 3> const& field)
        {
            submit<false>(m_receiveBuffer, field);
        }

        [[nodiscard]] bool isPacked() const
        {
            return !m_isPending;
        }

        void awaitPacked() const
        {
            if(m_isPending)
                alpaka::wait(m_packed);
        }

        T const* outgoing(Link const& link, Span<T, 3> const& field)
        {
            return link.isRow() ? &field[link.border] : m_sendBuffer.data() + link.first;
        }

        T* incoming(Link const& link, Span<T, 3> const& field)
        {
            return link.isRow() ? &field[link.ghost] : m_receiveBuffer.data() + link.first;
        }

    private:
        using Buffer = BufCpu<T, DimInt<1>, std::size_t>;

        //! Fewer cells do not repay waking the workers.
        static constexpr std::size_t minParallelCells = 1 << 14;

        //! Returns false if the queue was idle, in which case the calling thread has done the work.
        template<bool TPacks>
        bool submit(Buffer& buffer, Span<T, 3> const& field)
        {
            if(alpaka::empty(m_executor.queue()))
            {
                moveLinks<TPacks>(*m_copied, buffer.data(), field);
                return false;
            }
            auto const move
                = [links = m_copied, field](Span<T> cells) { moveLinks<TPacks>(*links, cells.data(), field); };
            enqueueOnHost(m_executor, move, buffer);
            return true;
        }

        template<bool TPacks>
        static void moveLinks(std::vector<Link> const& links, T* buffer, Span<T, 3> const& field)
        {
            for(std::size_t i = 0; i != links.size();)
            {
                // The end of a row and the start of the next share a cache line, so two such links go together.
                Link const* const link = links.data() + i;
                bool const isPair = i + 1 != links.size() && link[1].extent == link->extent;
                auto* const moveSome = isPair ? &moveRows<TPacks, 2> : &moveRows<TPacks, 1>;
                auto const move = [&](IndexRange rows) { moveSome(rows, link, buffer, field); };
                std::size_t const rows = link->extent.z() * link->extent.y();
                if(link->extent.prod() < minParallelCells)
                    move({0, rows});
                else
                    inParallel<TTag>(rows, move);
                i += isPair ? 2 : 1;
            }
        }

        //! \pre The links have one extent.
        template<bool TPacks, std::size_t TLinks>
        ALPAKA_DETAIL_VECTORISED static void moveRows(IndexRange rows, Link const* links, T* buffer, Span<T, 3> field)
        {
            std::size_t const height = links->extent.y();
            std::size_t const length = links->extent.x();
            auto const cornerOf
                = [&](Link const& link) { return field.slice(TPacks ? link.border : link.ghost, link.extent); };
            auto const first = cornerOf(links[0]);
            auto const second = cornerOf(links[TLinks - 1]);
            T* const firstBuffer = buffer + links[0].first;
            T* const secondBuffer = buffer + links[TLinks - 1].first;
            auto const moveCells = [&](std::size_t at, std::size_t z, std::size_t y, std::size_t x)
            {
                moveCell<TPacks>(firstBuffer[at], first(z, y, x));
                if constexpr(TLinks == 2)
                    moveCell<TPacks>(secondBuffer[at], second(z, y, x));
            };
            for(std::size_t z = rows.first / height; z * height < rows.last; ++z)
            {
                std::size_t const top = max<std::size_t>(rows.first, z * height) - z * height;
                std::size_t const bottom = min<std::size_t>(rows.last - z * height, height);
                if(length == 1)
                    for(std::size_t y = top; y < bottom; ++y)
                        moveCells(z * height + y, z, y, 0);
                else
                    for(std::size_t y = top; y < bottom; ++y)
                        for(std::size_t x = 0; x < length; ++x)
                            moveCells((z * height + y) * length + x, z, y, x);
            }
        }

        Executor<TTag> m_executor;
        EventCpu m_packed;
        bool m_isPending = false;
        Buffer m_sendBuffer;
        Buffer m_receiveBuffer;
        std::shared_ptr<std::vector<Link>> m_copied = std::make_shared<std::vector<Link>>();
    };
}
