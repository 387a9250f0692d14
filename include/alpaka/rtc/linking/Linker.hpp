// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/cache/Cache.hpp>
#include <alpaka/rtc/linking/Variables.hpp>

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace alpaka::detail::jit
{
    //! Loads the binaries of one program: its plain kernels, and then each instance of a template. Every binary
    //! defines the text's variables anew. A variable lives in the first that has it, and the others use that address.
    template<typename TTarget>
    class Linker
    {
        using Module = typename TTarget::Module;

    public:
        Module load(auto const& device, SharedBinary const& binary)
        {
            Bindings bindings;
            std::set<std::size_t> used;
            for(auto const& [symbol, home] : knownVariablesOf(*binary))
            {
                bindings[symbol] = TTarget::addressOf(device, m_loaded[home.module], home.variable);
                used.insert(home.module);
            }
            std::vector<Module> homes;
            homes.reserve(used.size());
            for(auto const index : used)
                homes.push_back(m_loaded[index]);

            m_loaded.push_back(TTarget::load(device, *binary, bindings, std::move(homes)));
            m_last = binary;
            return m_loaded.back();
        }

    private:
        struct Home
        {
            std::size_t module;
            Variable variable;
        };

        //! Returns, by symbol, the variables of `binary` that an earlier binary already holds. Most programs have only
        //! one binary, whose symbols are then never read.
        std::map<std::string, Home> knownVariablesOf(Binary const& binary)
        {
            std::map<std::string, Home> known;
            if(m_loaded.empty())
                return known;
            for(auto const& variable : variablesOf(m_last->image))
                m_homes.try_emplace(stableName(variable.symbol), Home{m_loaded.size() - 1, variable});
            for(auto const& variable : variablesOf(binary.image))
                if(auto const home = m_homes.find(stableName(variable.symbol)); home != m_homes.end())
                {
                    if(!variable.isExported || !home->second.variable.isExported)
                        refuseToShare(variable.symbol, "declare it `__device__`, outside all functions and macros");
                    known.emplace(variable.symbol, home->second);
                }
            return known;
        }

        std::vector<Module> m_loaded;
        SharedBinary m_last;
        std::map<std::string, Home> m_homes;
    };
}
