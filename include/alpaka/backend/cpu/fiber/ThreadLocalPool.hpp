// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace alpaka::detail::cpu
{
    //! Numbered objects that are costly to make, such as stacks. Each is constructed from its number on first use. When
    //! a pool is destroyed, its objects pass to the next pool of the same system thread.
    template<typename T>
    class ThreadLocalPool
    {
    public:
        ThreadLocalPool() = default;
        ThreadLocalPool(ThreadLocalPool const&) = delete;
        ThreadLocalPool& operator=(ThreadLocalPool const&) = delete;

        ~ThreadLocalPool()
        {
            if(!m_objects.empty())
                handBack();
        }

        T& operator[](std::size_t number)
        {
            if(number >= m_objects.size())
                extend(number + 1);
            return *m_objects[number];
        }

        //! Destroys the objects, instead of passing them on.
        void discard()
        {
            m_objects.clear();
        }

    private:
        using Objects = std::vector<std::unique_ptr<T>>;

        //! Returns the objects that this system thread keeps between pools, or null once it is ending.
        static Objects* spare()
        {
            thread_local bool isGone = false;

            struct Spare
            {
                Objects objects;

                ~Spare()
                {
                    isGone = true;
                }
            };

            if(isGone)
                return nullptr;
            thread_local Spare kept;
            return &kept.objects;
        }

        [[gnu::noinline]] void extend(std::size_t count)
        {
            if(auto* const kept = spare(); kept != nullptr && m_objects.empty())
                m_objects.swap(*kept);
            while(m_objects.size() < count)
                m_objects.push_back(std::make_unique<T>(m_objects.size()));
        }

        [[gnu::noinline]] void handBack()
        {
            if(auto* const kept = spare())
                m_objects.swap(*kept);
        }

        Objects m_objects;
    };
}
