// SPDX-License-Identifier: MPL-2.0

#include "Heap.hpp"

#include <new>

namespace alpaka::detail::dialect
{
    void* takeFromHeap(std::size_t bytes, cudaMemoryType /* type */)
    {
        return ::operator new(bytes, std::align_val_t{allocationAlignment});
    }

    void returnToHeap(void* memory)
    {
        ::operator delete(memory, std::align_val_t{allocationAlignment});
    }

    void noteBadFree(char const* /* call */, void const* /* memory */)
    {
    }

    DeviceAccess::DeviceAccess() = default;
    DeviceAccess::~DeviceAccess() = default;
}
