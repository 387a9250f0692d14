// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Removes temporary folders when the process ends without running their destructors.

#include <alpaka/core/Common.hpp>

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <string_view>

namespace alpaka::detail::build
{
    //! Removes a file, or a folder with all that is in it. A signal handler may call it.
    inline void removeTree(int parent, char const* name)
    {
        // A compiler may still be adding files.
        for(int attempt = 0; attempt != 100; ++attempt)
        {
            if(unlinkat(parent, name, 0) == 0 || unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno != ENOTEMPTY)
                return;
            int const folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
            alignas(dirent64) char entries[512];
            auto const readEntries = [&] { return syscall(SYS_getdents64, folder, +entries, sizeof entries); };
            for(long size = readEntries(); size > 0; size = readEntries())
                for(char const* entry = entries; entry < entries + size;)
                {
                    if(std::string_view const child = entry + offsetof(dirent64, d_name); child != "." && child != "..")
                        removeTree(folder, entry + offsetof(dirent64, d_name));
                    decltype(dirent64::d_reclen) length = 0;
                    std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
                    entry += length;
                }
            close(folder);
        }
    }

    //! The temporary folders that exist now. While there are any, it catches the signals that would end the process at
    //! once, removes the folders, and raises the signal again. It leaves a program's own handlers in place. `exit`
    //! removes the folders too.
    class Leftovers
    {
    public:
        //! An entry is never freed and is in no standard container, so that a signal handler on any thread can read it.
        struct Entry
        {
            std::atomic<pid_t> owner{0}; //!< 0 if it is free. A forked child leaves its parent's folders alone.
            char path[PATH_MAX] = {};
            Entry* next = nullptr;
        };

        ALPAKA_DETAIL_PROCESS_WIDE static Leftovers& ofProcess()
        {
            static auto* const leftovers = new Leftovers;
            static AtExit const atExit{leftovers};
            return *leftovers;
        }

        Entry& add(std::string_view path)
        {
            std::lock_guard const lock{m_mutex};
            auto* entry = m_first.load();
            while(entry != nullptr && entry->owner != 0)
                entry = entry->next;
            if(entry == nullptr)
            {
                entry = new Entry{.next = m_first.load()};
                m_first = entry;
            }
            entry->path[path.copy(entry->path, PATH_MAX - 1)] = '\0';
            entry->owner = getpid();
            ++m_count;
            replaceHandlers(SIG_DFL, m_handler);
            return *entry;
        }

        void forget(Entry& entry)
        {
            std::lock_guard const lock{m_mutex};
            entry.owner = 0;
            if(--m_count == 0)
                replaceHandlers(m_handler, SIG_DFL);
        }

    private:
        using Handler = void (*)(int);

        struct AtExit
        {
            Leftovers const* leftovers;

            ~AtExit()
            {
                leftovers->removeAll();
            }
        };

        static void replaceHandlers(Handler expected, Handler replacement)
        {
            for(int const signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM})
                if(struct sigaction action = {};
                   sigaction(signal, nullptr, &action) == 0 && action.sa_handler == expected)
                {
                    action.sa_handler = replacement;
                    sigaction(signal, &action, nullptr);
                }
        }

        static void onSignal(int signal)
        {
            struct sigaction action = {};
            sigaction(signal, nullptr, &action);
            // A handler that was installed later has called us.
            if(action.sa_handler != &onSignal && action.sa_handler != SIG_DFL)
                return;
            ofProcess().removeAll();
            std::signal(signal, SIG_DFL);
            std::raise(signal);
        }

        void removeAll() const
        {
            for(auto const* entry = m_first.load(); entry != nullptr; entry = entry->next)
                if(entry->owner == getpid())
                    removeTree(AT_FDCWD, entry->path);
        }

        Handler m_handler = &onSignal; //!< Each shared library may have its own copy of the function.
        std::mutex m_mutex;
        std::atomic<Entry*> m_first{nullptr};
        std::size_t m_count = 0;
    };
}
