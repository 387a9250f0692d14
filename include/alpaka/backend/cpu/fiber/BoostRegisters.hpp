// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Sanitizers.hpp>

#include <boost/context/detail/fcontext.hpp>

#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The switch from Boost.Context. Registers.hpp describes the interface.
    class Registers
    {
    public:
        using Entry = void (*)(Registers* from, Registers* self, void* common);

        static constexpr bool canExchangeInline = false;

        void prepare(char* stackBottom, std::size_t stackBytes, Entry entry)
        {
            m_entry = entry;
            m_context = boost::context::detail::make_fcontext(stackBottom + stackBytes, stackBytes, &enter);
        }

        ALPAKA_DETAIL_UNWATCHED static Registers* exchange(Registers* from, Registers* to, void* common)
        {
            Switch pending{from, to, common};
            return arrive(boost::context::detail::jump_fcontext(to->m_context, &pending)).from;
        }

    private:
        struct Switch
        {
            Registers* from;
            Registers* to;
            void* common;
        };

        //! Only the resumed side learns where the suspended one stopped.
        ALPAKA_DETAIL_UNWATCHED static Switch arrive(boost::context::detail::transfer_t transfer)
        {
            auto const pending = *static_cast<Switch*>(transfer.data);
            pending.from->m_context = transfer.fctx;
            return pending;
        }

        ALPAKA_DETAIL_UNWATCHED static void enter(boost::context::detail::transfer_t transfer)
        {
            auto const [from, to, common] = arrive(transfer);
            to->m_entry(from, to, common);
        }

        boost::context::detail::fcontext_t m_context = nullptr;
        Entry m_entry = nullptr;
    };
}
