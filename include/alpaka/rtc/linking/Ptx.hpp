// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/source/Draft.hpp>
#include <alpaka/rtc/linking/Variables.hpp>

#include <set>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! Binds variables in PTX, whose tokens are like those of C++. An instruction takes a register wherever it takes
    //! a variable's address, so each function gets registers that are named as the variables are, and hide them.
    class PtxBinder
    {
    public:
        //! Empty if nothing uses one of the variables.
        static std::string bind(std::string_view ptx, Bindings const& bindings)
        {
            PtxBinder binder{ptx, bindings};
            auto const& draft = binder.m_draft;
            for(Place place = 0; place < draft.size(); place = draft.after(place))
                if(binder.isDirective(place, {"entry", "func"}))
                    place = binder.visitFunction(place);
                else if(binder.isDirective(place, {"global", "const"}))
                    place = binder.visitVariable(place);
            return binder.m_isNeeded ? draft.changedText() : std::string{};
        }

    private:
        using Place = source::Place;

        PtxBinder(std::string_view ptx, Bindings const& bindings) : m_draft(ptx), m_bindings(bindings)
        {
        }

        [[nodiscard]] bool isDirective(Place place, std::initializer_list<std::string_view> names) const
        {
            return m_draft[place - 1] == "." && m_draft.is(place, names);
        }

        [[nodiscard]] bool isName(Place place) const
        {
            return m_draft.is(place, source::Token::Word) && !m_draft.is(place - 1, {".", "%"});
        }

        [[nodiscard]] bool isBound(Place place) const
        {
            return isName(place) && m_bindings.contains(m_draft[place]);
        }

        [[nodiscard]] Place nameFrom(Place place) const
        {
            while(m_draft.has(place) && !isName(place))
                place = m_draft.after(place);
            return place;
        }

        std::string addressOf(std::string_view name)
        {
            m_isNeeded = true;
            return std::to_string(m_bindings.find(name)->second);
        }

        //! Returns its last token, as the next one does.
        Place visitFunction(Place directive)
        {
            m_functions.insert(m_draft[nameFrom(directive)]);
            Place body = m_draft.find(directive, {"{", ";"});
            while(m_draft.is(body - 1, source::Token::Literal)) // the end of a .pragma
                body = m_draft.find(body + 1, {"{", ";"});
            std::set<std::string_view> used;
            for(Place place = body; place < m_draft.partnerOf(body); ++place)
                if(isBound(place) && used.insert(m_draft[place]).second)
                    m_draft.insertAfter(
                        body,
                        join(
                            {".reg .u64 ",
                             m_draft[place],
                             "; mov.u64 ",
                             m_draft[place],
                             ", ",
                             addressOf(m_draft[place]),
                             ";"}));
            return m_draft.partnerOf(body);
        }

        Place visitVariable(Place directive)
        {
            Place const name = nameFrom(directive);
            Place const end = m_draft.find(name, {";"});
            if(isBound(name))
                shrink(name, end);
            else
                bindInitialiser({name + 1, end});
            return end;
        }

        //! Debug information still names the variable, so one element of it stays.
        void shrink(Place name, Place end)
        {
            for(Place place = name + 1; place < end; ++place)
                if(isName(place) && (m_functions.contains(m_draft[place]) || m_draft[place].starts_with("_ZTV")))
                    refuseAddressOfCode(m_draft[name]);
            m_draft.erase({name + 1, end});
        }

        void bindInitialiser(source::Stretch initialiser)
        {
            for(Place place = initialiser.begin; place < initialiser.end; ++place)
                if(isBound(place) && m_draft[place + 1] != "(")
                {
                    if(m_draft[place - 2] == "generic")
                        m_draft.erase({place - 2, place + 2});
                    m_draft.replace(place, addressOf(m_draft[place]));
                }
        }

        source::Draft m_draft;
        Bindings const& m_bindings;
        std::set<std::string_view> m_functions;
        bool m_isNeeded = false;
    };
}
