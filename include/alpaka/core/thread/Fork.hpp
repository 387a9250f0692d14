// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A forked child has only the thread that forked. What the others held or waited for must be set right there.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/KeepLoaded.hpp>

#include <pthread.h>

#include <mutex>
#include <new>
#include <utility>

namespace alpaka::detail
{
    enum class ForkStep
    {
        Before,
        InParent,
        InChild
    };

    //! Calls `object.atFork(step)` around each fork, for as long as it lives. Make it the object's last member.
    class ForkHook
    {
    public:
        template<typename T>
        explicit ForkHook(T* object)
            : m_object(object)
            , m_call([](void* erased, ForkStep step) { static_cast<T*>(erased)->atFork(step); })
        {
            link();
        }

        ForkHook(ForkHook const&) = delete;
        ForkHook& operator=(ForkHook const&) = delete;

        [[gnu::noinline]] ~ForkHook()
        {
            std::lock_guard const lock{hooks().mutex};
            *m_link = m_next;
            if(m_next != nullptr)
                m_next->m_link = m_link;
        }

    private:
        struct List
        {
            std::mutex mutex;
            ForkHook* first = nullptr;
            bool isRegistered = false;
        };

        ALPAKA_DETAIL_PROCESS_WIDE static List& hooks()
        {
            static auto* const list = new List;
            return *list;
        }

        [[gnu::noinline]] void link()
        {
            keepLibraryLoaded();
            List& list = hooks();
            std::lock_guard const lock{list.mutex};
            if(!std::exchange(list.isRegistered, true))
                pthread_atfork(
                    [] { callAll(ForkStep::Before); },
                    [] { callAll(ForkStep::InParent); },
                    [] { callAll(ForkStep::InChild); });
            m_link = &list.first;
            m_next = list.first;
            if(m_next != nullptr)
                m_next->m_link = &m_next;
            list.first = this;
        }

        [[gnu::cold, gnu::noinline]] static void callAll(ForkStep step)
        {
            List& list = hooks();
            if(step == ForkStep::Before)
                list.mutex.lock();
            for(ForkHook const* hook = list.first; hook != nullptr; hook = hook->m_next)
                hook->m_call(hook->m_object, step);
            if(step != ForkStep::Before)
                list.mutex.unlock();
        }

        void* m_object;
        void (*m_call)(void* object, ForkStep);
        ForkHook** m_link = nullptr; //!< What points to this one.
        ForkHook* m_next = nullptr;
    };

    //! Replaces an object that a vanished thread may have locked or slept on. Its destructor could hang.
    template<typename T>
    void renewInChild(T& object)
    {
        ::new(static_cast<void*>(&object)) T{};
    }

    //! For process-wide state: a fork waits until no thread holds it.
    //! Its holder takes no other such mutex, and neither makes nor destroys a ForkHook.
    class ForkSafeMutex : public std::mutex
    {
    public:
        void atFork(ForkStep step)
        {
            if(step == ForkStep::Before)
                lock();
            else
                unlock();
        }

    private:
        ForkHook m_hook{this};
    };
}
