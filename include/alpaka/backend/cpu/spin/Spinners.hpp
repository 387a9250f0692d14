// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Threads that take turns on one system thread, as the watch for spins sees them. It calls these functions from a
    //! signal handler. A `frame` is an address on the running thread's stack.
    class Spinners
    {
    public:
        //! It changes between any two turns of a thread.
        struct Turn
        {
            std::uint64_t blocksLeft;
            std::uint64_t round;

            bool operator==(Turn const&) const = default;
        };

        [[nodiscard]] virtual Turn turn() const = 0;

        //! Returns an address above the frames of the running thread.
        virtual void const* topOfStack(void const* frame) = 0;

        //! Whether the running thread can be suspended although its code does not ask for that.
        virtual bool canPreempt(void const* frame) = 0;

        //! Lets the other threads run. \pre `canPreempt`.
        virtual void preempt(void const* frame) = 0;

        void const* code = nullptr; //!< The address of the kernel's machine code.

    protected:
        ~Spinners() = default;
    };
}
