// SPDX-License-Identifier: MPL-2.0

//! \file
//! The textures of a GPU without a texture unit, on the mock runtime.

#include "host/Host.hpp"

#include <alpaka/backend/gpu/parts/TextureUnit.hpp>
#include <alpaka/texture.hpp>

#include <cstdint>
#include <vector>

namespace softwareTextures
{
    using namespace alpaka;
    namespace test = ::test; // not alpaka::test
    using detail::gpu::amdHasTextureUnit;
    using test::mock::Device;

    // A device's name has its features behind it, and a target's may stand for a family.
    static_assert(amdHasTextureUnit("gfx90a:sramecc+:xnack-", false) && amdHasTextureUnit("gfx90a", false));
    static_assert(amdHasTextureUnit("gfx906", false) && amdHasTextureUnit("gfx9-generic", false));
    static_assert(amdHasTextureUnit("gfx1030", false) && amdHasTextureUnit("gfx10-3-generic", false));
    static_assert(amdHasTextureUnit("gfx1201", false) && amdHasTextureUnit("gfx12-generic", false));
    static_assert(!amdHasTextureUnit("gfx942:sramecc+:xnack-", false) && !amdHasTextureUnit("gfx9-4-generic", false));
    static_assert(!amdHasTextureUnit("gfx950", false) && !amdHasTextureUnit("gfx1250", false));
    static_assert(!amdHasTextureUnit("gfx90a", true) && !amdHasTextureUnit("gfx1100", true));

    TEST_CASE("a GPU without a texture unit keeps a cubemap in its ordinary memory", "[texture]")
    {
        test::AsyncQueue<Device> queue{test::lastDevice<Device>()};
        using Cube = Sampler<float, 2, TextureKind::Cubemap>;
        auto const cube = allocTexture<std::uint8_t, Cube>(queue, Vec{6, 1, 1}, {.filter = TextureFilter::Linear});
        std::vector<std::uint8_t> const faces{0, 9, 51, 9, 102, 9, 153, 9, 204, 9, 255, 9};
        alpaka::memcpy(queue, cube, Span{faces.data(), Vec{6, 1, 1}, Vec{2, 1, 1}});
        std::vector<std::uint8_t> back(6);
        alpaka::memcpy(queue, Span{back.data(), Vec{6, 1, 1}}, cube);
        alpaka::wait(queue);
        CHECK(back == std::vector<std::uint8_t>{0, 51, 102, 153, 204, 255});

        // As a kernel would: the mock's device memory is the heap.
        auto const handle = detail::TextureInternals::storage("launch", queue, cube).handle;
        CHECK(test::mock::Api::deviceAddress(reinterpret_cast<void const*>(handle)) != nullptr);
        auto const towards = [&](float x, float y, float z)
        {
            using Decoder = detail::sampling::DirectDecoder<float, 1>;
            return detail::sampleInSoftware<float, false, true, Decoder>(handle, 0, x, y, z);
        };
        CHECK(towards(-3, 1, 1) == 0.2F);
        CHECK(towards(1, 3, 1) == 0.4F);
        CHECK(towards(1, 1, -3) == 1);
    }
}
