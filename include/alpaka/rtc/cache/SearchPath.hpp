// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Environment.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/cache/Includes.hpp>

#include <sstream>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! Returns the header folders that these options and the environment name, except those of -I.
    inline Includes::Folders foldersNamedBy(Words const& options)
    {
        Includes::Folders folders;
        for(auto option = options.begin(); option != options.end(); ++option)
            for(std::string_view const flag : {"-isystem", "-iquote", "-idirafter", "--include-path"})
                if(*option == flag && option + 1 != options.end())
                    folders.emplace_back(option[1]);
                else if(option->starts_with(flag))
                    folders.emplace_back(option->substr(flag.size() + ((*option)[flag.size()] == '=' ? 1 : 0)));
        for(auto const* const variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
            if(auto const list = textFromEnvironment(variable); !list.empty())
            {
                std::istringstream entries{list + ':'};
                for(std::string entry; std::getline(entries, entry, ':');)
                    folders.emplace_back(entry.empty() ? "." : entry);
            }
        return folders;
    }
}
