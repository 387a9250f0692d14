// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/parallel/tile/Window.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::tiling
{
    //! The cache lines of a tile that a core will soon pack. Its arithmetic prefetches them one at a time, as it goes.
    class Lookahead
    {
    public:
        Lookahead() = default;

        template<typename TWindow>
        Lookahead(TWindow const& window, int rows, int columns)
        {
            auto const lines = window.byLines();
            auto const down = lines.rows.inTile(TWindow::isColumnMajor ? columns : rows);
            auto const across = lines.columns.inTile(TWindow::isColumnMajor ? rows : columns);
            if(lines.hasContiguousRows() && !down.isEmpty() && !across.isEmpty())
            {
                m_line = reinterpret_cast<std::uintptr_t>(lines.address(down.first, across.first));
                m_pitch = static_cast<std::uintptr_t>(lines.rowPitch);
                m_lineBytes = static_cast<std::size_t>(across.end - across.first) * sizeof(typename TWindow::Element);
                m_lines = down.end - down.first;
            }
        }

        [[nodiscard]] bool isDone() const
        {
            return m_lines == 0;
        }

        //! Into the second cache.
        void prefetchNext()
        {
            if(isDone())
                return;
            __builtin_prefetch(reinterpret_cast<void const*>(m_line + m_offset), 0, 2);
            m_offset += cacheLineBytes;
            if(m_offset >= m_lineBytes)
            {
                m_offset = 0;
                m_line += m_pitch;
                --m_lines;
            }
        }

    private:
        std::uintptr_t m_line = 0;
        std::uintptr_t m_pitch = 0;
        std::size_t m_offset = 0;
        std::size_t m_lineBytes = 0;
        int m_lines = 0;
    };
}
