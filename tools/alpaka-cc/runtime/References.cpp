// SPDX-License-Identifier: MPL-2.0

//! \file
//! Texture and surface references. Kernels read them in place, so every change first waits for the device.

#include "Arrays.hpp"
#include "Heap.hpp"
#include "Streams.hpp"
#include "Textures.hpp"

#include <alpaka/core/Integer.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace alpaka::detail::dialect
{
    namespace
    {
        cudaTextureDesc modesOf(textureReference const& reference)
        {
            cudaTextureDesc reading{};
            std::copy_n(reference.addressMode, 3, reading.addressMode);
            reading.filterMode = reference.filterMode;
            reading.readMode = reference.alpakaReadMode;
            reading.normalizedCoords = reference.normalized;
            return reading;
        }

        struct Binding
        {
            [[nodiscard]] bool hasModesOf(textureReference const& reference) const
            {
                return std::ranges::equal(reading.addressMode, reference.addressMode)
                    && reading.filterMode == reference.filterMode && reading.normalizedCoords == reference.normalized;
            }

            Image image;
            std::size_t offset;
            cudaTextureDesc reading;
            sampling::Descriptor descriptor = describe(image, reading);
        };

        class BindingTable
        {
        public:
            static BindingTable& instance()
            {
                static auto* const table = new BindingTable;
                return *table;
            }

            void bind(textureReference const& reference, Image const& image, std::size_t offset)
            {
                Binding const binding{image, offset, modesOf(reference)};
                synchroniseDevice();
                std::lock_guard const lock{m_mutex};
                auto const& stored = m_textures.insert_or_assign(&reference, binding).first->second;
                reference.alpakaObject = reinterpret_cast<std::uintptr_t>(&stored.descriptor);
                m_isUsed = true;
            }

            void unbind(textureReference const& reference)
            {
                synchroniseDevice();
                std::lock_guard const lock{m_mutex};
                m_textures.erase(&reference);
                reference.alpakaObject = 0;
            }

            std::size_t offsetOf(textureReference const& reference)
            {
                std::lock_guard const lock{m_mutex};
                auto const found = m_textures.find(&reference);
                require(found != m_textures.end(), cudaErrorInvalidTextureBinding);
                return found->second.offset;
            }

            void update()
            {
                if(!m_isUsed)
                    return;
                auto const isCurrent = [](auto const& entry) { return entry.second.hasModesOf(*entry.first); };
                std::unique_lock lock{m_mutex};
                if(std::ranges::all_of(m_textures, isCurrent))
                    return;
                lock.unlock();
                synchroniseDevice();
                lock.lock();
                for(auto& [reference, binding] : m_textures)
                    if(!binding.hasModesOf(*reference))
                        binding = Binding{binding.image, binding.offset, modesOf(*reference)};
            }

            //! Returns the object that the reference had.
            cudaSurfaceObject_t bind(surfaceReference const& reference, cudaSurfaceObject_t object)
            {
                synchroniseDevice();
                std::lock_guard const lock{m_mutex};
                m_surfaces.insert(&reference);
                return std::exchange(reference.alpakaObject, object);
            }

            void clear()
            {
                std::lock_guard const lock{m_mutex};
                for(auto const& [reference, binding] : std::exchange(m_textures, {}))
                    reference->alpakaObject = 0;
                for(auto const* const reference : std::exchange(m_surfaces, {}))
                    reference->alpakaObject = 0;
            }

        private:
            std::atomic<bool> m_isUsed = false; //!< While it is false, a launch need not take the lock.
            std::mutex m_mutex;
            std::map<textureReference const*, Binding> m_textures;
            std::set<surfaceReference const*> m_surfaces;
        };

        textureReference const& requireTexture(TextureArgument reference)
        {
            require(reference.pointer != nullptr, cudaErrorInvalidTexture);
            return *reference.pointer;
        }

        //! Returns how far `memory` lies past an aligned address. Misaligned memory is refused unless the program has
        //! asked for that offset through `told`.
        std::size_t misalignmentOf(void const* memory, std::size_t* told)
        {
            auto const offset = reinterpret_cast<std::uintptr_t>(memory) % allocationAlignment;
            require(offset == 0 || told != nullptr);
            if(told != nullptr)
                *told = offset;
            return offset;
        }

        void* before(void const* memory, std::size_t bytes)
        {
            return const_cast<char*>(static_cast<char const*>(memory)) - bytes;
        }

        cudaResourceDesc resourceOf(cudaArray_const_t array)
        {
            cudaResourceDesc resource{};
            resource.res.array.array = const_cast<cudaArray_t>(array);
            return resource;
        }

        void requireFormat(FormatArgument given, cudaChannelFormatDesc const& own)
        {
            auto const* const format = given.pointer;
            require(
                format == nullptr || (texelBytesOf(*format) == texelBytesOf(own) && format->x == own.x),
                cudaErrorInvalidChannelDescriptor);
        }

        FormatArgument ownFormatOf(TextureArgument reference)
        {
            return reference.pointer != nullptr ? &reference.pointer->channelDesc : nullptr;
        }
    }

    void updateReferences()
    {
        BindingTable::instance().update();
    }

    void unbindReferences()
    {
        BindingTable::instance().clear();
    }
}

using namespace alpaka::detail::dialect;
using std::size_t;

cudaError_t cudaBindTexture(
    size_t* offset,
    TextureArgument reference,
    void const* memory,
    FormatArgument format,
    size_t bytes)
{
    return call(
        [&]
        {
            auto const& texture = requireTexture(reference);
            auto const mostBytes = mostLinearTexels * texelBytesOf(out(format.pointer));
            auto const lead = misalignmentOf(memory, offset);
            require(bytes == wholeAllocation || bytes <= mostBytes);
            cudaResourceDesc resource{cudaResourceTypeLinear, {}};
            resource.res.linear = {before(memory, lead), *format.pointer, alpaka::detail::min(bytes + lead, mostBytes)};
            BindingTable::instance().bind(texture, imageOf(resource), lead);
        });
}

cudaError_t cudaBindTexture(size_t* offset, TextureArgument reference, void const* memory, size_t bytes)
{
    return cudaBindTexture(offset, reference, memory, ownFormatOf(reference), bytes);
}

cudaError_t cudaBindTexture2D(
    size_t* offset,
    TextureArgument reference,
    void const* memory,
    FormatArgument format,
    size_t width,
    size_t height,
    size_t pitch)
{
    return call(
        [&]
        {
            auto const& texture = requireTexture(reference);
            auto const texelBytes = texelBytesOf(out(format.pointer));
            auto const lead = misalignmentOf(memory, offset);
            cudaResourceDesc resource{cudaResourceTypePitch2D, {}};
            resource.res.pitch2D = {before(memory, lead), *format.pointer, width + lead / texelBytes, height, pitch};
            BindingTable::instance().bind(texture, imageOf(resource), lead);
        });
}

cudaError_t cudaBindTexture2D(
    size_t* offset,
    TextureArgument reference,
    void const* memory,
    size_t width,
    size_t height,
    size_t pitch)
{
    return cudaBindTexture2D(offset, reference, memory, ownFormatOf(reference), width, height, pitch);
}

cudaError_t cudaBindTextureToArray(TextureArgument reference, cudaArray_const_t array, FormatArgument format)
{
    return call(
        [&]
        {
            auto const& texture = requireTexture(reference);
            auto const image = imageOf(resourceOf(array));
            requireFormat(format, image.format);
            BindingTable::instance().bind(texture, image, 0);
        });
}

cudaError_t cudaUnbindTexture(TextureArgument reference)
{
    return call([&] { BindingTable::instance().unbind(requireTexture(reference)); });
}

cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, TextureArgument reference)
{
    return call([&] { out(offset) = BindingTable::instance().offsetOf(requireTexture(reference)); });
}

cudaError_t cudaGetTextureReference(textureReference const** reference, textureReference const* symbol)
{
    return call([&] { out(reference) = &requireTexture(symbol); });
}

cudaError_t cudaBindSurfaceToArray(SurfaceArgument reference, cudaArray_const_t array, FormatArgument format)
{
    return call(
        [&]
        {
            require(reference.pointer != nullptr, cudaErrorInvalidSurface);
            requireFormat(format, requireArray(array).format);
            auto const resource = resourceOf(array);
            auto const succeed = [](cudaError_t error) { require(error == cudaSuccess, error); };
            cudaSurfaceObject_t object = 0;
            succeed(cudaCreateSurfaceObject(&object, &resource));
            succeed(cudaDestroySurfaceObject(BindingTable::instance().bind(*reference.pointer, object)));
        });
}

cudaError_t cudaGetSurfaceReference(surfaceReference const** reference, surfaceReference const* symbol)
{
    return call(
        [&]
        {
            require(symbol != nullptr, cudaErrorInvalidSurface);
            out(reference) = symbol;
        });
}
