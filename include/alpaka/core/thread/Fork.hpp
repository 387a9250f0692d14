// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A forked child has only the thread that forked. Locks and waits of the other threads must be reset there.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/KeepLoaded.hpp>

#include <pthread.h>

#include <mutex>
#include <new>

namespace alpaka::detail
{
    enum class ForkStep
    {
        Before,
        InParent,
        InChild
    };

    //! Calls `object->atFork(step)` around each fork, for as long as the hook lives. Make it the object's last member.
    //! The hooks link to each other, so that any of many queues leaves the list in constant time.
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
            if(!list.isRegistered)
                pthread_atfork(
                    [] { callAll(ForkStep::Before); },
                    [] { callAll(ForkStep::InParent); },
                    [] { callAll(ForkStep::InChild); });
            list.isRegistered = true;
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
        ForkHook** m_link = nullptr; //!< The pointer that points to this hook.
        ForkHook* m_next = nullptr;
    };

    //! Overwrites an object with a new one. A thread that the child lacks may have locked it or slept on it, so its
    //! destructor could hang.
    template<typename T>
    void renewInChild(T& object)
    {
        ::new(static_cast<void*>(&object)) T{};
    }

    //! A mutex for process-wide state: a fork waits until no thread holds it.
    //! While a thread holds it, it must take no other such mutex, and neither make nor destroy a ForkHook.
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
