// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Call.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail::dialect
{
    //! The living objects of type `T`, which a program knows by their addresses.
    template<typename T>
    class Handles
    {
    public:
        static Handles& instance()
        {
            static auto* const handles = new Handles;
            return *handles;
        }

        T* add(std::unique_ptr<T> object)
        {
            T* const address = object.get();
            std::lock_guard const lock{m_mutex};
            m_objects.emplace(address, std::move(object));
            return address;
        }

        //! Calls `use(object)` under the lock. Refuses with `error` if there is none.
        auto with(void const* address, cudaError_t error, auto const& use)
        {
            std::lock_guard const lock{m_mutex};
            auto const found = m_objects.find(address);
            require(found != m_objects.end(), error);
            return use(*found->second);
        }

        //! Returns the object without holding the lock, so use it only for objects that never change.
        T const& at(void const* address, cudaError_t error)
        {
            return *with(address, error, [](T const& object) { return &object; });
        }

        //! Returns false if there is no such object.
        bool destroy(void const* address)
        {
            std::lock_guard const lock{m_mutex};
            return m_objects.erase(address) != 0;
        }

        void clear()
        {
            std::lock_guard const lock{m_mutex};
            m_objects.clear();
        }

    private:
        std::mutex m_mutex;
        std::map<void const*, std::unique_ptr<T>> m_objects;
    };
}
