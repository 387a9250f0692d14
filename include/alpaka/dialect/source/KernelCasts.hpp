// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A kernel that is cast to `void*` loses the parameters that cudaLaunchKernel needs, so such a cast must first tell
//! the runtime of them.

#include <alpaka/dialect/source/Draft.hpp>

#include <set>
#include <string_view>

namespace alpaka::detail::source
{
    class KernelCasts
    {
    public:
        explicit KernelCasts(Draft& draft) : m_draft(draft)
        {
        }

        void noteKernel(std::string_view name)
        {
            m_kernels.insert(name);
        }

        //! Acts if the `void` at `place` is part of such a cast.
        void rewrite(Place place)
        {
            Place const opening = place - (m_draft[place - 1] == "const" ? 2 : 1);
            Place const star = place + (m_draft[place + 1] == "const" ? 2 : 1);
            bool const isNamed = m_draft[opening - 1] == "reinterpret_cast" && m_draft[star + 1] == ">";
            if(m_draft[star] != "*" || !(isNamed || (m_draft[opening] == "(" && m_draft[star + 1] == ")")))
                return;

            Stretch const operand{star + 2, endOfOperand(star + 2)};
            if(operand.end == operand.begin || !(isNamed || m_draft.is(operand.end, {",", ")", ";", "}", ":"})))
                return;
            if(!namesKernel(operand) && !isLaunchingCall(opening - (isNamed ? 3 : 2)))
                return;
            m_draft.insertBefore(operand.begin, "(::alpaka::detail::dialect::remembered(");
            m_draft.insertAfter(operand.end - 1, "))");
        }

    private:
        //! It knows parentheses, and names with subscripts and members.
        [[nodiscard]] Place endOfOperand(Place begin) const
        {
            if(m_draft[begin] == "(")
                return m_draft.after(begin);
            Place place = m_draft.is(begin, {"&", "*"}) ? begin + 1 : begin;
            while(m_draft.is(place, Token::Word) || m_draft.is(place, {"::", ".", "->", "["}))
                place = m_draft[place + 1] == "<" && m_kernels.contains(m_draft[place])
                          ? m_draft.angledPartnerOf(place + 1) + 1
                          : m_draft.after(place);
            return place;
        }

        [[nodiscard]] bool namesKernel(Stretch operand) const
        {
            for(Place place = operand.begin; place != operand.end; ++place)
                if(m_kernels.contains(m_draft[place]))
                    return true;
            return false;
        }

        [[nodiscard]] bool isLaunchingCall(Place name) const
        {
            return m_draft.is(name, {"cudaLaunchKernel", "cudaLaunchCooperativeKernel", "cudaLaunch"});
        }

        Draft& m_draft;
        std::set<std::string_view> m_kernels;
    };
}
