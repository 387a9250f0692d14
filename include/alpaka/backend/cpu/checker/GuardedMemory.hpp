// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/checker/Reporter.hpp>
#include <alpaka/backend/cpu/parts/SharedMemory.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <list>
#include <memory>
#include <string>
#include <vector>

namespace alpaka::detail::cpu::checker
{
    //! Stands for a value that nobody has written. It is a NaN as a float and as a double, and far too large an index.
    inline constexpr std::uint64_t poisonValue = 0x7ffb'adad'7ffb'adad;

    inline void poison(void* memory, std::size_t bytes)
    {
        for(std::size_t offset = 0; offset < bytes; offset += sizeof(poisonValue))
            std::memcpy(static_cast<char*>(memory) + offset, &poisonValue, min(bytes - offset, sizeof(poisonValue)));
    }

    //! Some bytes between two guard zones. Under AddressSanitizer, any access to those is reported at once.
    class GuardedArea
    {
    public:
        static constexpr std::size_t guardBytes = 4096;

        GuardedArea(SharedVariable const& what, std::string description)
            : m_key(what.key)
            , m_bytes(what.bytes)
            , m_description(std::move(description))
            , m_storage(2 * guardBytes + what.bytes + what.alignment + sizeof(poisonValue), guardByte)
        {
            void* start = m_storage.data() + guardBytes;
            std::size_t room = m_storage.size();
            m_start = static_cast<unsigned char*>(
                std::align(max(what.alignment, sizeof(poisonValue)), m_bytes, start, room));
            ALPAKA_DETAIL_WITH_ASAN(__asan_poison_memory_region(m_storage.data(), m_storage.size()));
            ALPAKA_DETAIL_WITH_ASAN(__asan_unpoison_memory_region(m_start, m_bytes));
            poison();
        }

        GuardedArea(GuardedArea const&) = delete;
        GuardedArea& operator=(GuardedArea const&) = delete;

        ~GuardedArea()
        {
            ALPAKA_DETAIL_WITH_ASAN(__asan_unpoison_memory_region(m_storage.data(), m_storage.size()));
        }

        [[nodiscard]] void const* key() const
        {
            return m_key;
        }

        [[nodiscard]] void* data() const
        {
            return m_start;
        }

        void poison()
        {
            checker::poison(m_start, m_bytes);
        }

        //! Describes a write to the `depth` guard bytes at either end. Returns an empty text if there was none.
        [[nodiscard]] std::string findOverrun(std::size_t depth) const
        {
            if constexpr(!ALPAKA_DETAIL_ASAN)
                for(auto const* const zone : {m_start + m_bytes, m_start - depth})
                    if(*zone != guardByte || std::memcmp(zone, zone + 1, depth - 1) != 0)
                    {
                        auto const* const hit
                            = std::find_if(zone, zone + depth, [](auto byte) { return byte != guardByte; });
                        return join(
                            {"a write to byte ", hit - m_start, " of the ", m_bytes, " bytes of ", m_description});
                    }
            return {};
        }

    private:
        static constexpr unsigned char guardByte = 0xfd;

        void const* m_key;
        std::size_t m_bytes;
        std::string m_description;
        std::vector<unsigned char> m_storage;
        unsigned char* m_start;
    };

    //! The shared memory of blocks that run one after another.
    class GuardedMemory
    {
    public:
        GuardedMemory(std::size_t variableBytes, std::size_t dynamicBytes)
            : m_room(variableBytes)
            , m_dynamicBytes(dynamicBytes)
        {
        }

        void* variable(SharedVariable const& wanted, Site const& site)
        {
            if(auto const* const known = find(wanted.key))
                return known->data();
            auto const needed = m_room % wanted.alignment + wanted.bytes;
            if(needed > m_room)
                failToFit(wanted.bytes, m_room);
            m_room -= needed;
            return m_areas.emplace_back(wanted, "the shared variable declared at " + describe(site)).data();
        }

        void* dynamicArea()
        {
            if(auto const* const known = find(nullptr))
                return known->data();
            SharedVariable const area{nullptr, 0, m_dynamicBytes, dynamicSharedAlignment};
            return m_areas.emplace_back(area, "dynamic shared memory").data();
        }

        void poison()
        {
            for(auto& area : m_areas)
                area.poison();
        }

        [[nodiscard]] std::string findOverrun(std::size_t depth) const
        {
            for(auto const& area : m_areas)
                if(auto text = area.findOverrun(depth); !text.empty())
                    return text;
            return {};
        }

    private:
        [[nodiscard]] GuardedArea const* find(void const* key) const
        {
            auto const area
                = std::find_if(m_areas.begin(), m_areas.end(), [&](auto const& a) { return a.key() == key; });
            return area != m_areas.end() ? &*area : nullptr;
        }

        std::size_t m_room;
        std::size_t m_dynamicBytes;
        std::list<GuardedArea> m_areas;
    };
}
