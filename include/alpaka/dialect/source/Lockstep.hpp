// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Textbook kernels let a warp's lanes exchange values through a volatile array, with no barrier, and trust them to
//! run in step. So around each store to such an array, the lanes wait for each other.

#include <alpaka/dialect/source/Draft.hpp>

#include <set>
#include <string_view>

namespace alpaka::detail::source
{
    class Lockstep
    {
    public:
        explicit Lockstep(Draft& draft) : m_draft(draft)
        {
        }

        //! `function` is the whole definition of one for the device.
        void rewrite(Stretch function)
        {
            std::set<std::string_view> volatiles;
            for(Place place = function.begin; place < function.end; ++place)
                if(m_draft[place] == "volatile")
                    volatiles.insert(m_draft[nameDeclaredWith(place)]);
                else if(volatiles.contains(m_draft[place]) && m_draft.is(place - 1, {";", "{", "}", ")", "else"}))
                    rewriteStore(place);
        }

    private:
        //! In a declaration, or in a cast that initialises a variable.
        [[nodiscard]] Place nameDeclaredWith(Place qualifier) const
        {
            Place const end = m_draft.find(qualifier, {"=", ",", ";", "[", "(", ">"});
            if(m_draft[end - 1] != "*")
                return end - 1;
            Place place = qualifier;
            while(m_draft.has(place) && !m_draft.is(place, {"=", ";", "{", "}"}))
                --place;
            return place - 1;
        }

        void rewriteStore(Place name)
        {
            Place assignment = name + 1;
            while(m_draft[assignment] == "[")
                assignment = m_draft.after(assignment);
            if(assignment == name + 1)
                return;
            bool const shifts = m_draft.is(assignment, {"<", ">"}) && m_draft.is(assignment + 1, {"<=", ">="});
            assignment += shifts ? 1 : 0; // `<<=` and `>>=` are two tokens each
            Stretch const value{assignment + 1, m_draft.find(assignment, {";"})};
            if(m_draft[value.end] != ";"
               || !(shifts || m_draft.is(assignment, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="})))
                return;
            if(value.end - value.begin > 1 && m_draft[value.begin] != "{" && !m_draft.contains(value, {","}))
            {
                m_draft.insertAfter(assignment, "::alpaka::detail::dialect::inStep(");
                m_draft.insertBefore(value.end, ")");
            }
            m_draft.insertBefore(value.end, ", (void) ::__activemask()");
        }

        Draft& m_draft;
    };
}
