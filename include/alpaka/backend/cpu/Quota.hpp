// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The processor time that Linux's control groups allow this process, as in a container that is limited to two CPUs.

#include <alpaka/backend/cpu/SystemFiles.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>

namespace alpaka::detail::cpu::cgroup
{
    inline constexpr std::size_t unlimited = highest<std::size_t>;

    //! Removes the text up to the next `separator`, and that too, and returns the former.
    inline std::string_view takeField(std::string_view& text, char separator)
    {
        auto const field = text.substr(0, text.find(separator));
        text.remove_prefix(min(field.size() + 1, text.size()));
        return field;
    }

    inline std::string_view fieldAt(std::string_view line, int position)
    {
        for(; position != 0; --position)
            takeField(line, ' ');
        return takeField(line, ' ');
    }

    inline bool namesCpu(std::string_view controllers)
    {
        while(!controllers.empty())
            if(takeField(controllers, ',') == "cpu")
                return true;
        return false;
    }

    //! A path of the mount table, which writes a space as \040, without a final slash.
    inline std::string pathFrom(std::string_view field)
    {
        std::string path;
        for(std::size_t i = 0; i < field.size(); i += field[i] == '\\' ? 4 : 1)
            if(field[i] == '\\')
                path += static_cast<char>(std::strtol(std::string{field.substr(i + 1, 3)}.c_str(), nullptr, 8));
            else
                path += field[i];
        return path == "/" ? "" : path;
    }

    //! One group's own quota in cores, rounded up. Version 2 writes "max" for none, and version 1 writes -1.
    inline std::size_t quotaIn(std::string const& folder, bool isVersion2)
    {
        auto const text = isVersion2
                            ? contentsOf(folder + "/cpu.max")
                            : contentsOf(folder + "/cpu.cfs_quota_us") + contentsOf(folder + "/cpu.cfs_period_us");
        char* rest = nullptr;
        auto const quota = std::strtoll(text.c_str(), &rest, 10);
        auto const period = std::strtoll(rest, nullptr, 10);
        return quota > 0 && period > 0 ? static_cast<std::size_t>(core::divCeil(quota, period)) : unlimited;
    }

    //! The least quota of `group` and of those above it, as far as a line of the mount table shows them.
    [[gnu::cold]] inline std::size_t quotaThrough(
        std::string_view mount,
        std::string_view group,
        bool isVersion2,
        std::string const& root)
    {
        auto const filesystem = mount.substr(min(mount.find(" - "), mount.size())); // " - type source options"
        auto const type = fieldAt(filesystem, 2);
        if(isVersion2 ? type != "cgroup2" : type != "cgroup" || !namesCpu(fieldAt(filesystem, 4)))
            return unlimited;
        auto const shownGroup = pathFrom(fieldAt(mount, 3));
        if(!(std::string{group} + '/').starts_with(shownGroup + '/') || group.starts_with("/../"))
            return unlimited;

        group.remove_prefix(shownGroup.size());
        auto folder = root + pathFrom(fieldAt(mount, 4));
        auto least = unlimited;
        do
        {
            folder += '/';
            folder += takeField(group, '/');
            least = min(least, quotaIn(folder, isVersion2));
        } while(!group.empty());
        return least;
    }
}

namespace alpaka::detail::cpu
{
    //! The cores that the process's quota keeps busy; the highest value if it has none. `root` precedes every path.
    [[gnu::noinline]] inline std::size_t coresByQuota(std::string const& root = {})
    {
        auto const groups = contentsOf(root + "/proc/self/cgroup");
        auto const mounts = contentsOf(root + "/proc/self/mountinfo");
        auto least = cgroup::unlimited;
        for(std::string_view lines = groups; !lines.empty();)
        {
            auto group = cgroup::takeField(lines, '\n'); // "hierarchy:controllers:path"
            bool const isVersion2 = cgroup::takeField(group, ':') == "0";
            if(cgroup::namesCpu(cgroup::takeField(group, ':')) || isVersion2)
                for(std::string_view table = mounts; !table.empty();)
                    least = min(least, cgroup::quotaThrough(cgroup::takeField(table, '\n'), group, isVersion2, root));
        }
        return least;
    }
}
