// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A kernel that is cast to `void*` loses the parameters that cudaLaunchKernel needs, so such a cast must first tell
//! the runtime of them.

#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <set>
#include <string_view>

namespace alpaka::detail::source
{
    class KernelCasts
    {
    public:
        explicit KernelCasts(TokenBuffer& tokens) : m_tokens(tokens)
        {
        }

        void noteKernel(std::string_view name)
        {
            m_kernels.insert(name);
        }

        //! Acts if the `void` at `place` is part of such a cast.
        void rewrite(TokenIndex place)
        {
            TokenIndex const opening = place - (m_tokens[place - 1] == "const" ? 2 : 1);
            TokenIndex const star = place + (m_tokens[place + 1] == "const" ? 2 : 1);
            bool const isNamed = m_tokens[opening - 1] == "reinterpret_cast" && m_tokens[star + 1] == ">";
            if(m_tokens[star] != "*" || !(isNamed || (m_tokens[opening] == "(" && m_tokens[star + 1] == ")")))
                return;

            TokenRange const operand{star + 2, endOfOperand(star + 2)};
            if(operand.end == operand.begin || !(isNamed || m_tokens.is(operand.end, {",", ")", ";", "}", ":"})))
                return;
            if(!namesKernel(operand) && !isLaunchingCall(opening - (isNamed ? 3 : 2)))
                return;
            m_tokens.insertBefore(operand.begin, "(::alpaka::detail::dialect::remembered(");
            m_tokens.insertAfter(operand.end - 1, "))");
        }

    private:
        //! It knows parentheses, and names with subscripts and members.
        [[nodiscard]] TokenIndex endOfOperand(TokenIndex begin) const
        {
            if(m_tokens[begin] == "(")
                return m_tokens.after(begin);
            TokenIndex place = m_tokens.is(begin, {"&", "*"}) ? begin + 1 : begin;
            while(m_tokens.is(place, Token::Word) || m_tokens.is(place, {"::", ".", "->", "["}))
                place = m_tokens[place + 1] == "<" && m_kernels.contains(m_tokens[place])
                          ? m_tokens.angledPartnerOf(place + 1) + 1
                          : m_tokens.after(place);
            return place;
        }

        [[nodiscard]] bool namesKernel(TokenRange operand) const
        {
            for(TokenIndex place = operand.begin; place != operand.end; ++place)
                if(m_kernels.contains(m_tokens[place]))
                    return true;
            return false;
        }

        [[nodiscard]] bool isLaunchingCall(TokenIndex name) const
        {
            return m_tokens.is(name, {"cudaLaunchKernel", "cudaLaunchCooperativeKernel", "cudaLaunch"});
        }

        TokenBuffer& m_tokens;
        std::set<std::string_view> m_kernels;
    };
}
