// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Sanitizers.hpp>

#include <boost/context/detail/fcontext.hpp>

#include <cstddef>

namespace alpaka::detail::cpu
{
    //! See Registers.hpp.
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
            Handover handover{from, to, common};
            return arrive(boost::context::detail::jump_fcontext(to->m_context, &handover)).from;
        }

    private:
        struct Handover
        {
            Registers* from;
            Registers* to;
            void* common;
        };

        //! Only the resumed side learns where the suspended one stopped.
        ALPAKA_DETAIL_UNWATCHED static Handover arrive(boost::context::detail::transfer_t transfer)
        {
            auto const handover = *static_cast<Handover*>(transfer.data);
            handover.from->m_context = transfer.fctx;
            return handover;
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
