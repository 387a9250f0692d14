// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/Options.hpp>
#include <alpaka/rtc/cache/Folder.hpp>
#include <alpaka/rtc/cache/Includes.hpp>
#include <alpaka/rtc/cache/Record.hpp>
#include <alpaka/rtc/tuning/Variant.hpp>

#include <algorithm>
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
            , m_headers(digestOf(packed(Includes::of(text, sortOptions(options).includeFolders).value_or(Words{}))))
        {
        }

        //! Nothing if there is none, or if a header has changed since.
        [[nodiscard]] std::optional<rtc::Variant> winner() const
        {
            auto const record = m_folder.find(Folder::tunings, m_key);
            auto const found = std::ranges::find_if(
                m_variants, [&](rtc::Variant const& variant) { return record == recordOf(variant); });
            return found == m_variants.end() ? std::nullopt : std::optional{*found};
        }

        void keep(rtc::Variant const& winner) const
        {
            m_folder.keep(Folder::tunings, m_key, recordOf(winner));
        }

    private:
        static std::string linesOf(std::span<rtc::Variant const> variants)
        {
            std::string lines;
            for(auto const& variant : variants)
                lines += variant.text() + '\n';
            return lines;
        }

        [[nodiscard]] Words recordOf(rtc::Variant const& winner) const
        {
            return {winner.text(), m_headers};
        }

        std::span<rtc::Variant const> m_variants;
        std::string m_key;
        std::string m_headers;
        Folder m_folder = Folder::ofUser();
    };
}
