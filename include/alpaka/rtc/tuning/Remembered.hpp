// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/Options.hpp>
#include <alpaka/rtc/cache/Folder.hpp>
#include <alpaka/rtc/cache/Includes.hpp>
#include <alpaka/rtc/cache/Record.hpp>
#include <alpaka/rtc/cache/SearchPath.hpp>
#include <alpaka/rtc/tuning/Variant.hpp>

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <string>

namespace alpaka::detail::jit
{
    //! The winner of one search, on disk. Only what the user gave, and the device, go into its record, so that it
    //! outlasts a new release of the library or the compiler.
    class Remembered
    {
    public:
        Remembered(
            std::string const& name,
            std::string const& device,
            std::string const& text,
            Words const& options,
            std::span<rtc::Variant const> variants)
            : m_variants(variants)
            , m_key(packed({name, device, packed(options), digestOf(text), digestOf(linesOf(variants))}))
        {
            auto const sorted = sortOptions(options);
            auto folders = sorted.includeFolders;
            m_headers.push_back(digestOf(packed(Includes::of(text, folders).value_or(Words{}))));

            std::ranges::copy(foldersNamedBy(sorted.others), std::back_inserter(folders));
            Includes all{folders};
            all.scan(text);
            for(auto const& option : sorted.others) // as after -include
                all.follow(option);
            m_headers.push_back(digestOf(packed(all.digests())));
        }

        //! Returns the stored winner, or nothing if there is none or a header has changed since.
        [[nodiscard]] std::optional<rtc::Variant> winner() const
        {
            auto const record = m_folder.find(Folder::tunings, m_key);
            // A record may end after its first digest.
            if(!record || record->size() < 2
               || std::mismatch(record->begin() + 1, record->end(), m_headers.begin(), m_headers.end()).first
                      != record->end())
                return std::nullopt;
            auto const found = std::ranges::find(m_variants, record->front(), &rtc::Variant::text);
            return found == m_variants.end() ? std::nullopt : std::optional{*found};
        }

        void keep(rtc::Variant const& winner) const
        {
            m_folder.keep(Folder::tunings, m_key, Words{winner.text()} + m_headers);
        }

    private:
        static std::string linesOf(std::span<rtc::Variant const> variants)
        {
            std::string lines;
            for(auto const& variant : variants)
                lines += variant.text() + '\n';
            return lines;
        }

        std::span<rtc::Variant const> m_variants;
        std::string m_key;
        //! Two digests: of the headers that -I leads to, and of those that any option or variable leads to.
        Words m_headers;
        Folder m_folder = Folder::ofUser();
    };
}
