// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/Queue.hpp>
#include <alpaka/api/host/memory/Layout.hpp>
#include <alpaka/api/host/memory/Region.hpp>
#include <alpaka/api/host/memory/Tasks.hpp>
#include <alpaka/api/host/memory/ViewTraits.hpp>

#include <cstddef>
#include <memory>
#include <ostream>
#include <string_view>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! A view's elements where the host can read them: in place, or else in a dense copy.
    template<typename TView>
    class HostElements
    {
        using Element = std::remove_const_t<Elem<TView>>;
        using Index = Sizes<Dim<TView>>;

    public:
        HostElements(TView const& view, Index const& extent) : m_first(getPtrNative(view)), m_pitches(pitchesOf(view))
        {
            if constexpr(!DeviceOps<Dev<TView>>::isHost)
                if(extent.all())
                    copyFrom(getDev(view), extent);
        }

        Element const& operator[](Index const& index) const
        {
            return *displace(m_first, index, m_pitches);
        }

    private:
        struct alignas(Element) Storage
        {
            char bytes[sizeof(Element)];
        };

        void copyFrom(Dev<TView> const& device, Index const& extent)
        {
            auto const dense = layOut("print", extent, sizeof(Element)).pitches;
            m_copy = std::make_unique<Storage[]>(extent.prod());
            Region<DimInt<Dim<TView>::value + 1>> region; // with room for gaps between the elements themselves
            region.target = reinterpret_cast<char*>(m_copy.get());
            region.source = reinterpret_cast<char const*>(m_first);
            region.runBytes = sizeof(Element);
            for(std::size_t d = Dim<TView>::value; d-- != 0;)
                region.repeat({extent[d], dense[d], m_pitches[d]});

            wait(device);
            Queue<Dev<TView>, Blocking> queue{device};
            enqueue(queue, MemoryTask{device, std::move(region), Copy{}});
            m_first = reinterpret_cast<Element const*>(m_copy.get());
            m_pitches = dense;
        }

        Element const* m_first;
        Index m_pitches;
        std::unique_ptr<Storage[]> m_copy;
    };

    struct Separators
    {
        std::string_view element = ", ";
        std::string_view row = "\n";
        std::string_view prefix = "[";
        std::string_view suffix = "]";
    };

    template<typename TDim, typename TElements>
    void listNested(
        std::ostream& out,
        Sizes<TDim> const& extent,
        TElements const& elements,
        Separators const& separators)
    {
        Sizes<TDim> index;
        auto const list = [&](auto const& listInner, std::size_t d) -> void
        {
            if(d == TDim::value)
            {
                out << elements[index];
                return;
            }
            out << separators.prefix;
            for(index[d] = 0; index[d] != extent[d]; ++index[d])
            {
                if(index[d] != 0)
                    out << (d + 1 == TDim::value ? separators.element : separators.row);
                listInner(listInner, d + 1);
            }
            out << separators.suffix;
        };
        list(list, 0);
    }
}

namespace alpaka
{
    //! Lists the elements of a view, nested by dimension. For a GPU's view, it waits for that device and copies them.
    template<detail::View TView>
    void print(
        TView const& view,
        std::ostream& out,
        std::string_view elementSeparator = ", ",
        std::string_view rowSeparator = "\n",
        std::string_view prefix = "[",
        std::string_view suffix = "]")
    {
        auto const extent = detail::sizesOf("print", view);
        detail::listNested(
            out, extent, detail::HostElements<TView>{view, extent}, {elementSeparator, rowSeparator, prefix, suffix});
    }
}
