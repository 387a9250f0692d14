// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <memory>
#include <type_traits>

namespace alpaka::detail
{
    [[noreturn, gnu::cold]] inline void failToReachElement()
    {
        fail({"alpaka: the host cannot read or write an element of a GPU's buffer; use download, upload or memcpy, or "
              "allocate with allocPinned"});
    }

    //! What `[]` gives for a GPU's buffer. The host may take its address; reading or writing it throws.
    template<typename T>
    class ElementOnDevice
    {
    public:
        ElementOnDevice(T& element) : m_address(std::addressof(element))
        {
        }

        ElementOnDevice(ElementOnDevice const&) = default;
        ~ElementOnDevice() = default;

        T* operator&() const // NOLINT(google-runtime-operator): it stands for a reference
        {
            return m_address;
        }

        operator T&() const
        {
            failToReachElement();
        }

        ElementOnDevice& operator=(std::remove_const_t<T> const&)
        {
            failToReachElement();
        }

        ElementOnDevice& operator=(ElementOnDevice const&) // NOLINT(*-unhandled-self-assignment, cert-oop54-cpp)
        {
            failToReachElement();
        }

    private:
        T* m_address;
    };
}
