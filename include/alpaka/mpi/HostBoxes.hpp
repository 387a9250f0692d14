// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Wait.hpp>
#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/mpi/HaloBoxes.hpp>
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
    class HostBoxes
    {
    public:
        HostBoxes(Executor<TTag> const& executor, std::vector<Link> const& links)
            : m_executor(executor)
            , m_packed(executor.device())
            , m_outbox(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
            , m_inbox(allocBuf<T, std::size_t>(executor.device(), cellsOf(links)))
        {
            for(Link const& link : links)
                if(!link.isRow())
                    m_copied->push_back(link);
        }

        void pack(Span<T, 3> const& field)
        {
            m_isPending = submit<true>(m_outbox, field);
            if(m_isPending)
                enqueue(m_executor, m_packed);
        }

        void unpack(Span<T, 3> const& field)
        {
            submit<false>(m_inbox, field);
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
            return link.isRow() ? &field[link.border] : m_outbox.data() + link.first;
        }

        T* incoming(Link const& link, Span<T, 3> const& field)
        {
            return link.isRow() ? &field[link.ghost] : m_inbox.data() + link.first;
        }

    private:
        using Box = BufCpu<T, DimInt<1>, std::size_t>;

        //! Fewer are not worth waking the workers for.
        static constexpr std::size_t leastParallelCells = 1 << 14;

        //! False if the queue was idle, and so the calling thread has done the work.
        template<bool TPacks>
        bool submit(Box& box, Span<T, 3> const& field)
        {
            if(alpaka::empty(m_executor.queue()))
            {
                moveLinks<TPacks>(*m_copied, box.data(), field);
                return false;
            }
            auto const move
                = [links = m_copied, field](Span<T> cells) { moveLinks<TPacks>(*links, cells.data(), field); };
            enqueueOnHost(m_executor, move, box);
            return true;
        }

        template<bool TPacks>
        static void moveLinks(std::vector<Link> const& links, T* box, Span<T, 3> const& field)
        {
            for(std::size_t i = 0; i != links.size();)
            {
                // The end of a row and the start of the next share a cache line, so two such links go together.
                Link const* const link = links.data() + i;
                bool const isPair = i + 1 != links.size() && link[1].extent == link->extent;
                auto* const moveSome = isPair ? &moveRows<TPacks, 2> : &moveRows<TPacks, 1>;
                auto const move = [&](IndexRange rows) { moveSome(rows, link, box, field); };
                std::size_t const rows = link->extent.z() * link->extent.y();
                link->extent.prod() < leastParallelCells ? move({0, rows}) : inParallel<TTag>(rows, move);
                i += isPair ? 2 : 1;
            }
        }

        //! \pre The links have one extent.
        template<bool TPacks, std::size_t TLinks>
        ALPAKA_DETAIL_VECTORISED static void moveRows(IndexRange rows, Link const* links, T* box, Span<T, 3> field)
        {
            std::size_t const height = links->extent.y();
            std::size_t const length = links->extent.x();
            auto const cornerOf
                = [&](Link const& link) { return field.slice(TPacks ? link.border : link.ghost, link.extent); };
            auto const first = cornerOf(links[0]);
            auto const second = cornerOf(links[TLinks - 1]);
            T* const firstBox = box + links[0].first;
            T* const secondBox = box + links[TLinks - 1].first;
            auto const moveCells = [&](std::size_t at, std::size_t z, std::size_t y, std::size_t x)
            {
                moveCell<TPacks>(firstBox[at], first(z, y, x));
                if constexpr(TLinks == 2)
                    moveCell<TPacks>(secondBox[at], second(z, y, x));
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
        Box m_outbox;
        Box m_inbox;
        std::shared_ptr<std::vector<Link>> m_copied = std::make_shared<std::vector<Link>>();
    };
}
