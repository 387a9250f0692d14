// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Compiles a text only if neither this process nor the user's cache folder has its binary.

#include <alpaka/core/Common.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/Probe.hpp>
#include <alpaka/rtc/cache/Folder.hpp>
#include <alpaka/rtc/cache/Record.hpp>

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace alpaka::detail::jit
{
    using SharedBinary = std::shared_ptr<Binary const>;

    //! The most recently used binaries, in memory. Any thread may use it.
    class Recent
    {
    public:
        explicit Recent(std::size_t maxBytes) : m_maxBytes(maxBytes)
        {
        }

        ALPAKA_DETAIL_PROCESS_WIDE static Recent& ofProcess()
        {
            static auto* const recent = new Recent{std::size_t{64} << 20U};
            return *recent;
        }

        SharedBinary find(std::string const& key)
        {
            std::lock_guard const lock{m_mutex};
            auto const entry = std::ranges::find(m_entries, key, &Entry::key);
            if(entry == m_entries.end())
                return nullptr;
            m_entries.splice(m_entries.begin(), m_entries, entry);
            return entry->binary;
        }

        void keep(std::string const& key, SharedBinary const& binary)
        {
            std::lock_guard const lock{m_mutex};
            m_entries.push_front({key, binary});
            m_bytes += m_entries.front().bytes();
            while(m_bytes > m_maxBytes)
            {
                m_bytes -= m_entries.back().bytes();
                m_entries.pop_back();
            }
        }

    private:
        struct Entry
        {
            std::string key;
            SharedBinary binary;

            [[nodiscard]] std::size_t bytes() const
            {
                return key.size() + binary->image.size() + binary->assembly.size();
            }
        };

        std::size_t m_maxBytes;
        std::mutex m_mutex;
        std::list<Entry> m_entries;
        std::size_t m_bytes = 0;
    };

    inline Words fieldsOf(Binary const& binary)
    {
        Words fields{binary.image, binary.assembly, binary.log};
        for(auto const& kernel : binary.kernels)
            fields.insert(fields.end(), {kernel.name, kernel.symbol});
        return fields;
    }

    inline Binary binaryOf(Words fields)
    {
        Binary binary{std::move(fields.at(0)), std::move(fields.at(2)), {}, std::move(fields.at(1))};
        for(std::size_t field = 3; field + 1 < fields.size(); field += 2)
            binary.kernels.push_back({fields[field], fields[field + 1], {}});
        return binary;
    }

    //! Returns a text of everything that determines the binary, or nothing if that cannot be known.
    template<typename TCompiler>
    std::optional<std::string> keyOf(TCompiler const& compiler, Unit const& unit, Words const& headersRead = {})
    {
        auto const identity = compiler.identityFor(unit, headersRead);
        if(!identity)
            return std::nullopt;
        return packed(
            {*identity,
             signaturesText(unit.kernels, ""),
             packed(unit.options),
             unit.hasFastMath ? "fast" : "exact",
             packed(Words(unit.includeFolders.begin(), unit.includeFolders.end())),
             unit.text});
    }

    //! Returns the binary of `unit` from memory or from disk, or else compiles and keeps it.
    //! A compiler has `compile(unit)` and `identityFor(unit, headersRead)`. The latter returns a text that identifies
    //! the compiler's version, its target and the headers that it would read. It returns nothing if it cannot tell, or
    //! if that text misses one of `headersRead`.
    template<typename TCompiler>
    SharedBinary obtain(
        TCompiler const& compiler,
        Unit const& unit,
        Recent& recent = Recent::ofProcess(),
        Folder const& folder = Folder::ofUser())
    {
        auto const key = keyOf(compiler, unit);
        if(auto known = key ? recent.find(*key) : nullptr)
            return known;

        auto stored = key ? folder.find(Folder::binaries, *key) : std::nullopt;
        auto binary = std::make_shared<Binary>(stored ? binaryOf(std::move(*stored)) : compiler.compile(unit));
        readSignatures(*binary);
        // Scan the headers once more: one may have changed meanwhile, or the key may have missed one.
        auto const headersRead = std::exchange(binary->headersRead, {});
        if(!key || (!stored && keyOf(compiler, unit, headersRead) != key))
            return binary;
        if(!stored)
            folder.keep(Folder::binaries, *key, fieldsOf(*binary));
        recent.keep(*key, binary);
        return binary;
    }
}
