// SPDX-License-Identifier: MPL-2.0

//! \file
//! A control group's quota, read from a folder that stands for the root of the file system.

#include "support/Catch.hpp"

#include <alpaka/backend/cpu/Quota.hpp>

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>
#include <utility>

namespace coresTest
{
    using File = std::pair<char const*, char const*>;

    std::size_t coresWith(char const* groups, char const* mounts, std::initializer_list<File> files)
    {
        auto const root = std::filesystem::temp_directory_path() / ("alpaka-quota-" + std::to_string(getpid()));
        auto const write = [&](File const& file)
        {
            std::filesystem::create_directories((root / file.first).parent_path());
            std::ofstream{root / file.first} << file.second << '\n';
        };
        write({"proc/self/cgroup", groups});
        write({"proc/self/mountinfo", mounts});
        for(auto const& file : files)
            write(file);
        auto const cores = alpaka::detail::cpu::coresByQuota(root.string());
        std::filesystem::remove_all(root);
        return cores;
    }

    TEST_CASE("the tightest quota of a version 2 group and its parents counts, rounded up", "[cpu][pool]")
    {
        char const* const mounts = "22 1 8:1 / / rw - ext4 /dev/sda rw\n30 22 0:26 / /cg rw shared:4 - cgroup2 none rw";
        CHECK(coresWith("0::/", mounts, {{"cg/cpu.max", "150000 100000"}}) == 2);
        CHECK(coresWith("0::/", mounts, {{"cg/cpu.max", "1000 100000"}}) == 1);
        CHECK(
            coresWith(
                "0::/a/b:c/d",
                mounts,
                {{"cg/a/cpu.max", "90 10"},
                 {"cg/a/b:c/cpu.max", "30 10"},
                 {"cg/a/b:c/d/cpu.max", "max 10"},
                 {"cg/other/cpu.max", "10 10"}})
            == 3);
        CHECK(coresWith("0::/a", mounts, {{"cg/a/cpu.max", "max 100000"}}) == SIZE_MAX);
        CHECK(coresWith("0::/../outside", mounts, {{"cg/cpu.max", "10 10"}}) == SIZE_MAX);
    }

    TEST_CASE("a version 1 quota is found where a container mounts only its own group", "[cpu][pool]")
    {
        char const* const mounts = "31 22 0:27 /pod/x /set rw - cgroup cgroup rw,cpuset\n"
                                   "32 22 0:28 /pod/x /my\\040cpu rw - cgroup cgroup rw,cpu,cpuacct";
        auto const coresIn = [&](char const* groups)
        {
            return coresWith(
                groups,
                mounts,
                {{"set/cpu.cfs_quota_us", "10"},
                 {"set/cpu.cfs_period_us", "10"},
                 {"my cpu/cpu.cfs_quota_us", "400000"},
                 {"my cpu/cpu.cfs_period_us", "100000"},
                 {"my cpu/job/cpu.cfs_quota_us", "-1"},
                 {"my cpu/job/cpu.cfs_period_us", "100000"}});
        };
        CHECK(coresIn("5:cpuset:/pod/x\n4:cpu,cpuacct:/pod/x\n0::/") == 4);
        CHECK(coresIn("4:cpuacct,cpu:/pod/x/job") == 4);
        CHECK(coresIn("4:cpu,cpuacct:/pod/xy") == SIZE_MAX);
    }

    TEST_CASE("files that make no sense give no quota", "[cpu][pool]")
    {
        CHECK(coresWith("", "", {}) == SIZE_MAX);
        CHECK(coresWith("0\n::\n0::/", " - \n1 2 3 \\ \\0 - cgroup2", {}) == SIZE_MAX);
        CHECK(coresWith("0::/", "1 2 3 / /cg rw - cgroup2 none rw", {{"cg/cpu.max", "5 0"}}) == SIZE_MAX);
    }
}
